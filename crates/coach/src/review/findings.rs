//! What a review finds.

use std::collections::BTreeMap;

use sim::{Seat, Ticks, Verdict};

use super::accuracy::{Grade, INACCURACY, accuracy};

/// The faults that are shown, at most. To have the fewest, smaller ones are taken too.
const MOST_FAULTS: usize = 5;
const FEWEST_FAULTS: usize = 3;
const LEAST_FAULT: f32 = 0.02;

/// The review of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One sentence on what decided it.
    pub says: String,
    /// In order.
    pub seats: Vec<SeatReview>,
}

/// The review of one seat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatReview {
    /// Who played.
    pub name: String,
    /// From 0 to 100.
    pub accuracy: f32,
    /// How many moves it made.
    pub moves: usize,
    /// Its costliest faults, the worst first, and then the best thing that it did.
    pub moments: Vec<Graded>,
    /// The losses of all its moves, added up by habit.
    pub costs: BTreeMap<&'static str, f32>,
}

/// A move, with its verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graded {
    /// Whose it was.
    pub seat: Seat,
    /// From where to try it again.
    pub from: Ticks,
    /// When it ended.
    pub at: Ticks,
    /// What it is, among a review's moments.
    pub grade: Grade,
    /// What the game made of it.
    pub verdict: Verdict,
}

impl SeatReview {
    pub(super) fn of(name: String, mut moves: Vec<Graded>) -> Self {
        let mut costs = BTreeMap::new();
        for Graded { verdict, .. } in moves.iter().filter(|it| it.verdict.loss > 0.0) {
            *costs.entry(verdict.habit).or_default() += verdict.loss;
        }
        let accuracy = accuracy(moves.iter().map(|it| it.verdict.loss));
        let sound = moves.iter().filter(|it| it.verdict.merit > 0.0);
        let best = sound.max_by(|one, other| one.verdict.merit.total_cmp(&other.verdict.merit));
        let best = best.map(|it| Graded {
            grade: Grade::Best,
            ..it.clone()
        });

        moves.sort_by(|one, other| other.verdict.loss.total_cmp(&one.verdict.loss));
        let is_shown = |&(place, it): &(usize, &Graded)| {
            it.verdict.loss
                >= if place < FEWEST_FAULTS {
                    LEAST_FAULT
                } else {
                    INACCURACY
                }
        };
        let faults = moves
            .iter()
            .take(MOST_FAULTS)
            .enumerate()
            .take_while(is_shown);
        Self {
            name,
            accuracy,
            moves: moves.len(),
            moments: faults.map(|(_, it)| it.clone()).chain(best).collect(),
            costs,
        }
    }
}
