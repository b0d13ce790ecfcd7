//! Drills: exercises without end, each of which the game's own engine has solved.

use bevy::prelude::*;

use super::script::Script;

/// One thing to practise.
#[derive(Clone, Copy, Debug)]
pub struct Drill {
    /// In a player's file. Its picture in `assets/art` is `GAME.drill.NAME`.
    pub name: &'static str,
    /// On screen.
    pub title: &'static str,
    /// One sentence.
    pub about: &'static str,
    /// Spawns the exercise of a level, below [`Self::LEVELS`], and a seed. They always give the same.
    pub set: fn(&mut World, u32, u64) -> Option<Exercise>,
}

impl Drill {
    /// How many levels there are.
    pub const LEVELS: u32 = 10;
}

/// A match for the player to take the first seat of. The game has it [`Marked`] once it is decided.
pub struct Exercise {
    /// The match.
    pub match_id: Entity,
    /// What the player is to do.
    pub asks: String,
    /// One way to do it.
    pub answer: Script,
}

/// On the match of an exercise that is over.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Marked {
    /// Whether the player did what was asked.
    pub has_passed: bool,
    /// A sentence on how.
    pub says: String,
}

impl Marked {
    /// A pass.
    pub fn passed(says: impl Into<String>) -> Self {
        let (has_passed, says) = (true, says.into());
        Self { has_passed, says }
    }

    /// A failure.
    pub fn failed(says: impl Into<String>) -> Self {
        let (has_passed, says) = (false, says.into());
        Self { has_passed, says }
    }
}
