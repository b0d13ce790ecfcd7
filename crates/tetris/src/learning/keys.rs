//! Acting by keys: each action taps one, or none.

use bevy::prelude::*;
use sim::{ActionMark, Controls, Learner, Ticks};

use crate::rules::{Key, KeyPresses};

/// Its place among the game's controls.
const INDEX: usize = 1;
pub(super) const CONTROLS: Controls = Controls {
    name: "keys",
    actions: TAPS.len(),
    steps: [Ticks(4); 2],
    turns: None,
    mark: |_, _, action, _| {
        Some(ActionMark {
            label: TAPS.get(action)?.1,
            at: Vec2::new(5.0, 16.0 - 0.8 * action as f32),
            lines: Vec::new(),
        })
    },
};

const TAPS: [(Option<Key>, &str); 9] = [
    (None, "wait"),
    (Some(Key::Left), "left"),
    (Some(Key::Right), "right"),
    (Some(Key::SoftDrop), "lower"),
    (Some(Key::HardDrop), "drop"),
    (Some(Key::TurnLeft), "turn left"),
    (Some(Key::TurnRight), "turn right"),
    (Some(Key::TurnHalf), "180°"),
    (Some(Key::Hold), "hold"),
];

pub(super) fn tap_keys(mut seats: Query<(&mut Learner, &mut KeyPresses)>) {
    for (mut learner, mut keys) in &mut seats {
        if learner.controls == INDEX
            && let Some(action) = learner.due()
            && let Some(&(Some(key), _)) = TAPS.get(usize::from(action))
        {
            keys.tap(key);
        }
    }
}
