//! The network in floating point, fitted by Adam to the least squared error.
//!
//! Sums run in a fixed order and only exactly rounded operations are used, so that every machine
//! trains the same network.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use stacker::search::learning::UNIT_BITS;

use crate::sample::Example;

/// Lines in one unit of output while learning.
const OUTPUT_SCALE: f32 = 4.0;
const WEIGHT_DECAY: f32 = 0.01;

/// It learns on standardised inputs, and folds the standardising into the parameters that it gives.
pub(crate) struct Model<const FIRST: usize, const SECOND: usize> {
    learned: Vec<f32>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<(f32, f32)>,
    means: Vec<f32>,
    scales: Vec<f32>,
    /// Where the second layer and the last begin.
    at_second: usize,
    at_last: usize,
}

impl<const FIRST: usize, const SECOND: usize> Model<FIRST, SECOND> {
    pub(crate) fn new(typical: &[Example]) -> Self {
        let rows = typical[0].inputs.len();
        let at_second = (rows + 1) * FIRST;
        let at_last = at_second + (FIRST + 1) * SECOND;
        let mean = |of: &dyn Fn(&Example) -> f32| {
            typical.iter().map(of).sum::<f32>() / typical.len() as f32
        };
        let means: Vec<_> = (0..rows)
            .map(|i| mean(&|example| example.inputs[i]))
            .collect();
        let scale = |i: usize| {
            let square = mean(&|example| example.inputs[i] * example.inputs[i]);
            1.0 / (square - means[i] * means[i]).max(0.25).sqrt()
        };
        let mut random = Pcg32::seed_from_u64(0);
        let initial = |i| {
            let range = if (at_second..at_last).contains(&i) {
                0.2
            } else {
                0.1
            };
            range * (2.0 * random.random::<f32>() - 1.0)
        };
        let learned: Vec<_> = (0..=at_last + SECOND).map(initial).collect();
        Self {
            moments: vec![(0.0, 0.01); learned.len()],
            learned,
            scales: (0..rows).map(scale).collect(),
            means,
            at_second,
            at_last,
        }
    }

    /// For raw inputs, and an output in lines.
    pub(crate) fn parameters(&self) -> Vec<f32> {
        let mut parameters = self.learned.clone();
        let (rows, biases) = layer::<FIRST>(&mut parameters[..self.at_second]);
        for ((row, &scale), &mean) in rows.iter_mut().zip(&self.scales).zip(&self.means) {
            row.iter_mut()
                .for_each(|weight| *weight = rounded(*weight * scale));
            add(biases, row, -mean);
        }
        for weight in &mut parameters[self.at_last..] {
            *weight *= OUTPUT_SCALE;
        }
        parameters
    }

    /// Takes one step, and returns the mean squared error before it.
    pub(crate) fn learn(&mut self, batch: &[Example], rate: f32) -> f32 {
        let (parameters, mut gradient) = (self.parameters(), vec![0.0; self.learned.len()]);
        let errors = batch
            .iter()
            .map(|example| self.descend(&parameters, example, &mut gradient));
        let loss = errors.sum::<f32>() / batch.len() as f32;
        let (rows, biases) = layer::<FIRST>(&mut gradient[..self.at_second]);
        for ((row, &scale), &mean) in rows.iter_mut().zip(&self.scales).zip(&self.means) {
            add(row, biases, -mean);
            row.iter_mut().for_each(|slope| *slope *= scale);
        }
        let slopes = gradient.iter().map(|slope| slope / batch.len() as f32);
        for ((weight, (mean, square)), slope) in
            self.learned.iter_mut().zip(&mut self.moments).zip(slopes)
        {
            // The tiny terms keep idle weights' moments out of the slow subnormal range.
            *mean += 0.1 * (slope - *mean) + 1e-20;
            *square += 0.002 * (slope * slope - *square) + 1e-14;
            *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
            *weight = weight.clamp(-1.99, 1.99);
        }
        loss
    }

    /// Adds one example's gradient, and returns its squared error.
    fn descend(&self, parameters: &[f32], example: &Example, gradient: &mut [f32]) -> f32 {
        let (first, second) = parameters[..self.at_last].split_at(self.at_second);
        let (last, bias) = parameters[self.at_last..].split_at(SECOND);
        let inputs = Sparse::new(&example.inputs);
        let hidden: [f32; FIRST] = inputs.forward(first);
        let active = Sparse::new(&hidden);
        let deeper: [f32; SECOND] = active.forward(second);
        let error = dot(&deeper, last) + bias[0] - example.target;

        Sparse::new(&deeper).backward(&[error], &mut gradient[self.at_last..]);
        let slopes: [f32; SECOND] = std::array::from_fn(|i| {
            if deeper[i] > 0.0 {
                error * last[i]
            } else {
                0.0
            }
        });
        active.backward(&slopes, &mut gradient[self.at_second..self.at_last]);
        let mut earlier = [0.0; FIRST];
        for (i, _) in active.iter() {
            earlier[i] = dot(&slopes, &second[i * SECOND..]);
        }
        inputs.backward(&earlier, &mut gradient[..self.at_second]);
        error * error
    }
}

/// A first-layer weight as the search will use it, so that learning makes up for the rounding.
fn rounded(weight: f32) -> f32 {
    let steps = (1 << UNIT_BITS) as f32;
    (weight * steps).round_ties_even().clamp(-127.0, 127.0) / steps
}

/// A layer's inputs, most of which are 0.
struct Sparse<'a> {
    values: &'a [f32],
    set: Vec<u16>,
}

impl<'a> Sparse<'a> {
    fn new(values: &'a [f32]) -> Self {
        let (mut set, mut count) = (vec![0; values.len()], 0);
        for (i, &value) in (0..).zip(values) {
            set[count] = i;
            count += usize::from(value != 0.0);
        }
        set.truncate(count);
        Self { values, set }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        let set = self.set.iter().map(|&i| usize::from(i));
        set.map(|i| (i, self.values[i]))
    }

    fn forward<const UNITS: usize>(&self, layer: &[f32]) -> [f32; UNITS] {
        let rows = layer.as_chunks().0;
        let mut sums = rows[self.values.len()];
        for (i, value) in self.iter() {
            add(&mut sums, &rows[i], value);
        }
        sums.map(|sum| sum.max(0.0))
    }

    fn backward<const UNITS: usize>(&self, slopes: &[f32; UNITS], gradient: &mut [f32]) {
        let (rows, biases) = layer(gradient);
        for (i, value) in self.iter() {
            add(&mut rows[i], slopes, value);
        }
        add(biases, slopes, 1.0);
    }
}

/// A layer's rows of weights, and its biases.
fn layer<const UNITS: usize>(parameters: &mut [f32]) -> (&mut [[f32; UNITS]], &mut [f32; UNITS]) {
    let rows = parameters.as_chunks_mut().0;
    let (biases, rows) = rows.split_last_mut().expect("a layer has biases");
    (rows, biases)
}

fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], times: f32) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term * times;
    }
}

fn dot<const N: usize>(a: &[f32; N], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b[..N].as_chunks::<8>().0) {
        sums = std::array::from_fn(|i| sums[i] + a[i] * b[i]);
    }
    let half = |i: usize| (sums[i] + sums[i + 4]) + (sums[i + 2] + sums[i + 6]);
    half(0) + half(1)
}
