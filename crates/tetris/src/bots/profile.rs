//! The numbers that make one bot differ from another.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Thinker;
use stacker::four_rules::FourRules;
use stacker::search::{Goal, MAX_DEPTH, Request, Weights};

use super::question::{Ask, MOST_NODES};
use super::{Aim, Plan};

/// Pieces a second.
pub(super) const PACES: RangeInclusive<f32> = 0.05..=60.0;

/// A bot's profile.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[require(Thinker<Ask>, Plan, Aim)]
pub(crate) struct Profile {
    /// Pieces a second.
    pub pps: f32,
    /// How long it looks at a piece before its first key, unless its pace leaves less.
    pub reaction_ms: f32,
    /// The share of pieces that it puts in a place that is not its best.
    pub mistakes: f32,
    /// It passes over a clear that would take it above so many lines sent a minute.
    pub attack_per_minute: f32,
    /// Pieces that it looks at, and placements that it scores.
    pub depth: u32,
    pub nodes: u32,
    /// Whether it uses hold.
    pub holds: bool,
    /// Whether it builds T-spins.
    pub spins: bool,
    /// Whether it only keeps its stack low, whatever the mode.
    pub tidy: bool,
    /// Whether it looks at waiting garbage and at its rival's stack.
    pub watchful: bool,
    /// What everything is worth when it plays for attack or score.
    pub weights: Weights,
    /// With this table, it follows the textbook's four rules in place of a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub four_rules: Option<FourRules>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            pps: 2.0,
            reaction_ms: 150.0,
            mistakes: 0.0,
            attack_per_minute: 10_000.0,
            depth: Request::DEPTH,
            nodes: 20_000,
            holds: true,
            spins: true,
            tidy: false,
            watchful: true,
            weights: Weights::default(),
            four_rules: None,
        }
    }
}

impl Profile {
    pub(crate) fn check(&self) -> Result<(), String> {
        // JSON has no infinity or NaN, so only finite weights come back from it.
        sim::ensure(
            serde_json::to_value(self.weights)
                .and_then(serde_json::from_value::<Weights>)
                .is_ok(),
            "a weight is not a number",
        )?;
        sim::check_ranges([
            ("pps", self.pps, PACES),
            ("reaction_ms", self.reaction_ms, 0.0..=5000.0),
            ("mistakes", self.mistakes, 0.0..=1.0),
            ("attack_per_minute", self.attack_per_minute, 0.0..=10_000.0),
            ("depth", self.depth as f32, 1.0..=MAX_DEPTH as f32),
            ("nodes", self.nodes as f32, 1.0..=MOST_NODES as f32),
        ])
    }

    pub(crate) fn weights_for(&self, goal: Goal) -> Weights {
        let weights = match goal {
            _ if self.tidy => Weights::for_goal(Goal::Survival),
            Goal::Versus | Goal::Score => self.weights,
            _ => Weights::for_goal(goal),
        };
        if self.spins {
            return weights;
        }
        Weights {
            wasted_t: 0.0,
            held_t: 0.0,
            notch: 0.0,
            slot: 0.0,
            slot_lines: 0.0,
            side_slot_lines: 0.0,
            learned: 0.0,
            burn: -0.45,
            ..weights
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masters_file_spells_out_the_default_weights() {
        let text = include_str!("../../../../assets/bots/tetris/master.toml");
        let master: Profile = sim::files::parse_toml("master".as_ref(), text).unwrap();
        assert_eq!(master.weights, Weights::default());
    }
}
