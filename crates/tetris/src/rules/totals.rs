//! A seat's running figures.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Log, Ticks};
use stacker::Streak;

use super::{Counts, WellIncident};

/// How a seat has done, over all rounds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Counts, Log<WellIncident>)]
pub(crate) struct Totals {
    pub lines: u32,
    /// Those of them that were garbage.
    pub dug: u32,
    pub pieces: u32,
    /// Lines sent or cancelled.
    pub attack: u32,
    /// Pieces that took more presses than they needed, whoever played them.
    pub(super) faults: u32,
    /// Those of them that a person played. A bot taps where a person would hold, by design.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) faults_of_people: u32,
    /// Rounds won.
    pub rounds: u32,
    /// In play: countdowns are left out.
    pub time: Ticks,
    pub streak: Streak,
}

pub(super) fn is_zero(count: &u32) -> bool {
    *count == 0
}
