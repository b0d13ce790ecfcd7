//! Turns the losses of moves into grades and an accuracy.

use serde::Serialize;

/// The least loss of an inaccuracy, of a mistake and of a blunder.
pub(super) const INACCURACY: f32 = 0.05;
const MISTAKE: f32 = 0.10;
const BLUNDER: f32 = 0.15;
/// A move's accuracy halves with each such loss, down to the least.
const HALVING_LOSS: f32 = 0.06;
const LEAST: f32 = 25.0;

/// What a moment of a review is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// The best thing that a seat did.
    Best,
    /// A small fault.
    Inaccuracy,
    /// A real one.
    Mistake,
    /// One that may decide a point or a round.
    Blunder,
}

impl Grade {
    pub(super) fn of_fault(loss: f32) -> Self {
        match loss {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            _ => Self::Inaccuracy,
        }
    }

    /// On screen.
    pub fn title(self) -> &'static str {
        match self {
            Self::Best => "Best move",
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        }
    }
}

/// Whether a second try, with its loss, is nearly as good as the best where the first had another.
pub fn is_as_good(loss: f32, first_loss: f32) -> bool {
    loss < INACCURACY.min(first_loss * 0.6).max(first_loss / 3.0)
}

/// From 0 to 100: midway between the plain and the harmonic mean of the moves', so that a few bad
/// moves are not lost among many easy ones.
pub(super) fn accuracy(losses: impl Iterator<Item = f32>) -> f32 {
    let each = losses.map(|loss| (100.0 * libm::exp2f(-loss / HALVING_LOSS)).max(LEAST));
    let (count, sum, inverses) = each.fold((0.0, 0.0, 0.0), |(count, sum, inverses), it| {
        (
            count + 1.0,
            sum + f64::from(it),
            inverses + 1.0 / f64::from(it),
        )
    });
    if count == 0.0 {
        return 100.0;
    }
    (f64::midpoint(sum / count, count / inverses) * 10.0).round() as f32 / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blunder_costs_more_than_its_share() {
        let with = |loss| accuracy([0.0; 9].into_iter().chain([loss]));
        assert_eq!(
            [with(0.0), with(HALVING_LOSS), with(1.0)],
            [100.0, 93.0, 84.7]
        );
    }

    #[test]
    fn a_second_try_has_to_be_clearly_better_than_the_first() {
        let tries = [(0.04, 0.12), (0.1, 0.35), (0.06, 0.12), (0.04, 0.05)];
        assert_eq!(
            tries.map(|(now, first)| is_as_good(now, first)),
            [true, true, false, false]
        );
    }
}
