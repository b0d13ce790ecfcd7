//! Elo ratings: the Bradley-Terry strengths under which the results are most likely.

use std::f64::consts::LN_10;

use super::results::Results;
use crate::Z_95;

/// Elo points in one unit of log-odds.
const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// The players' mean rating.
const MEAN_ELO: f64 = 1500.0;
/// Newton's method needs about one step for each unit of log-odds between two players.
const STEPS: usize = 60;

/// A rating, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub(super) elo: f64,
    pub(super) margin: f64,
}

/// The share of the points that a lead of `elo` brings.
pub(super) fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOG_ODDS).exp())
}

/// The ratings of all players. `None` unless games link every player to every other.
///
/// Each pair that met is given one more game, a draw, so that a clean sweep has a finite rating.
pub(super) fn rate(results: &Results) -> Option<Vec<Rating>> {
    let count = results.names.len();
    let pairs: Vec<_> = (0..count)
        .flat_map(|player| (0..count).map(move |rival| (player, rival)))
        .map(|(player, rival)| (player, rival, results.between(player, rival)))
        .filter(|(.., tally)| tally.count() > 0.0)
        .collect();
    // Adding this to every entry fixes the mean, which the games leave open. It comes out again
    // from the inverse.
    let anchor = 1.0 / count as f64;

    let mut elo = vec![0.0; count];
    let mut covariance = Vec::new();
    for _ in 0..STEPS {
        let mut slope = vec![0.0; count];
        let mut information = vec![vec![anchor; count]; count];
        for &(player, rival, tally) in &pairs {
            let share = expected_share(elo[player] - elo[rival]);
            let (games, points) = (tally.count() + 1.0, tally.points() + 0.5);
            let weight = games * share * (1.0 - share) / tally.spread();
            slope[player] += (points - games * share) / tally.spread();
            information[player][player] += weight;
            information[player][rival] -= weight;
        }
        covariance = invert(information)?;
        for (elo, row) in elo.iter_mut().zip(&covariance) {
            let step: f64 = row.iter().zip(&slope).map(|(a, b)| a * b).sum();
            *elo += ELO_PER_LOG_ODDS * step;
        }
    }
    let rating = |player: usize| Rating {
        elo: MEAN_ELO + elo[player],
        margin: Z_95 * ELO_PER_LOG_ODDS * (covariance[player][player] - anchor).max(0.0).sqrt(),
    };
    Some((0..count).map(rating).collect())
}

/// Gauss-Jordan elimination in place. The matrix is symmetric, so it needs no pivoting; it is
/// singular if the players fall into groups that never met.
fn invert(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    const SINGULAR: f64 = 1e-7;
    for column in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[column]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        if pivot < SINGULAR {
            return None;
        }
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[column]);
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * above;
            }
        }
        matrix[column] = pivot_row;
    }
    Some(matrix)
}
