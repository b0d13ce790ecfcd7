//! How likely a tournament's results are under some Bradley-Terry strengths, in log-odds.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

/// Far more of Newton's steps than a search takes, at about one for each unit of log-odds.
const MOST_STEPS: usize = 200;
/// A twentieth of an Elo point.
const CLOSE_ENOUGH: f64 = 3e-4;

pub(super) type Strengths = DVector<f64>;

/// What two players' matches count for, as if they had been independent.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) players: [usize; 2],
    /// Each one's.
    pub(super) points: [f64; 2],
}

impl Pair {
    fn lead(&self, strengths: &Strengths) -> f64 {
        strengths[self.players[0]] - strengths[self.players[1]]
    }

    /// The variance of either's points, which is also what they tell of the lead.
    fn information(&self, share: f64) -> f64 {
        (self.points[0] + self.points[1]) * share * (1.0 - share)
    }
}

/// The share of the points that a lead brings.
pub(super) fn share(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The results of pairs that link all the players, in each of which both have some points. They
/// have one likeliest set of strengths with a mean of 0.
pub(super) struct Likelihood {
    pairs: Vec<Pair>,
    pub(super) likeliest: Strengths,
    /// The logarithm of the likelihood there.
    peak: f64,
}

/// The logarithm of the likelihood near some strengths, to the second order.
struct Local {
    height: f64,
    slope: DVector<f64>,
    curvature: Cholesky<f64, Dyn>,
}

impl Likelihood {
    /// Each pair is given some more `draws`, and the search begins at `start`.
    pub(super) fn new(pairs: &[Pair], draws: &[f64], start: Strengths) -> Option<Self> {
        let with_draws = |(pair, draws): (&Pair, &f64)| Pair {
            points: pair.points.map(|points| points + draws / 2.0),
            ..*pair
        };
        let mut this = Self {
            pairs: pairs.iter().zip(draws).map(with_draws).collect(),
            likeliest: start,
            peak: 0.0,
        };
        this.likeliest = this.search(|near| near.curvature.solve(&near.slope))?;
        this.peak = this.near(&this.likeliest)?.height;
        Some(this)
    }

    /// For each pair, the share of what is known of its lead that comes from its own matches.
    pub(super) fn leverages(&self) -> Option<Vec<f64>> {
        let covariance = self.near(&self.likeliest)?.curvature.inverse();
        let leverage = |pair: &Pair| {
            let [a, b] = pair.players;
            let variance = covariance[(a, a)] + covariance[(b, b)] - 2.0 * covariance[(a, b)];
            variance * pair.information(share(pair.lead(&self.likeliest)))
        };
        Some(self.pairs.iter().map(leverage).collect())
    }

    /// The most that a sum of strengths, with `weights` that add up to 0, can be while the
    /// likelihood stays within `drop` of its peak. The steps are Venzon and Moolgavkar's.
    pub(super) fn highest(&self, weights: &DVector<f64>, drop: f64) -> Option<f64> {
        let furthest = self.search(|near| {
            let [uphill, outward] = [&near.slope, weights].map(|way| near.curvature.solve(way));
            let room = 2.0 * (near.height - self.peak + drop) + near.slope.dot(&uphill);
            uphill + &outward * (room.max(0.0) / weights.dot(&outward)).sqrt()
        })?;
        Some(weights.dot(&furthest))
    }

    fn search(&self, step: impl Fn(&Local) -> DVector<f64>) -> Option<Strengths> {
        let mut strengths = self.likeliest.clone();
        for _ in 0..MOST_STEPS {
            let step = step(&self.near(&strengths)?);
            // The second order holds only so far.
            let reach =
                |pair: &Pair| pair.lead(&step).abs() / (1.0 + pair.lead(&strengths).abs() / 4.0);
            let excess = self.pairs.iter().map(reach).fold(1.0, f64::max);
            strengths.axpy(1.0 / excess, &step, 1.0);
            if step.amax() < CLOSE_ENOUGH {
                break;
            }
        }
        Some(strengths)
    }

    fn near(&self, strengths: &Strengths) -> Option<Local> {
        let count = strengths.len();
        let (mut height, mut slope) = (0.0, DVector::zeros(count));
        // The same number in every entry fixes the mean, which the matches leave open.
        let mut curvature = DMatrix::from_element(count, count, 1.0 / count as f64);
        for pair in &self.pairs {
            let ([a, b], [won, lost], lead) = (pair.players, pair.points, pair.lead(strengths));
            let share = share(lead);
            let upsets = if lead > 0.0 { lost } else { won };
            height += (won + lost) * share.max(1.0 - share).ln() - upsets * lead.abs();
            let surprise = won - (won + lost) * share;
            for (player, rival, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[player] += sign * surprise;
                curvature[(player, player)] += pair.information(share);
                curvature[(player, rival)] -= pair.information(share);
            }
        }
        Some(Local {
            height,
            slope,
            curvature: curvature.cholesky()?,
        })
    }
}
