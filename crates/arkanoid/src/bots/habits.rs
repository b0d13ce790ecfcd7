//! Habits: what gives a bot a style that a watcher can see.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::levels::Bonus;

/// The ball's climb for each radian of a sway.
const SWAY_STRIDE: f32 = 45.0;

/// A profile's `[habits]`. Each that a file leaves out does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Habits {
    /// Where on the paddle it takes a ball that it does not aim, from −1 at the left end to 1.
    pub lean: f32,
    /// How far to the right of its usual place it waits.
    pub post: f32,
    /// How far it paces to either side as it waits.
    pub sway: f32,
    /// What a shot gains, in bricks, by meeting a side wall first.
    pub bank: f32,
    /// What a shot gains, in bricks, by coming off the ceiling.
    pub roof: f32,
    /// Added to what every capsule is worth, in bricks.
    pub hoard: f32,
    /// The only kind of capsule that it goes for. It keeps clear of the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub favourite: Option<Bonus>,
}

impl Habits {
    pub(super) fn are_none(&self) -> bool {
        *self == Self::default()
    }

    /// How far from its usual place it waits, while a ball is at this height.
    #[inline]
    pub(super) fn drift(&self, height: f32) -> f32 {
        if self.sway == 0.0 {
            return self.post;
        }
        self.post + self.sway * ops::sin(height / SWAY_STRIDE)
    }

    /// What it makes of a capsule that is usually worth so many bricks.
    pub(super) fn taste(&self, bonus: Bonus, usual: f32) -> f32 {
        match self.favourite {
            Some(favourite) if favourite == bonus => 25.0,
            Some(_) => usual.min(-1.0),
            None => usual + self.hoard,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        sim::check_ranges([
            ("lean", self.lean, -1.0..=1.0),
            ("post", self.post, -280.0..=280.0),
            ("sway", self.sway, 0.0..=280.0),
            ("bank", self.bank, -100.0..=100.0),
            ("roof", self.roof, -100.0..=100.0),
            ("hoard", self.hoard, 0.0..=100.0),
        ])
    }
}
