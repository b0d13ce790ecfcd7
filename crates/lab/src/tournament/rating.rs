//! Elo ratings, and their 95% intervals.
//!
//! A clean sweep has no likeliest rating, so ratings are Firth's: each pair gets its leverage as a
//! further draw. Far-apart players get next to none, and so are not pulled together. An interval
//! holds whatever the results leave likely, with those draws or without them.

use std::f64::consts::LN_10;

use nalgebra::DVector;

use super::likelihood::{Likelihood, Pair, share};
use super::results::{HeadToHead, Results};
use crate::statistics::Z_95;

/// Elo points in one unit of log-odds.
const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// The players' mean rating.
const MEAN_ELO: f64 = 1500.0;
/// The draws depend on the ratings, and settle within so many turns.
const FIRTH_TURNS: usize = 12;
/// The share of the draws that stands for none. Some are needed to keep the numbers finite.
const TRACE: f64 = 0.01;

/// The share of the points that a lead of `elo` brings.
pub(super) fn expected_share(elo: f64) -> f64 {
    share(elo / ELO_PER_LOG_ODDS)
}

/// All that a tournament tells of its players' strengths.
pub(super) struct Ratings {
    with_draws: Likelihood,
    without_draws: Likelihood,
    /// Whether one player took points from another, directly or through others.
    challenges: Vec<Vec<bool>>,
}

/// A number of Elo points, with its 95% interval. Clean sweeps leave an end open, or both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) elo: f64,
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
    /// The distance to the farther end. An open end counts as it is with the draws.
    pub(super) margin: f64,
}

impl Ratings {
    /// `None` unless matches link every player to every other.
    pub(super) fn of(results: &Results) -> Option<Self> {
        let count = results.names.len();
        let met = chains(count, |a, b| results.between(a, b).count() > 0.0);
        if met.first()?.contains(&false) {
            return None;
        }
        let pair = |(players, record): (_, &HeadToHead)| Pair {
            players,
            points: [record.points(), record.count() - record.points()]
                .map(|points| points / record.cautious_spread()),
        };
        let pairs: Vec<_> = results.pairs().map(pair).collect();

        let mut draws = vec![1.0 / count as f64; pairs.len()];
        let mut fit = Likelihood::new(&pairs, &draws, DVector::zeros(count))?;
        for _ in 0..FIRTH_TURNS {
            draws = fit.leverages()?;
            fit = Likelihood::new(&pairs, &draws, fit.likeliest)?;
        }
        draws.iter_mut().for_each(|draws| *draws *= TRACE);
        Some(Self {
            without_draws: Likelihood::new(&pairs, &draws, fit.likeliest.clone())?,
            with_draws: fit,
            challenges: chains(count, |a, b| results.between(a, b).points() > 0.0),
        })
    }

    pub(super) fn elo(&self, player: usize) -> f64 {
        MEAN_ELO + ELO_PER_LOG_ODDS * self.with_draws.likeliest[player]
    }

    pub(super) fn rating(&self, player: usize) -> Estimate {
        let all: Vec<_> = (0..self.challenges.len()).collect();
        self.estimate(player, &all, MEAN_ELO)
    }

    /// Unlike a rating, it is not left open by a sweep elsewhere in the table.
    pub(super) fn lead(&self, player: usize, rival: usize) -> Estimate {
        self.estimate(player, &[rival], 0.0)
    }

    /// The rating of `player`, if the mean of `others` is `base`.
    fn estimate(&self, player: usize, others: &[usize], base: f64) -> Estimate {
        let mut weights = DVector::zeros(self.challenges.len());
        weights[player] = 1.0;
        for &other in others {
            weights[other] -= 1.0 / others.len() as f64;
        }
        let likeliest = weights.dot(&self.with_draws.likeliest);
        let elo = base + ELO_PER_LOG_ODDS * likeliest;

        let has_low = others.iter().all(|&other| self.challenges[player][other]);
        let has_high = others.iter().all(|&other| self.challenges[other][player]);
        let [below, above] = [(-1.0, has_low), (1.0, has_high)].map(|(way, is_closed)| {
            let fits = [
                Some(&self.with_draws),
                is_closed.then_some(&self.without_draws),
            ];
            let end = |fit: &Likelihood| fit.highest(&(&weights * way), Z_95 * Z_95 / 2.0);
            let ends = fits.into_iter().flatten().filter_map(end);
            let distance = ends.map(|end| end - way * likeliest).reduce(f64::max);
            (distance.map(|it| it * ELO_PER_LOG_ODDS), is_closed)
        });
        let closed = |(distance, is_closed): (Option<f64>, bool)| distance.filter(|_| is_closed);
        Estimate {
            elo,
            low: closed(below).map(|distance| elo - distance),
            high: closed(above).map(|distance| elo + distance),
            margin: below.0.into_iter().chain(above.0).fold(0.0, f64::max),
        }
    }
}

/// Whether a chain of `links` leads from each player to each other.
fn chains(count: usize, links: impl Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
    let row = |from| (0..count).map(|to| from == to || links(from, to)).collect();
    let mut leads: Vec<Vec<bool>> = (0..count).map(row).collect();
    for via in 0..count {
        let onward = leads[via].clone();
        for row in leads.iter_mut().filter(|row| row[via]) {
            row.iter_mut()
                .zip(&onward)
                .for_each(|(to, also)| *to |= also);
        }
    }
    leads
}
