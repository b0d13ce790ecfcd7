//! How keys and a mouse steer a paddle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{AddState, Inputs, Phase, Tick};

use crate::{Axis, KeyRamp, Paddle, PaddleIntent, Position};

pub(crate) fn plugin(app: &mut App) {
    app.add_memory::<Steering>("steering")
        .add_systems(Tick, steer_paddles.in_set(Phase::Decide));
}

/// Units that the pointer must travel to take a paddle that no key has moved yet.
const POINTER_TRAVEL: f32 = 24.0;
/// Ticks that the keys must have rested before a click can take the paddle from them.
const KEYS_REST_TICKS: u16 = 60;

/// Turns a person's [`Inputs`] into intents. A game puts it on a seat as a person takes it.
///
/// It reads the actions `down` and `up`, or `left` and `right`, and `fire`. A key takes the paddle
/// at once. From then on only a click or a finger takes it back, so brushing a trackpad does nothing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    /// Where in its seat's pane the middle of this paddle's field is drawn.
    origin: Vec2,
    device: Device,
    keys: KeyRamp,
}

/// The state of a player's devices in one tick.
#[derive(Clone, Copy, Debug, Default)]
struct Controls {
    /// From −1 (down or left) to 1.
    push: f32,
    /// The pointer's place along the lane, if this player has the mouse.
    pointer: Option<f32>,
    click: bool,
    drag: bool,
    fire: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Device {
    #[default]
    Unknown,
    /// The pointer has been seen here, and has not yet gone far.
    PointerResting(f32),
    Pointer,
    Keys {
        ticks_at_rest: u16,
    },
}

fn steer_paddles(
    mut seats: Query<(
        &Inputs,
        &mut Steering,
        &Paddle,
        &Position,
        &mut PaddleIntent,
    )>,
) {
    for (inputs, mut steering, paddle, position, mut intent) in &mut seats {
        let lane = paddle.lane();
        let push = match lane {
            Axis::X => inputs.axis("left", "right"),
            Axis::Y => inputs.axis("down", "up"),
        };
        let controls = Controls {
            push: push as f32,
            pointer: inputs.pointer.map(|at| lane.of(at - steering.origin)),
            click: inputs.is_down(Inputs::CLICK),
            drag: inputs.is_down(Inputs::DRAG),
            fire: inputs.is_down("fire"),
        };
        *intent = steering.steer(controls, paddle, lane.of(position.0));
    }
}

impl Steering {
    /// For a field that is drawn in its own units, with its middle at `origin` in its seat's pane.
    pub fn at(origin: Vec2) -> Self {
        Self {
            origin,
            ..default()
        }
    }

    /// The intent for this tick, for a paddle whose centre is at `place` in its lane.
    fn steer(&mut self, controls: Controls, paddle: &Paddle, place: f32) -> PaddleIntent {
        self.device = self.device.after(controls);
        let mouse = self.device == Device::Pointer;
        let keys = self.keys.press(controls.push, paddle, place);
        let target = if mouse { controls.pointer } else { keys };
        PaddleIntent {
            fire: controls.fire || (mouse && controls.click),
            ..target.map(PaddleIntent::toward).unwrap_or_default()
        }
    }
}

impl Device {
    fn after(self, controls: Controls) -> Self {
        match (self, controls.pointer) {
            _ if controls.push != 0.0 => Self::Keys { ticks_at_rest: 0 },
            (Self::Keys { ticks_at_rest }, _) if ticks_at_rest < KEYS_REST_TICKS => Self::Keys {
                ticks_at_rest: ticks_at_rest + 1,
            },
            (_, Some(_)) if controls.click || controls.drag => Self::Pointer,
            (Self::Unknown, Some(at)) => Self::PointerResting(at),
            (Self::PointerResting(from), Some(at)) if (at - from).abs() > POINTER_TRAVEL => {
                Self::Pointer
            }
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TICK_SECONDS;
    use crate::tests::left_paddle;

    /// Where a paddle that starts at the bottom ends, after each of `script` for its ticks.
    fn play(script: &[(Controls, u32)]) -> f32 {
        let (mut steering, mut paddle) = (Steering::default(), left_paddle());
        let mut position = Position(Vec2::new(0.0, -paddle.travel()));
        for &(controls, ticks) in script {
            for _ in 0..ticks {
                let intent = steering.steer(controls, &paddle, position.y);
                paddle.slide(&mut position, intent);
            }
        }
        position.y
    }

    fn up() -> Controls {
        Controls {
            push: 1.0,
            ..default()
        }
    }

    fn pointer(at: f32) -> Controls {
        Controls {
            pointer: Some(at),
            ..default()
        }
    }

    #[test]
    fn a_tap_nudges_and_a_hold_crosses_the_field_in_under_two_thirds_of_a_second() {
        let travel = left_paddle().travel();
        let nudge = play(&[(up(), 7), (Controls::default(), 30)]) + travel;
        assert!((5.0..20.0).contains(&nudge), "{nudge}");
        assert_eq!(play(&[(up(), 75)]), travel);
    }

    #[test]
    fn a_mouse_puts_the_paddle_under_the_pointer_but_no_faster_than_the_rules_allow() {
        assert_eq!(play(&[(pointer(0.0), 1), (pointer(100.0), 40)]), 100.0);
        let paddle = left_paddle();
        let moved = play(&[(pointer(0.0), 1), (pointer(9000.0), 1)]) + paddle.travel();
        assert!((moved - paddle.max_speed * TICK_SECONDS).abs() < 1e-3);
    }

    #[test]
    fn brushing_the_trackpad_never_takes_the_paddle_from_the_keys() {
        let tap = Controls {
            click: true,
            ..pointer(200.0)
        };
        let brushed = play(&[
            (up(), 20),
            (tap, 5),
            (pointer(0.0), 900),
            (pointer(250.0), 900),
        ]);
        assert_eq!(brushed, play(&[(up(), 20)]));
    }

    #[test]
    fn a_click_gives_the_paddle_to_the_mouse_and_a_key_takes_it_back() {
        let click = Controls {
            click: true,
            ..pointer(50.0)
        };
        let script = [
            (up(), 5),
            (pointer(50.0), 90),
            (click, 1),
            (pointer(50.0), 60),
        ];
        assert_eq!(play(&script), 50.0);
        assert!(play(&[&script[..], &[(up(), 5), (pointer(-200.0), 60)]].concat()) > 50.0);
    }
}
