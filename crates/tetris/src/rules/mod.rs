//! The rules: what a match is made of, and the order in which a tick changes it.
//!
//! A match's members are its seats. Each holds its own stack, queue, falling piece and garbage.

mod check;
mod falling;
mod finesse;
mod garbage;
mod handling;
mod keys;
mod locking;
mod matrix;
mod queue;
mod rounds;
mod ruleset;
mod setup;
mod well;

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{AddGame, Error, NewMatch, Options, Phase, Rules, Setup, Ticks};
use stacker::{Moveset, Piece, Row};

pub(crate) use falling::{Falling, Gravity, Hand};
pub(crate) use garbage::Garbage;
pub(crate) use handling::Handling;
pub(crate) use keys::{Key, Keys};
pub(crate) use matrix::Matrix;
pub(crate) use queue::Queue;
pub(crate) use rounds::Round;
pub(crate) use ruleset::Ruleset;
pub(crate) use setup::{SETTINGS, THINK_MS};
pub(crate) use well::{Happened, Tally, What};

use crate::bots::{self, Profile};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .game::<Tetris>()
        .state::<Round>("tetris.round")
        .state::<Matrix>("tetris.matrix")
        .state::<Queue>("tetris.queue")
        .state::<queue::Dealer>("tetris.dealer")
        .state::<Hand>("tetris.hand")
        .state::<Handling>("tetris.handling")
        .state::<handling::Fingers>("tetris.fingers")
        .state::<Garbage>("tetris.garbage")
        .state::<garbage::Holes>("tetris.holes")
        .state::<Tally>("tetris.tally")
        .systems(Phase::Decide, keys::read_inputs)
        .systems(
            Phase::Act,
            (queue::bring_pieces, handling::press_keys).chain(),
        )
        .systems(Phase::Move, falling::lower_pieces)
        .systems(
            Phase::Judge,
            (
                garbage::deliver_garbage,
                rounds::judge_rounds,
                well::announce,
            )
                .chain(),
        );
}

/// With `--think-ms`, every bot locks a piece this often, and so many pieces each are a draw.
pub(crate) const THINKING_PERIOD: Ticks = Ticks(40);
const THINKING_PIECES: u32 = 2000;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Versus,
    Marathon,
    Endless,
    Sprint,
    Ultra,
    Dig,
}

/// The rules of one match.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tetris {
    pub mode: Mode,
    /// The lines that finish it. In `dig`, only garbage counts.
    pub goal: Option<u32>,
    /// The rounds that win.
    pub rounds: u32,
    pub first_level: u32,
    pub ruleset: Arc<Ruleset>,
    /// What each round starts with: rows from the bottom, and the first pieces.
    pub board: Vec<Row>,
    pub queue: Vec<Piece>,
    /// The real time that bots get for each piece, when only their choices are compared.
    pub think_ms: Option<u32>,
    /// One for each seat.
    pub handicaps: Vec<Handicap>,
}

/// What one seat gets, in percent of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handicap {
    pub gravity: u32,
    pub garbage: u32,
}

impl Tetris {
    pub(crate) fn level(&self, tally: &Tally) -> u32 {
        match self.mode {
            Mode::Marathon => self.first_level + tally.lines / 10,
            _ => self.first_level,
        }
    }

    /// How far a seat has got toward the goal.
    pub(crate) fn progress(&self, tally: &Tally) -> u32 {
        if self.mode == Mode::Dig {
            tally.dug
        } else {
            tally.lines
        }
    }

    /// The time after which the match ends.
    pub(crate) fn time_limit(&self) -> Option<Ticks> {
        (self.mode == Mode::Ultra).then(|| Ticks::from_seconds(120.0))
    }

    pub(crate) fn moveset(&self, gravity: Gravity) -> Moveset {
        Moveset {
            half_turn: self.ruleset.half_turn,
            instant_gravity: gravity.is_instant(),
        }
    }
}

impl Rules for Tetris {
    type Intent = Keys;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        setup::read(setup)
    }

    fn begin(&self, new: &mut NewMatch) {
        // One seed for both seats, and so the same pieces and the same holes.
        let seed = new.dice.seed();
        new.entity().insert(Round::default());
        for seat in new.seats() {
            let first = (
                Tally::default(),
                Handling::default(),
                handling::Fingers::default(),
            );
            new.seat(seat).insert((first, rounds::lay_out(self, seed)));
        }
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let tally = world.get::<Tally>(seat).copied().unwrap_or_default();
        vec![
            ("lines", tally.lines.into()),
            ("pieces", tally.pieces.into()),
            ("attack", tally.attack.into()),
            ("finesse_faults", tally.faults.into()),
            ("rounds", tally.rounds.into()),
            (
                "milliseconds",
                u64::from(tally.time.0) * 1000 / u64::from(sim::TICKS_PER_SECOND),
            ),
        ]
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        let asked = Handling::read(options)?;
        let is_person = seat.contains::<sim::Inputs>();
        seat.insert(if is_person { asked } else { Handling::FOR_BOTS });
        // Nobody inherits a key that the last player held.
        seat.insert(handling::Fingers::default());
        bots::seated(seat, options)
    }

    fn check_profile(profile: &Profile) -> Result<(), String> {
        profile.check()
    }

    fn check_match(&self, world: &World, game: Entity) -> Result<(), String> {
        check::check_match(self, world, game)?;
        bots::check_memories(world, game)
    }
}
