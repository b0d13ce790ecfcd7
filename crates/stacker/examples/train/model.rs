//! The network in floating point, fitted by Adam to the least squared error.
//!
//! Sums run in a fixed order and only exactly rounded operations are used, so that every machine
//! trains the same network.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use stacker::search::learning::{FIRST, INPUTS, OUTLOOK, PARAMETERS, SECOND, UNIT_BITS};

use crate::sample::Example;

const ROWS: usize = INPUTS + OUTLOOK;
/// Where the second layer and the last begin.
const AT_SECOND: usize = (ROWS + 1) * FIRST;
const AT_LAST: usize = AT_SECOND + (FIRST + 1) * SECOND;
/// Lines in one unit of output while learning.
const OUTPUT_SCALE: f32 = 4.0;
const WEIGHT_DECAY: f32 = 0.01;

type Parameters = [f32; PARAMETERS];

/// It learns on standardised inputs, and folds the standardising into the parameters that it gives.
pub(crate) struct Model {
    learned: Box<Parameters>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<(f32, f32)>,
    means: [f32; ROWS],
    scales: [f32; ROWS],
}

impl Model {
    pub(crate) fn new(typical: &[Example]) -> Self {
        let mean = |of: &dyn Fn(&Example) -> f32| {
            typical.iter().map(of).sum::<f32>() / typical.len() as f32
        };
        let means: [f32; ROWS] = std::array::from_fn(|i| mean(&|example| example.inputs[i]));
        let scale = |i: usize| {
            let square = mean(&|example| example.inputs[i] * example.inputs[i]);
            1.0 / (square - means[i] * means[i]).max(0.25).sqrt()
        };
        let mut random = Pcg32::seed_from_u64(0);
        let initial = |i| {
            let range = if (AT_SECOND..AT_LAST).contains(&i) {
                0.2
            } else {
                0.1
            };
            range * (2.0 * random.random::<f32>() - 1.0)
        };
        Self {
            learned: Box::new(std::array::from_fn(initial)),
            moments: vec![(0.0, 0.01); PARAMETERS],
            means,
            scales: std::array::from_fn(scale),
        }
    }

    /// For raw inputs, and an output in lines.
    pub(crate) fn parameters(&self) -> Parameters {
        let mut parameters = *self.learned;
        let (rows, biases) = layer::<FIRST>(&mut parameters[..AT_SECOND]);
        for (i, row) in rows.iter_mut().enumerate() {
            *row = row.map(|weight| rounded(weight * self.scales[i]));
            add(biases, row, -self.means[i]);
        }
        for weight in &mut parameters[AT_LAST..] {
            *weight *= OUTPUT_SCALE;
        }
        parameters
    }

    /// Takes one step, and returns the mean squared error before it.
    pub(crate) fn learn(&mut self, batch: &[Example], rate: f32) -> f32 {
        let (parameters, mut gradient) = (self.parameters(), [0.0; PARAMETERS]);
        let errors = batch
            .iter()
            .map(|example| descend(&parameters, example, &mut gradient));
        let loss = errors.sum::<f32>() / batch.len() as f32;
        let (rows, biases) = layer::<FIRST>(&mut gradient[..AT_SECOND]);
        for (i, row) in rows.iter_mut().enumerate() {
            add(row, biases, -self.means[i]);
            *row = row.map(|slope| slope * self.scales[i]);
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
}

/// A first-layer weight as the search will use it, so that learning makes up for the rounding.
fn rounded(weight: f32) -> f32 {
    let steps = (1 << UNIT_BITS) as f32;
    (weight * steps).round_ties_even().clamp(-127.0, 127.0) / steps
}

/// Adds one example's gradient, and returns its squared error.
fn descend(parameters: &Parameters, example: &Example, gradient: &mut Parameters) -> f32 {
    let (first, second) = (&parameters[..AT_SECOND], &parameters[AT_SECOND..AT_LAST]);
    let inputs = Sparse::new(&example.inputs);
    let hidden: [f32; FIRST] = inputs.forward(first);
    let active = Sparse::new(&hidden);
    let deeper: [f32; SECOND] = active.forward(second);
    let (last, bias) = (&parameters[AT_LAST..][..SECOND], parameters[PARAMETERS - 1]);
    let error = dot(&deeper, last) + bias - example.target;

    Sparse::new(&deeper).backward(&[error], &mut gradient[AT_LAST..]);
    let slopes: [f32; SECOND] = std::array::from_fn(|i| {
        if deeper[i] > 0.0 {
            error * last[i]
        } else {
            0.0
        }
    });
    active.backward(&slopes, &mut gradient[AT_SECOND..AT_LAST]);
    let mut earlier = [0.0; FIRST];
    for (i, _) in active.iter() {
        earlier[i] = dot(&slopes, &second[i * SECOND..]);
    }
    inputs.backward(&earlier, &mut gradient[..AT_SECOND]);
    error * error
}

/// A layer's inputs, most of which are 0.
struct Sparse<'a, const N: usize> {
    values: &'a [f32; N],
    set: [u16; N],
    count: usize,
}

impl<'a, const N: usize> Sparse<'a, N> {
    fn new(values: &'a [f32; N]) -> Self {
        let (mut set, mut count) = ([0; N], 0);
        for (i, &value) in (0..).zip(values) {
            set[count] = i;
            count += usize::from(value != 0.0);
        }
        Self { values, set, count }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        let set = self.set[..self.count].iter().map(|&i| usize::from(i));
        set.map(|i| (i, self.values[i]))
    }

    fn forward<const UNITS: usize>(&self, layer: &[f32]) -> [f32; UNITS] {
        let rows = layer.as_chunks().0;
        let mut sums = rows[N];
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

fn dot(a: &[f32; SECOND], b: &[f32]) -> f32 {
    let b = &b[..SECOND];
    let quarter = |i: usize| {
        (a[i] * b[i] + a[i + 8] * b[i + 8]) + (a[i + 4] * b[i + 4] + a[i + 12] * b[i + 12])
    };
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}
