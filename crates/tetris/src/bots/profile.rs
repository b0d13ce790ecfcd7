//! The numbers that make one bot differ from another.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};
use sim::{BotKind, Reaction, Thinker, Ticks};
use stacker::four_rules::FourRules;
use stacker::search::{Goal, MAX_DEPTH, Request, Weights};

use super::question::{MOST_NODES, PlacementQuestion};
use super::{Aim, Plan};
use crate::rules::is_default;

/// Pieces a second.
pub(super) const PACES: RangeInclusive<f32> = 0.05..=60.0;
/// What a small clear costs a bot that has only tetrises to wait for.
const BURN_WITHOUT_SPINS: f32 = -0.45;
/// The search that stands for an opening known by heart, and what a T-spin is worth to it.
const OPENING_DEPTH: u32 = 6;
const OPENING_NODES: u32 = 3000;
const OPENING_T_SPIN: f32 = 3.0;

/// A bot's profile.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[require(Thinker<PlacementQuestion>, Plan, Aim)]
pub(crate) struct Profile {
    /// Pieces a second.
    pub pps: f32,
    /// How long it looks at a piece before its first key, unless its pace or the lock delay
    /// leaves less.
    pub reaction_ms: Reaction,
    /// The share of pieces that it puts in a place that is not its best.
    pub mistakes: f32,
    /// It passes over a clear that would take it above so many lines sent a minute.
    pub attack_per_minute: f32,
    /// Pieces that it looks at, and placements that it scores.
    pub depth: u32,
    pub nodes: u32,
    /// Whether it uses hold.
    pub holds: bool,
    /// How much it cares to build T-spins, from 0 to 1, or `false` or `true`. They cost a shallow
    /// search more than they earn, so between two rungs they have to come by degrees.
    #[serde(deserialize_with = "share")]
    pub spins: f32,
    /// Whether it only keeps its stack low, whatever the mode.
    pub tidy: bool,
    /// Whether it looks at waiting garbage and at its rival's stack.
    pub watchful: bool,
    /// In `versus`, the columns on the right that it keeps empty until its stack is `stacks_to`
    /// rows high. One column makes tetrises, and more make combos.
    #[serde(skip_serializing_if = "is_default")]
    pub well: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stacks_to: u32,
    /// The start of each round that it knows by heart: it plays for T-spins, and makes no mistake.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_seconds: f32,
    /// Whether it works out perfect clears among the pieces that it sees, and takes those that pay.
    #[serde(skip_serializing_if = "is_default")]
    pub perfect_clears: bool,
    /// What everything is worth when it plays for attack or score.
    pub weights: Weights,
    /// With this table, it follows the textbook's four rules in place of a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub four_rules: Option<FourRules>,
}

fn share<'de, D: Deserializer<'de>>(value: D) -> Result<f32, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "`spins` takes true, false or a number from 0 to 1"
    )]
    enum Written {
        Switch(bool),
        Share(f32),
    }
    Ok(match Written::deserialize(value)? {
        Written::Switch(is_on) => is_on.into(),
        Written::Share(share) => share,
    })
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            pps: 2.0,
            reaction_ms: Reaction(150.0),
            mistakes: 0.0,
            attack_per_minute: 10_000.0,
            depth: Request::DEPTH,
            nodes: 20_000,
            holds: true,
            spins: 1.0,
            tidy: false,
            watchful: true,
            well: 0,
            stacks_to: 0,
            opening_seconds: 0.0,
            perfect_clears: false,
            weights: Weights::default(),
            four_rules: None,
        }
    }
}

impl Profile {
    pub(crate) fn kind(&self) -> BotKind {
        match self.four_rules {
            Some(_) => BotKind::Textbook,
            None => BotKind::Planner,
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        // JSON has no infinity or NaN, so only finite weights come back from it.
        sim::ensure(
            serde_json::to_value(self.weights)
                .and_then(serde_json::from_value::<Weights>)
                .is_ok(),
            "a weight is not a number",
        )?;
        self.reaction_ms.check()?;
        sim::check_ranges([
            ("pps", self.pps, PACES),
            ("mistakes", self.mistakes, 0.0..=1.0),
            ("spins", self.spins, 0.0..=1.0),
            ("attack_per_minute", self.attack_per_minute, 0.0..=10_000.0),
            ("well", self.well as f32, 0.0..=4.0),
            ("stacks_to", self.stacks_to as f32, 0.0..=18.0),
            ("opening_seconds", self.opening_seconds, 0.0..=600.0),
            ("depth", self.depth as f32, 1.0..=MAX_DEPTH as f32),
            ("nodes", self.nodes as f32, 1.0..=MOST_NODES as f32),
        ])
    }

    /// The numbers that it plays by at some time of a round.
    pub(super) fn at(&self, time: Ticks) -> Self {
        if time.seconds() >= self.opening_seconds {
            return self.clone();
        }
        Self {
            pps: self.pps,
            reaction_ms: self.reaction_ms,
            depth: OPENING_DEPTH,
            nodes: OPENING_NODES,
            watchful: false,
            weights: Weights {
                t_spin: OPENING_T_SPIN,
                ..self.weights
            },
            ..default()
        }
    }

    pub(crate) fn weights_for(&self, goal: Goal) -> Weights {
        let weights = match goal {
            _ if self.tidy => Weights::for_goal(Goal::Survival),
            Goal::Versus | Goal::Score => self.weights,
            _ => Weights::for_goal(goal),
        };
        let share = self.spins;
        Weights {
            wasted_t: weights.wasted_t * share,
            held_t: weights.held_t * share,
            notch: weights.notch * share,
            slot: weights.slot * share,
            slot_lines: weights.slot_lines * share,
            side_slot_lines: weights.side_slot_lines * share,
            learned: weights.learned * share,
            burn: weights.burn * share + BURN_WITHOUT_SPINS * (1.0 - share),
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
