//! How a pair of keys moves a paddle: a tap nudges it, and a hold builds to a dash.

use serde::{Deserialize, Serialize};

use crate::{Paddle, TICK_SECONDS};

/// A key starts at this share of the paddle's top speed, and keeps to it for so many ticks.
const NUDGE_SPEED: f32 = 0.2;
const NUDGE_TICKS: f32 = 8.0;
/// Held on, it builds over this many ticks to the paddle's top speed.
const RAMP_TICKS: f32 = 40.0;

/// The two keys of a paddle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeyRamp {
    /// Ticks for which they have pushed one way, with the sign of that way.
    held: i16,
}

impl KeyRamp {
    /// Where a paddle at `place` should go this tick, for a `push` of −1 (down or left), 0 or 1.
    pub fn press(&mut self, push: f32, paddle: &Paddle, place: f32) -> Option<f32> {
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
