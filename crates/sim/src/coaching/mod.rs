//! What a game gives its coach: a verdict on each move, and drills. See `docs/review.md`.

mod drill;
mod grading;
mod remark;
mod script;

use bevy::prelude::*;

pub use drill::{Drill, Exercise, Marked};
pub use grading::{Grading, Move, Verdict};
pub use remark::{Mark, Remark};
pub use script::Script;
pub(crate) use script::follow_scripts;

use crate::setup::Setup;

/// A game's part in reviews and drills. Fill in what it has, and end with `..Coaching::EMPTY`.
///
/// The game also adds each move to the [`Grading`] of a match that has one.
#[derive(Clone, Copy)]
pub struct Coaching {
    /// What one move is called: `piece`.
    pub move_name: &'static str,
    /// The kinds of fault that its verdicts name.
    pub habits: &'static [Habit],
    /// Its drills.
    pub drills: &'static [Drill],
    /// In a game of turns: stops time in a match, so that a player can think about a move at leisure.
    pub hold_still: Option<fn(&mut World, Entity)>,
    /// The set-up that opens a seat's position in the [practice room](Self::PRACTICE).
    pub practise: Option<fn(&World, Entity) -> Option<Setup>>,
}

impl Coaching {
    /// With nothing.
    pub const EMPTY: Self = Self {
        move_name: "move",
        habits: &[],
        drills: &[],
        hold_still: None,
        practise: None,
    };

    /// The name of the mode that is a game's practice room.
    pub const PRACTICE: &str = "practice";

    /// The habit of that name.
    pub fn habit(&self, name: &str) -> Option<&'static Habit> {
        self.habits.iter().find(|habit| habit.name == name)
    }

    /// The drill of that name.
    pub fn drill(&self, name: &str) -> Option<&'static Drill> {
        self.drills.iter().find(|drill| drill.name == name)
    }
}

/// A kind of fault.
#[derive(Clone, Copy, Debug)]
pub struct Habit {
    /// In verdicts, and in a player's file.
    pub name: &'static str,
    /// Words to follow "by": `covering holes`.
    pub words: &'static str,
    /// The name of the drill for it.
    pub drill: &'static str,
}
