//! What the bots of every game have in common: a kind, and a time to react.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::profile::check_ranges;
use crate::ticks::Ticks;

/// How a bot decides. It is on every seat that has a profile, as
/// [`Rules::bot_kind`](crate::Rules::bot_kind) reads it from that profile.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotKind {
    /// By a few rules on what it sees now, as `follower` and `four-rules` do.
    Textbook,
    /// By looking ahead with the code that the rules run.
    Planner,
}

/// The milliseconds from something happening to a bot acting on it: a profile's `reaction_ms`.
///
/// A bot that looks every tick [delays](Self::delay) what it sees or decides. One that asks a
/// [`Question`](crate::Question) makes the answer [due](Self::due) that much later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Reaction(pub f32);

impl Reaction {
    /// The nearest number of ticks.
    #[inline]
    pub fn ticks(self) -> Ticks {
        Ticks::from_seconds(self.0 / 1000.0)
    }

    /// Takes this tick's value, and gives the one that the bot now reacts to, if there is one yet.
    #[inline]
    pub fn delay<T>(self, waiting: &mut Delay<T>, value: T) -> Option<T> {
        waiting.pass(value, self.ticks().0 as usize)
    }

    /// When the bot acts on what it sees `now`, if it hurries so as to take `at_most` this long.
    /// That is the next tick at the earliest.
    #[inline]
    pub fn due(self, now: Ticks, at_most: Ticks) -> Ticks {
        now + self.ticks().min(at_most).max(Ticks(1))
    }

    /// Refuses a time that no bot can have.
    pub fn check(self) -> Result<(), String> {
        check_ranges([("reaction_ms", self.0, 0.0..=5000.0)])
    }
}

/// What a bot has yet to [react](Reaction::delay) to. It stops allocating once full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delay<T>(VecDeque<T>);

impl<T> Default for Delay<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Delay<T> {
    /// Takes this tick's sight, and gives that of `ticks` ago: nothing, until it has watched so long.
    #[inline]
    pub fn pass(&mut self, sight: T, ticks: usize) -> Option<T> {
        if ticks == 0 {
            return Some(sight);
        }
        self.0.push_back(sight);
        let mut due = None;
        while self.0.len() > ticks {
            due = self.0.pop_front();
        }
        due
    }
}
