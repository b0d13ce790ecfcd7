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
    pub faults: u32,
    /// Those of them that a person played. A bot taps where a person would hold, by design.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) faults_of_people: u32,
    /// Rounds won.
    pub rounds: u32,
    /// In play: countdowns are left out.
    pub time: Ticks,
    pub streak: Streak,
    /// It is kept only under rules that ask for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<RoundTotals>,
}

/// How a seat has done in the round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoundTotals {
    pub time: Ticks,
    pub pieces: u32,
    /// Lines that were not spent on cancelling.
    pub sent: u32,
}

impl Totals {
    pub(crate) fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// Lines of attack and of garbage cleared, in 100 seconds.
    pub(crate) fn vs_score(&self) -> f64 {
        (f64::from(self.attack) + f64::from(self.dug)) * 100.0
            / f64::from(self.time.seconds().max(1.0))
    }
}

/// What has its default is left out of files and hashes.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
