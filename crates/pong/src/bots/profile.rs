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
    /// How late it sees everything.
    #[serde(rename = "reaction_ms")]
    pub reaction: Reaction,
    /// The share of that time which it makes up for, by taking the ball to have flown straight on.
    pub catch_up: f32,
    /// Units a second.
    pub speed: f32,
    /// The distance from its goal within which it holds still.
    pub dead_zone: f32,
    /// Whether it moves the paddle with a person's two keys, in place of its own `speed`.
    pub keys: bool,
    /// The standard deviation of an error that it draws once for each approach.
    pub aim_error: f32,
    /// From 0, following the ball's height, to 1, going to where it will land.
    pub foresight: f32,
    /// Added to the error for each 100 units that the ball has yet to fly.
    pub doubt: f32,
    /// Added to the error for each wall that the ball has yet to meet.
    pub bounce_doubt: f32,
    /// The share of its returns that it aims.
    pub attack: f32,
    /// How near the paddle's end it dares to take the ball, from 0 to 1.
    pub edge: f32,
    /// The share of a full swing with which it can spin the ball.
    pub swing: f32,
    /// What a shot's vertical speed is worth, beside the speed that the rival needs to reach it.
    pub steepness: f32,
    /// What a pick-up is worth, in units a second of the rival's speed. At 0 it ignores them.
    pub greed: f32,
    /// From 0, waiting in the middle, to 1, waiting amid the rival's possible replies.
    pub cover: f32,
    #[serde(skip_serializing_if = "Habits::are_none")]
    pub habits: Habits,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            reaction: Reaction(0.0),
            catch_up: 0.0,
            speed: 400.0,
            dead_zone: 10.0,
            keys: false,
            aim_error: 0.0,
            foresight: 0.0,
            doubt: 0.0,
            bounce_doubt: 0.0,
            attack: 0.0,
            edge: 0.5,
            swing: 0.0,
            steepness: 0.0,
            greed: 0.0,
            cover: 0.0,
            habits: Habits::default(),
        }
    }
}

impl Profile {
    pub(crate) fn kind(&self) -> BotKind {
        if self.foresight > 0.0 || self.cover > 0.0 {
            BotKind::Planner
        } else {
            BotKind::Textbook
        }
    }

    /// Its aim error, so many hits into a rally.
    #[inline]
    pub(super) fn aim_error(&self, hits: u32) -> f32 {
        (self.aim_error + self.habits.tiring * hits as f32).max(0.0)
    }

    pub(super) fn hand(&self) -> HandLimits {
        HandLimits {
            speed: self.speed,
            dead_zone: self.dead_zone,
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let hand = self.hand();
        hand.check_with(self.reaction.0, self.catch_up, self.aim_error)?;
        self.habits.check()?;
        sim::check_ranges([
            ("foresight", self.foresight, 0.0..=1.0),
            ("doubt", self.doubt, 0.0..=100.0),
            ("bounce_doubt", self.bounce_doubt, 0.0..=500.0),
            ("attack", self.attack, 0.0..=1.0),
            ("edge", self.edge, 0.0..=1.0),
            ("swing", self.swing, 0.0..=1.0),
            ("steepness", self.steepness, 0.0..=10.0),
            ("greed", self.greed, 0.0..=10_000.0),
            ("cover", self.cover, 0.0..=1.0),
        ])
    }
}
