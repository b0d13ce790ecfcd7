//! The terms of one match: its mode, levels, goal, handicaps and numbers.

use std::borrow::Cow;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Seat;

use super::tuning::Tuning;
use crate::levels::{CAMPAIGN, Level, random_level};

pub(super) const MOST_LIVES: u8 = 9;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Campaign,
    Race,
    Duel,
}

/// The rules of one match.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Arkanoid {
    pub mode: Mode,
    pub levels: Levels,
    /// The levels, or rounds of a duel, that win. Without one, play goes on until the last life.
    pub goal: Option<u32>,
    /// Whether help comes when no brick has been damaged for long.
    pub assist: bool,
    /// One for each seat.
    pub handicaps: Vec<Handicap>,
    pub tuning: Arc<Tuning>,
    /// Whether views show the ghost of each level's opponent. Nothing in play follows from it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ghost: bool,
}

/// The levels of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Levels {
    /// What `--levels` called them. It is only ever shown and compared, never opened.
    pub source: String,
    /// The number of the first one in its set, from 0.
    pub first: u32,
    /// How many the set has, unless they are made from the seed.
    pub count: Option<u32>,
    /// Those that the match can get to, from the first on.
    pub(super) listed: Arc<[Level]>,
}

/// What one seat plays with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handicap {
    /// The paddle's length, in percent of the usual.
    pub paddle: u16,
    pub lives: u8,
}

/// The court that a paddle, ball or capsule is on. A court has its own number.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OnCourt(pub u8);

impl OnCourt {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Levels {
    /// The number in its set, from 0, of the level that comes after `cleared` others.
    pub(crate) fn number(&self, cleared: u32) -> u32 {
        let number = self.first.saturating_add(cleared);
        self.count
            .and_then(|count| number.checked_rem(count))
            .unwrap_or(number)
    }

    /// Whether they are those of the journey.
    pub(crate) fn are_ours(&self) -> bool {
        self.source.eq_ignore_ascii_case(CAMPAIGN)
    }

    /// The level that comes after `cleared` others, unless it is made from the seed.
    pub(crate) fn drawn(&self, cleared: u32) -> Option<&Level> {
        Some(&self.listed[(cleared as usize).checked_rem(self.listed.len())?])
    }

    pub(super) fn level(&self, cleared: u32, seed: u64) -> Cow<'_, Level> {
        match self.drawn(cleared) {
            Some(level) => Cow::Borrowed(level),
            None => Cow::Owned(random_level(seed, self.number(cleared))),
        }
    }
}

impl Arkanoid {
    pub(crate) fn court_of(&self, seat: Seat) -> OnCourt {
        OnCourt(if self.mode == Mode::Race { seat.0 } else { 0 })
    }

    /// The seat that gains by what breaks at `place`. In a duel it is the one at the far end.
    pub(super) fn attacker(&self, court: OnCourt, place: Vec2) -> Seat {
        Seat(if self.mode == Mode::Duel {
            u8::from(place.y < 0.0)
        } else {
            court.0
        })
    }
}
