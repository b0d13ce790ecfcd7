//! How keys and a mouse steer a paddle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Paddle, PaddleIntent, TICK_SECONDS};

/// A key starts at this share of the paddle's top speed, so that a tap is a fine nudge.
const NUDGE_SPEED: f32 = 0.16;
const NUDGE_TICKS: f32 = 8.0;
/// Held on, it builds over this many ticks to a dash at the paddle's top speed.
const RAMP_TICKS: f32 = 40.0;
/// Units that the pointer must travel to take a paddle that no key has moved yet.
const POINTER_TRAVEL: f32 = 24.0;
/// Ticks that the keys must have rested before a click can take the paddle from them.
const KEYS_REST_TICKS: u16 = 60;

/// The state of a player's devices in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// Keys or a stick: from −1 (down or left) to 1.
    pub push: f32,
    /// The pointer's place along the lane, in field units, if this player has the mouse.
    pub pointer: Option<f32>,
    /// Whether the mouse button is down.
    pub click: bool,
    /// Whether the key that launches and fires is down.
    pub fire: bool,
}

/// Turns a player's [`Controls`] into intents.
///
/// A key takes the paddle at once. From then on only a click gives it to the mouse, so brushing a
/// trackpad does nothing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    device: Device,
    /// Ticks for which the keys have pushed one way, with the sign of that way.
    held: i16,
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

impl Steering {
    /// The intent for this tick, for a paddle whose centre is at `place` in its lane.
    pub fn steer(&mut self, controls: Controls, paddle: &Paddle, place: f32) -> PaddleIntent {
        self.device = self.device.after(controls);
        let mouse = self.device == Device::Pointer;
        let keys = self.press(controls.push, paddle, place);
        let target = if mouse { controls.pointer } else { keys };
        PaddleIntent {
            fire: controls.fire || (mouse && controls.click),
            ..target.map(PaddleIntent::toward).unwrap_or_default()
        }
    }

    fn press(&mut self, push: f32, paddle: &Paddle, place: f32) -> Option<f32> {
        if push == 0.0 {
            self.held = 0;
            return None;
        }
        let way = push.signum() as i16;
        self.held = if self.held.signum() == way {
            self.held.saturating_add(way)
        } else {
            way
        };
        let ramp = ((f32::from(self.held).abs() - NUDGE_TICKS) / RAMP_TICKS).clamp(0.0, 1.0);
        let share = NUDGE_SPEED + (1.0 - NUDGE_SPEED) * ramp;
        Some(place + push * share * paddle.max_speed * TICK_SECONDS)
    }
}

impl Device {
    fn after(self, controls: Controls) -> Self {
        match (self, controls.pointer) {
            _ if controls.push != 0.0 => Self::Keys { ticks_at_rest: 0 },
            (Self::Keys { ticks_at_rest }, _) if ticks_at_rest < KEYS_REST_TICKS => Self::Keys {
                ticks_at_rest: ticks_at_rest + 1,
            },
            (_, Some(_)) if controls.click => Self::Pointer,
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
    use crate::Position;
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
