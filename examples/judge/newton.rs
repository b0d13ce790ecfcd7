//! The weights under which the winners are likeliest, by Newton's method.

const STEPS: usize = 25;
/// A step that gains less than this in log-likelihood is the last.
const SETTLED: f64 = 0.01;
/// Draws each weight toward 0, which matters only for a term that the matches say little of.
const SHRINKAGE: f64 = 1.0;

/// One position: the values of the terms for each seat, and the place among them of the winner.
pub(crate) struct Example {
    pub seats: Vec<Vec<f32>>,
    pub winner: usize,
}

pub(crate) fn likeliest(examples: &[Example], terms: usize) -> Vec<f64> {
    let mut weights = vec![0.0; terms];
    for _ in 0..STEPS {
        let mut slope: Vec<_> = weights.iter().map(|weight| -SHRINKAGE * weight).collect();
        let mut curvature = vec![vec![0.0; terms]; terms];
        (0..terms).for_each(|term| curvature[term][term] = SHRINKAGE);
        for example in examples {
            example.add_to(&weights, &mut slope, &mut curvature);
        }
        let step = solve(curvature, slope.clone());
        (weights.iter_mut().zip(&step)).for_each(|(weight, step)| *weight += step);
        if dot(&step, &slope) < SETTLED {
            break;
        }
    }
    weights
}

impl Example {
    fn add_to(&self, weights: &[f64], slope: &mut [f64], curvature: &mut [Vec<f64>]) {
        let widen = |values: &Vec<f32>| values.iter().copied().map(f64::from).collect();
        let seats: Vec<Vec<f64>> = self.seats.iter().map(widen).collect();
        let merits: Vec<_> = seats.iter().map(|values| dot(values, weights)).collect();
        let best = merits.iter().copied().fold(f64::MIN, f64::max);
        let odds: Vec<_> = merits.iter().map(|merit| (merit - best).exp()).collect();
        let all: f64 = odds.iter().sum();
        let mean = |term: usize| {
            let weighed = seats
                .iter()
                .zip(&odds)
                .map(|(values, odds)| values[term] * odds);
            weighed.sum::<f64>() / all
        };
        let means: Vec<_> = (0..weights.len()).map(mean).collect();
        for (seat, (values, odds)) in seats.iter().zip(&odds).enumerate() {
            let apart: Vec<_> = values
                .iter()
                .zip(&means)
                .map(|(it, mean)| it - mean)
                .collect();
            for (term, row) in curvature.iter_mut().enumerate() {
                slope[term] += f64::from(seat == self.winner) * apart[term];
                let scale = odds / all * apart[term];
                (row.iter_mut().zip(&apart)).for_each(|(cell, other)| *cell += scale * other);
            }
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// By elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let own = matrix[pivot].clone();
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let times = matrix[row][pivot] / own[pivot];
            (matrix[row].iter_mut().zip(&own)).for_each(|(cell, own)| *cell -= times * own);
            right[row] -= times * right[pivot];
        }
    }
    (0..right.len())
        .map(|row| right[row] / matrix[row][row])
        .collect()
}
