//! A person's devices, queued by the frame and drained by the tick.

use bevy::prelude::*;

use crate::phase::{Phase, Tick};
use crate::prediction::Repeating;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Tick, drain_presses.in_set(Phase::Tidy));
}

/// What the person in a seat is doing. The game turns it into an intent in [`Phase::Decide`].
#[derive(Component, Clone, Debug, Default)]
pub struct Inputs {
    /// The pointer, in the units of the match's canvas, if this seat has the mouse.
    pub pointer: Option<Vec2>,
    presses: Vec<Press>,
    held: Vec<&'static str>,
}

/// An action going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// The name of one of the game's actions, or [`Inputs::CLICK`].
    pub action: &'static str,
    /// False for a release.
    pub down: bool,
}

impl Inputs {
    /// The action of the mouse button, in every game.
    pub const CLICK: &str = "click";
    /// The action of a finger that holds the [pointer](Self::pointer), and clicks nothing.
    pub const DRAG: &str = "drag";

    /// Queues a press or release for the next tick, unless the action is already that way.
    pub fn set(&mut self, action: &'static str, down: bool) {
        if self.held.contains(&action) == down {
            return;
        }
        if down {
            self.held.push(action);
        } else {
            self.held.retain(|held| *held != action);
        }
        self.presses.push(Press { action, down });
    }

    /// Queues the release of everything that is down.
    pub fn release_all(&mut self) {
        while let Some(&action) = self.held.last() {
            self.set(action, false);
        }
    }

    /// What has happened since the last tick, in order.
    pub fn presses(&self) -> &[Press] {
        &self.presses
    }

    /// Whether the action is held, or was tapped since the last tick.
    pub fn is_down(&self, action: &str) -> bool {
        self.held.contains(&action)
            || (self.presses.iter()).any(|press| press.down && press.action == action)
    }

    /// −1, 0 or 1, as two opposite actions [are down](Self::is_down).
    pub fn axis(&self, back: &str, forth: &str) -> i32 {
        i32::from(self.is_down(forth)) - i32::from(self.is_down(back))
    }
}

fn drain_presses(mut seats: Query<&mut Inputs>, repeating: Option<Res<Repeating>>) {
    for mut inputs in seats.iter_mut().filter(|_| repeating.is_none()) {
        inputs.presses.clear();
    }
}
