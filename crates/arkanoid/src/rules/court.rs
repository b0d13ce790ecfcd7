//! A court: one field, with the level that is being played on it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Ticks;

use super::incidents::Log;

/// How play stands on one field.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Log, Name::new("Court"))]
pub(crate) struct Court {
    pub stage: Stage,
    /// The levels, or rounds, that came before this one.
    pub round: u32,
    pub title: String,
    pub author: String,
    /// The bricks that the level began with, walls left out.
    pub bricks_at_first: u16,
    /// Units a second at which a paddle sends a ball.
    pub pace: f32,
    /// The time in play since a brick was last damaged.
    pub idle: Ticks,
    /// Whether a ball has left the paddle since the serve.
    pub launched: bool,
    /// What is left of the rules' wait for a stalemate, if they have one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until_stalemate: Option<Ticks>,
}

/// What a court is doing. Each pause holds the time that is left of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Countdown(Ticks),
    Playing,
    /// The last ball has gone.
    Lost(Ticks),
    /// The level, or the round, is over.
    Cleared(Ticks),
}

impl Court {
    #[inline]
    pub(super) fn is_stalled(&self) -> bool {
        self.until_stalemate == Some(Ticks(0)) && !matches!(self.stage, Stage::Cleared(_))
    }

    /// Whether its clocks run: they stand during pauses, and until the player launches.
    #[inline]
    pub(crate) fn is_live(&self) -> bool {
        self.launched && self.stage == Stage::Playing
    }
}
