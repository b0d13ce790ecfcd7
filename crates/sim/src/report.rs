//! The result of a match, as `--json` prints it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bot::Reaction;
use crate::catalogue::Catalogue;
use crate::matches::{Elapsed, End, Match, Outcome};
use crate::members::InMatch;
use crate::seat::{Player, Score, Seat, Seats};
use crate::snapshot::Hash;
use crate::ticks::TICKS_PER_SECOND;
use crate::tour::Facts;

const PLACE: &str = "place";

/// How a match went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// The seed.
    pub seed: u64,
    /// Game time, to the millisecond.
    pub seconds: f64,
    /// What ended it. A match that could go on counts as stopped by a limit.
    pub end: End,
    /// How an outside bot failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    /// Of the final state.
    pub hash: Hash,
    /// A fingerprint of its goal, rules, levels and handicaps, from `arcade match`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// In order.
    pub seats: Vec<SeatReport>,
}

/// How a match went for one seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatReport {
    /// Who played.
    pub name: String,
    /// A fingerprint of a bot's profile, from `arcade match`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// How late an outside bot or a model saw the match, if at all, from `arcade match`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction_ms: Option<Reaction>,
    /// Points.
    pub score: u64,
    /// The game's own figures.
    pub stats: BTreeMap<String, u64>,
}

impl Report {
    /// The report on a match as it stands, if it is there.
    pub fn of(world: &World, match_id: Entity) -> Option<Self> {
        let about = world.get::<Match>(match_id)?;
        let outcome = world.get::<Outcome>(match_id);
        let ticks = f64::from(world.get::<Elapsed>(match_id)?.0.0);
        Some(Self {
            game: about.game.clone(),
            mode: about.mode.clone(),
            seed: about.seed,
            seconds: (ticks * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0,
            end: outcome.map_or(End::Limit, |outcome| outcome.end),
            reason: outcome.and_then(|outcome| outcome.reason.clone()),
            winner: outcome.and_then(|outcome| outcome.winner),
            hash: Hash::of(world, match_id),
            rules: None,
            seats: SeatReport::all(world, match_id)?,
        })
    }

    /// What a seat's match came to: `won`, `seconds`, `milliseconds`, its `score` and statistics,
    /// and in a match of two the other seat's with `rival.` before their names.
    pub fn facts(&self, seat: Seat) -> Facts {
        let mut facts = Facts::default();
        facts.set("won", self.winner == Some(seat));
        facts.set("seconds", self.seconds as u64);
        facts.set("milliseconds", (self.seconds * 1000.0).round() as u64);
        let rival = (self.seats.len() == 2).then_some(("rival.", seat.rival()));
        for (whose, seat) in [("", seat)].into_iter().chain(rival) {
            if let Some(seat) = self.seats.get(seat.index()) {
                facts.set(&format!("{whose}score"), seat.score);
                for (name, &figure) in &seat.stats {
                    facts.set(&format!("{whose}{name}"), figure);
                }
            }
        }
        facts
    }

    /// Takes the fingerprints of another report on the same set-up.
    pub fn copy_fingerprints(&mut self, other: &Self) {
        self.rules.clone_from(&other.rules);
        for (seat, other) in self.seats.iter_mut().zip(&other.seats) {
            seat.profile.clone_from(&other.profile);
            seat.reaction_ms = other.reaction_ms;
        }
    }
}

impl SeatReport {
    /// The statistic of that name, or else the score.
    pub fn figure(&self, name: &str) -> u64 {
        self.stats.get(name).copied().unwrap_or(self.score)
    }

    /// Its statistic `place`, from 1, which a seat of many has once it is out or the match is over.
    pub fn place(&self) -> Option<u64> {
        self.stats.get(PLACE).copied().filter(|&place| place > 0)
    }

    /// The [place](Self::place) of one seat, at less cost than a report.
    pub fn place_of(world: &World, seat: Entity) -> Option<u64> {
        let name = &world.get::<Match>(world.get::<InMatch>(seat)?.0)?.game;
        let stats = world.resource::<Catalogue>().game(name).ok()?.hooks.stats;
        let (_, place) = stats(world, seat).into_iter().find(|it| it.0 == PLACE)?;
        (place > 0).then_some(place)
    }

    /// The report on each seat of a match, if it is there.
    pub fn all(world: &World, match_id: Entity) -> Option<Vec<Self>> {
        let name = &world.get::<Match>(match_id)?.game;
        let stats = world.resource::<Catalogue>().game(name).ok()?.hooks.stats;
        let report = |&seat| {
            let stats = stats(world, seat).into_iter();
            Some(Self {
                name: world.get::<Player>(seat)?.name.clone(),
                profile: None,
                reaction_ms: None,
                score: world.get::<Score>(seat)?.0,
                stats: stats.map(|(name, value)| (name.into(), value)).collect(),
            })
        };
        world.get::<Seats>(match_id)?.iter().map(report).collect()
    }
}
