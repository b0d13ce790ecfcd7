//! What a bot shows of its thinking.

use std::time::Duration;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Plans;
use stacker::Placement;
use stacker::search::{Candidate, Reason};

use super::steer::{Aim, is_near_the_field};

pub(super) fn plugin(app: &mut App) {
    Plans::register(app, "tetris.aim", Aim::is_sound);
    Plans::register(app, "tetris.plan", Plan::is_sound);
}

/// A browser's clock may tick only once a millisecond, so a shorter search has no true speed.
const SHORTEST_TIMED: Duration = Duration::from_millis(5);

/// What a bot made of its latest piece, for the view to draw.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The best placements, best first.
    pub best: Vec<Candidate>,
    /// The pieces that it means to play after the one that it chose.
    pub sequel: Vec<Placement>,
    pub reasons: Vec<Reason>,
    pub depth: u32,
    pub nodes: u64,
    /// By the clock, so it is for show only. It is 0 if it is not known.
    #[serde(skip)]
    pub nodes_per_second: f64,
    /// The pieces that had been locked when the open question was asked.
    pub(super) asked_at: u32,
}

impl Plan {
    pub(super) fn is_sound(&self) -> bool {
        let mut placements = self.best.iter().map(|it| &it.placement).chain(&self.sequel);
        self.best.len() + self.sequel.len() + self.reasons.len() <= 64
            && placements.all(is_near_the_field)
    }
}

/// The speed of a search, or 0 if it was too short to time.
pub(super) fn nodes_per_second(nodes: u64, spent: Duration) -> f64 {
    if spent < SHORTEST_TIMED {
        return 0.0;
    }
    nodes as f64 / spent.as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_too_short_to_time_has_no_speed() {
        assert_eq!(nodes_per_second(17, Duration::ZERO), 0.0);
        assert_eq!(nodes_per_second(17, Duration::from_micros(100)), 0.0);
        assert_eq!(nodes_per_second(5000, Duration::from_millis(250)), 20_000.0);
    }
}
