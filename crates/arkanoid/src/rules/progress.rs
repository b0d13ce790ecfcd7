//! How far a seat has got.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::laps::Lap;

/// What a seat has cleared, broken and lost, and the lives that it has left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Counts, Lap)]
pub(crate) struct SeatProgress {
    /// The one in play included. Only the campaign takes any.
    pub lives: u8,
    /// Or the rounds of a duel won.
    pub levels_cleared: u32,
    pub bricks: u32,
    pub balls_lost: u32,
}

impl SeatProgress {
    pub(super) fn new(lives: u8) -> Self {
        Self { lives, ..default() }
    }
}
