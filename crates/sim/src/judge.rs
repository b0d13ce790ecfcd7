//! What a game's judge is shown of a position.

use bevy::prelude::*;

use crate::catalogue::Game;
use crate::seat::{Player, Score, Seats};

/// How one seat stands at a moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Who is in it.
    pub player: Player,
    /// Its points.
    pub score: u64,
    /// The game's own [signs](crate::Rules::signs).
    pub signs: Vec<f32>,
}

impl Game {
    /// How each seat of one of its matches stands now.
    pub fn read(&self, world: &World, match_id: Entity) -> Vec<Reading> {
        let read = |&seat: &Entity| {
            Some(Reading {
                player: world.get::<Player>(seat)?.clone(),
                score: world.get::<Score>(seat)?.0,
                signs: (self.hooks.signs)(world, seat),
            })
        };
        Seats::of(world, match_id).iter().filter_map(read).collect()
    }
}
