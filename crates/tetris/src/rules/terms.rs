//! What is fixed when a match starts: its mode, goal, rules and handicaps.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Ticks;
use stacker::{Piece, Row};

use super::{Ruleset, Totals};

/// How long two seats race in `endless` with no goal.
const ENDLESS_RACE: Ticks = Ticks(600 * sim::TICKS_PER_SECOND);

/// With `--think-ms`, every bot locks a piece this often, and so many pieces each are a draw.
pub(crate) const THINKING_PERIOD: Ticks = Ticks(40);
pub(super) const THINKING_PIECES: u32 = 2000;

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
    Royale,
    Practice,
}

impl Mode {
    /// Whether clears send garbage.
    pub(crate) fn is_fight(self) -> bool {
        matches!(self, Self::Versus | Self::Royale)
    }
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
    /// What each round starts with: rows from the bottom, the held piece, and the first pieces.
    pub board: Vec<Row>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held: Option<Piece>,
    pub queue: Vec<Piece>,
    /// The real time that bots get for each piece, when only their choices are compared.
    pub think_ms: Option<u32>,
    /// One for each seat.
    pub handicaps: Vec<Handicap>,
    #[serde(default, skip_serializing_if = "Corrections::is_none")]
    pub corrections: Corrections,
    /// Whether it comes from another game, and so follows [cues](super::Cue). Its queue is whole bags.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub is_imported: bool,
}

/// Rules that every new match has. A stored match that began without one plays on without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Corrections {
    /// An instant soft drop acts after every shift and turn, and not once a tick.
    pub drop_after_each_step: bool,
    /// No handicap stops pressure, drawn rounds are limited, and a race in `endless` is timed.
    pub two_seats_end: bool,
    /// The finesse faults that are shown are those of people.
    pub finesse_of_people: bool,
}

impl Corrections {
    pub(super) const ALL: Self = Self {
        drop_after_each_step: true,
        two_seats_end: true,
        finesse_of_people: true,
    };

    fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// What one seat gets, in percent of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handicap {
    pub gravity: u32,
    pub garbage: u32,
}

impl Tetris {
    pub(crate) fn level(&self, totals: &Totals) -> u32 {
        match self.mode {
            Mode::Marathon => self.first_level + totals.lines / 10,
            _ => self.first_level,
        }
    }

    /// How far a seat has got toward the goal.
    pub(crate) fn progress(&self, totals: &Totals) -> u32 {
        if self.mode == Mode::Dig {
            totals.dug
        } else {
            totals.lines
        }
    }

    /// The time after which the match ends.
    pub(crate) fn time_limit(&self) -> Option<Ticks> {
        let is_open_race = self.handicaps.len() > 1 && self.goal.is_none();
        match self.mode {
            Mode::Ultra => Some(Ticks::from_seconds(120.0)),
            Mode::Endless if is_open_race && self.corrections.two_seats_end => Some(ENDLESS_RACE),
            Mode::Royale => (self.ruleset.royale.as_ref())
                .map(|royale| Ticks::from_seconds(royale.longest_seconds.into())),
            _ => None,
        }
    }

    /// The share by which a seat's attacks have grown.
    pub(crate) fn attack_growth(&self, totals: &Totals) -> f64 {
        let grows = self.mode.is_fight() && self.think_ms.is_none();
        let round = totals.round.filter(|_| grows);
        round.map_or(0.0, |round| self.ruleset.rising.attack.at(round.time))
    }

    /// The finesse faults that are held against a seat.
    pub(crate) fn finesse_faults(&self, totals: &Totals) -> u32 {
        if self.corrections.finesse_of_people {
            totals.faults_of_people
        } else {
            totals.faults
        }
    }
}
