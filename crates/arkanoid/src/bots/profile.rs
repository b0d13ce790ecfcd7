//! The numbers that make one bot differ from another.

use bevy::prelude::*;
use physics::HandLimits;
use serde::{Deserialize, Serialize};
use sim::{BotKind, Reaction};

use super::habits::Habits;

/// A bot's profile. What a file leaves out is as for `follower`. Lengths are in field units.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Profile {
    /// How late its hand acts on what it sees.
    #[serde(rename = "reaction_ms")]
    pub reaction: Reaction,
    /// The share of that time which it makes up for when it follows a ball.
    pub catch_up: f32,
    /// Units a second.
    pub speed: f32,
    /// The distance from its goal within which it holds still.
    pub dead_zone: f32,
    /// The standard deviation of an error that it draws once for each approach.
    pub aim_error: f32,
    /// How many seconds of a ball's flight it foresees. At 0 it only follows.
    pub foresight_seconds: f32,
    /// The share of its returns that it aims.
    pub attack: f32,
    /// The contact points that it tries for each.
    pub shots: u16,
    /// How near the paddle's end it dares to take the ball, from 0 to 1.
    pub edge: f32,
    /// What a second of flight costs, in bricks.
    pub haste: f32,
    /// What opening a way through the wall is worth, in bricks.
    pub tunnel: f32,
    /// How much it cares for capsules, the laser and the boss's fire. At 0 it ignores them.
    pub greed: f32,
    /// Whether it searches for invisible bricks, finishes off healing ones and mistrusts random bounces.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub thorough: bool,
    #[serde(skip_serializing_if = "Habits::are_none")]
    pub habits: Habits,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            reaction: Reaction(0.0),
            catch_up: 0.0,
            speed: 600.0,
            dead_zone: 10.0,
            aim_error: 0.0,
            foresight_seconds: 0.0,
            attack: 0.0,
            shots: 9,
            edge: 0.5,
            haste: 0.5,
            tunnel: 0.0,
            greed: 0.0,
            thorough: false,
            habits: Habits::default(),
        }
    }
}

impl Profile {
    pub(crate) fn check(&self) -> Result<(), String> {
        self.hand()
            .check_with(self.reaction.0, self.catch_up, self.aim_error)?;
        self.habits.check()?;
        sim::check_ranges([
            ("foresight_seconds", self.foresight_seconds, 0.0..=20.0),
            ("attack", self.attack, 0.0..=1.0),
            ("shots", self.shots.into(), 1.0..=500.0),
            ("edge", self.edge, 0.0..=1.0),
            ("haste", self.haste, 0.0..=100.0),
            ("tunnel", self.tunnel, 0.0..=100.0),
            ("greed", self.greed, 0.0..=100.0),
        ])
    }

    pub(crate) fn kind(&self) -> BotKind {
        if self.foresight_seconds > 0.0 {
            BotKind::Planner
        } else {
            BotKind::Textbook
        }
    }

    #[inline]
    pub(super) fn hand(&self) -> HandLimits {
        HandLimits {
            speed: self.speed,
            dead_zone: self.dead_zone,
        }
    }
}
