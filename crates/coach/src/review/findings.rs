//! What a review finds.

use std::collections::BTreeMap;

use sim::{Seat, Ticks, Verdict};

use super::accuracy::{Grade, INACCURACY, accuracy};

/// The faults that are shown, at most. To have the fewest, smaller ones are taken too.
const MOST_FAULTS: usize = 5;
const FEWEST_FAULTS: usize = 3;
const LEAST_FAULT: f32 = 0.02;
/// Faults that come closer than this are mostly one trouble, and only the worst of them is shown.
const ONE_MOMENT: Ticks = Ticks(2 * sim::TICKS_PER_SECOND);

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
    pub(super) fn of(name: String, moves: &[Graded]) -> Self {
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

        Self {
            name,
            accuracy,
            moves: moves.len(),
            moments: faults(moves).into_iter().cloned().chain(best).collect(),
            costs,
        }
    }
}

/// Those to show, the worst first.
fn faults(moves: &[Graded]) -> Vec<&Graded> {
    let worst_first =
        |one: &&Graded, other: &&Graded| other.verdict.loss.total_cmp(&one.verdict.loss);
    let mut all: Vec<_> = (moves.iter())
        .filter(|it| it.verdict.loss >= LEAST_FAULT)
        .collect();
    all.sort_by(worst_first);
    let (mut shown, mut echoes) = (Vec::<&Graded>::new(), Vec::new());
    for fault in all {
        let is_large = shown.len() < MOST_FAULTS && fault.verdict.loss >= INACCURACY;
        if (shown.iter()).any(|it| it.at.0.abs_diff(fault.at.0) < ONE_MOMENT.0) {
            echoes.push(fault);
        } else if is_large || shown.len() < FEWEST_FAULTS {
            shown.push(fault);
        }
    }
    echoes.truncate(FEWEST_FAULTS.saturating_sub(shown.len()));
    shown.extend(echoes);
    shown.sort_by(worst_first);
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds of the moments, of moves that are given by their second and their loss.
    fn shown(moves: &[(f32, f32)]) -> Vec<f32> {
        let graded = |&(second, loss): &(f32, f32)| Graded {
            seat: Seat(0),
            from: Ticks(0),
            at: Ticks::from_seconds(second),
            grade: Grade::Blunder,
            verdict: Verdict {
                loss,
                ..Verdict::default()
            },
        };
        let moves: Vec<_> = moves.iter().map(graded).collect();
        let review = SeatReview::of(String::new(), &moves);
        review.moments.iter().map(|it| it.at.seconds()).collect()
    }

    #[test]
    fn a_run_of_faults_is_one_moment_unless_there_are_too_few_others() {
        let moves = [
            (9.0, 0.5),
            (9.5, 0.6),
            (10.0, 0.4),
            (3.0, 0.2),
            (20.0, 0.03),
        ];
        assert_eq!(shown(&moves), [9.5, 3.0, 20.0]);
        assert_eq!(shown(&moves[..4]), [9.5, 9.0, 3.0]);
    }
}
