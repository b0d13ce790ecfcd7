//! Intents that are written down beforehand.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::intent::Intent;
use crate::matches::Elapsed;
use crate::members::InMatch;
use crate::ticks::Ticks;

/// On a seat: its intents, whatever its controller wants. Each holds from its tick until the next.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script(Vec<(Ticks, Vec<i32>)>);

impl Script {
    /// Adds an intent, from a tick that is later than any so far.
    pub fn push(&mut self, from: Ticks, intent: &impl Intent) {
        let mut numbers = Vec::new();
        intent.write(&mut numbers);
        self.0.push((from, numbers));
    }

    /// Whether it has no intent.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tick of its last intent.
    pub fn end(&self) -> Ticks {
        self.0.last().map_or(Ticks(0), |&(from, _)| from)
    }

    fn at(&self, now: Ticks) -> Option<&[i32]> {
        let begun = self.0.partition_point(|&(from, _)| from <= now);
        Some(&self.0[begun.checked_sub(1)?].1)
    }
}

/// From ticks in order, each with the [numbers](Intent::write) of its intent.
impl FromIterator<(Ticks, Vec<i32>)> for Script {
    fn from_iter<I: IntoIterator<Item = (Ticks, Vec<i32>)>>(intents: I) -> Self {
        Self(intents.into_iter().collect())
    }
}

pub(crate) fn follow_scripts<I: Intent>(
    seats: Query<(&Script, &InMatch, &mut I)>,
    matches: Query<&Elapsed>,
) {
    for (script, owner, mut intent) in seats {
        let numbers = matches.get(owner.0).ok().and_then(|now| script.at(now.0));
        *intent = numbers.and_then(I::read).unwrap_or_default();
    }
}
