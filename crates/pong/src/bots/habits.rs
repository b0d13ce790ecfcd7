//! Habits: what gives a bot a style that a watcher can see.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Within so many units of the middle, neither wall is clearly the nearer.
const MIDDLE: f32 = 40.0;
/// The ball's way across the field for each radian of a sway.
const SWAY_STRIDE: f32 = 80.0;

/// A profile's `[habits]`. At 0, which is what a file leaves out, each does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Habits {
    /// Where on the paddle it takes a ball that it does not aim, from −1 at the lower end to 1.
    pub lift: f32,
    /// The same, toward the nearer wall. Below 0 it sends the ball across, to the other.
    pub bank: f32,
    /// The share of a full swing that it gives such a ball. It needs foresight to time that.
    pub flick: f32,
    /// The height at which it waits, from the middle.
    pub post: f32,
    /// The share of a leaving ball's height that it adds to that.
    pub shadow: f32,
    /// How far it paces to either side as it waits.
    pub sway: f32,
    /// Added to its aim error for each hit of the rally. Below 0, it warms up.
    pub tiring: f32,
}

impl Habits {
    pub(super) fn are_none(&self) -> bool {
        *self == Self::default()
    }

    /// Where on the paddle it likes to take a ball that comes at this height.
    #[inline]
    pub(super) fn offset(&self, height: f32) -> f32 {
        self.lift + self.bank * (height / MIDDLE).clamp(-1.0, 1.0)
    }

    /// How far from its usual place it waits, while the ball leaves and is at `ball`.
    #[inline]
    pub(super) fn drift(&self, ball: Vec2) -> f32 {
        let place = self.post + self.shadow * ball.y;
        if self.sway == 0.0 {
            return place;
        }
        place + self.sway * ops::sin(ball.x / SWAY_STRIDE)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        sim::check_ranges([
            ("lift", self.lift, -1.0..=1.0),
            ("bank", self.bank, -1.0..=1.0),
            ("flick", self.flick, 0.0..=1.0),
            ("post", self.post, -270.0..=270.0),
            ("shadow", self.shadow, -1.0..=1.0),
            ("sway", self.sway, 0.0..=270.0),
            ("tiring", self.tiring, -50.0..=50.0),
        ])
    }
}
