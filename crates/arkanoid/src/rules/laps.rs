//! The clock of each level, which runs from its first launch. Nothing in play follows from it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Ticks;

/// A seat's latest level.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lap {
    /// While it is being played: the tick of its first launch.
    began: Option<Ticks>,
    /// Once it is cleared, and until the next begins.
    pub took: Option<Ticks>,
    pub has_lost_a_ball: bool,
}

impl Lap {
    pub(super) fn begin(&mut self, now: Ticks) {
        if self.began.is_none() {
            *self = Self {
                began: Some(now),
                ..default()
            };
        }
    }

    pub(super) fn end(&mut self, now: Ticks) {
        self.took = self.began.take().map(|began| now - began);
    }

    /// The time of the level that is being played.
    pub(crate) fn so_far(&self, now: Ticks) -> Ticks {
        self.began.map_or(Ticks(0), |began| now - began)
    }
}
