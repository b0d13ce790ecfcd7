//! What matches against opponents of known ratings say of one player's.

use sim::Curve;

use crate::statistics::Z_95;

/// Ratings are tried a point apart, to this far beyond each end of the ladder.
const BEYOND: f64 = 400.0;

/// Each rating that the player could have, with the logarithm of its results' likelihood there.
pub(super) struct Belief<'a> {
    curve: &'a Curve,
    likelihoods: Vec<(f64, f64)>,
}

impl<'a> Belief<'a> {
    pub(super) fn new(curve: &'a Curve, [lowest, highest]: [f64; 2]) -> Self {
        let ratings = (lowest - BEYOND) as i32..=(highest + BEYOND) as i32;
        Self {
            curve,
            likelihoods: ratings.map(|rating| (rating.into(), 0.0)).collect(),
        }
    }

    /// Counts a match. A win scores 1, and a draw a half.
    pub(super) fn count(&mut self, opponent: f64, score: f64) {
        for (rating, likelihood) in &mut self.likelihoods {
            let [wins, loses] =
                [(*rating, opponent), (opponent, *rating)].map(|(a, b)| self.curve.chance(a, b));
            *likelihood += score * wins.ln() + (1.0 - score) * loses.ln();
        }
    }

    /// The rating that the player is as likely to be above as below.
    pub(super) fn median(&self) -> f64 {
        let peak = self.peak();
        let weights = self
            .likelihoods
            .iter()
            .map(|(rating, it)| (*rating, (it - peak).exp()));
        let mut left = weights.clone().map(|it| it.1).sum::<f64>() / 2.0;
        let mut beyond_half = weights.skip_while(|(_, weight)| {
            left -= weight;
            left > 0.0
        });
        beyond_half.next().map_or(0.0, |it| it.0)
    }

    /// The ends of the 95% profile-likelihood interval. One that the results leave open is none.
    pub(super) fn interval(&self) -> [Option<f64>; 2] {
        let floor = self.peak() - Z_95 * Z_95 / 2.0;
        let (is_within, all) = (|it: &(f64, f64)| it.1 >= floor, &self.likelihoods);
        let low = all.iter().position(is_within).filter(|&it| it > 0);
        let high = all
            .iter()
            .rposition(is_within)
            .filter(|&it| it + 1 < all.len());
        [low, high].map(|end| Some(all[end?].0))
    }

    fn peak(&self) -> f64 {
        self.likelihoods
            .iter()
            .map(|it| it.1)
            .fold(f64::MIN, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use sim::Dice;

    use super::*;

    fn curve() -> Curve {
        Curve::try_from(vec![[1000.0, 0.0], [1800.0, 1700.0], [2600.0, 5000.0]]).unwrap()
    }

    #[test]
    fn the_interval_holds_a_simulated_players_rating_nine_times_in_ten() {
        let (curve, mut dice) = (curve(), Dice::new(1, 0));
        let holds = |truth: &f64| {
            let mut belief = Belief::new(&curve, [1000.0, 2600.0]);
            for _ in 0..40 {
                let opponent = ((belief.median() / 100.0).round() * 100.0).clamp(1000.0, 2600.0);
                belief.count(
                    opponent,
                    dice.chance(curve.chance(*truth, opponent) as f32).into(),
                );
            }
            matches!(belief.interval(), [Some(low), Some(high)] if (low..=high).contains(truth) && high - low < 200.0)
        };
        let held = (0..100)
            .map(|step| 1050.0 + 15.0 * f64::from(step))
            .filter(holds)
            .count();
        assert!(held >= 90, "{held}");
    }

    #[test]
    fn a_sweep_leaves_one_end_open() {
        for (opponent, score) in [(2600.0, 1.0), (1000.0, 0.0)] {
            let curve = curve();
            let mut belief = Belief::new(&curve, [1000.0, 2600.0]);
            (0..10).for_each(|_| belief.count(opponent, score));
            assert_eq!(
                belief.interval().map(|end| end.is_some()),
                [score == 1.0, score == 0.0]
            );
        }
    }
}
