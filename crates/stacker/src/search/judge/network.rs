//! A small network that corrects the weighted terms' view of a position.
//!
//! It runs in integers, so that every machine gets the same score. The `train` example makes it.

use std::sync::{Arc, LazyLock};

use super::{
    inputs::{INPUTS, Inputs},
    outlook::OUTLOOK,
};
use crate::{
    lanes::{Vector, bits},
    search::weights::LINE,
};

/// Units in the first hidden layer.
pub const FIRST: usize = 64;
/// Units in the second.
pub const SECOND: usize = 16;
/// Numbers in a network. Each layer is a row of weights for each input and then a row of biases;
/// the first layer's inputs are the position's and then the outlook's.
pub const PARAMETERS: usize = (INPUTS + OUTLOOK + 1) * FIRST + (FIRST + 1) * SECOND + SECOND + 1;

/// Bits after the point in a first-layer weight, which is a byte, and in a hidden unit's output.
pub const UNIT_BITS: u32 = 7;
/// Bits after the point in a later layer's weight, which is two bytes.
const WEIGHT_BITS: u32 = 12;
/// Units summed at once; enough to keep the multipliers busy, and few enough for the registers.
const BLOCK: usize = 16;

/// A network in fixed point.
pub struct Network {
    first: Layer,
    /// What each fact of the outlook adds to the first layer's biases.
    outlook: Vec<i32>,
    second: Layer,
    last: Layer,
}

struct Layer {
    /// For each group of inputs that shares a word, a word for each unit that holds its weights.
    words: Vec<i32>,
    biases: Vec<i32>,
}

impl Layer {
    fn first(weights: &[f32], biases: &[f32]) -> Self {
        Self::new(weights, biases, u8::BITS, UNIT_BITS, UNIT_BITS)
    }

    fn later(weights: &[f32], biases: &[f32]) -> Self {
        Self::new(
            weights,
            biases,
            u16::BITS,
            WEIGHT_BITS,
            WEIGHT_BITS + UNIT_BITS,
        )
    }

    fn new(weights: &[f32], biases: &[f32], width: u32, weight_bits: u32, sum_bits: u32) -> Self {
        let (units, most) = (biases.len(), (1 << (width - 1)) - 1);
        let append = |word: i32, &weight: &f32| {
            word << width | fixed(weight, weight_bits).clamp(-most, most) & ((1 << width) - 1)
        };
        let words = weights
            .chunks((u32::BITS / width) as usize * units)
            .flat_map(|rows| {
                (0..units).map(move |unit| rows[unit..].iter().step_by(units).rev().fold(0, append))
            });
        Self {
            words: words.collect(),
            biases: biases.iter().map(|&bias| fixed(bias, sum_bits)).collect(),
        }
    }
}

fn fixed(number: f32, bits: u32) -> i32 {
    (number * (1 << bits) as f32).round() as i32
}

impl Network {
    /// Rounds a network whose output is in lines. Weights are cut to ±1 in the first layer and ±8 in the others.
    pub fn new(parameters: &[f32; PARAMETERS]) -> Self {
        let mut rest = &parameters[..];
        let mut take = |count| rest.split_off(..count).expect("the sizes add up");
        let (weights, outlook) = (take(INPUTS * FIRST), take(OUTLOOK * FIRST));
        Self {
            outlook: outlook.iter().map(|&w| fixed(w, UNIT_BITS)).collect(),
            first: Layer::first(weights, take(FIRST)),
            second: Layer::later(take(FIRST * SECOND), take(SECOND)),
            last: Layer::later(take(SECOND), take(1)),
        }
    }

    /// Reads little-endian parameters; `None` if there are too few or too many.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let parameter = |i| f32::from_le_bytes(bytes.as_chunks().0[i]);
        (bytes.len() == 4 * PARAMETERS).then(|| Self::new(&std::array::from_fn(parameter)))
    }

    /// The network that searches use unless they are given another.
    pub fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("network.bin"));
            Arc::new(network.expect("the file was trained for these inputs"))
        });
        TRAINED.clone()
    }

    /// The first layer's biases under an outlook, which all positions of one ply share.
    pub(crate) fn biases(&self, outlook: u64) -> [i32; FIRST] {
        let mut biases: [i32; FIRST] = std::array::from_fn(|unit| self.first.biases[unit]);
        for fact in bits(outlook) {
            for (bias, &weight) in biases.iter_mut().zip(&self.outlook[fact * FIRST..]) {
                *bias = bias.wrapping_add(weight);
            }
        }
        biases
    }

    /// The correction, in the fixed point of a score.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, biases: &[i32; FIRST], inputs: &Inputs<V>) -> V {
        let mut second = splat::<V, SECOND>(&self.second.biases);
        let rows = &self.first.words.as_chunks::<FIRST>().0[..INPUTS / 4];
        let mut later_rows = self.second.words.as_chunks::<SECOND>().0.iter();
        for block in (0..FIRST).step_by(BLOCK) {
            let mut sums = splat::<V, BLOCK>(&biases[block..]);
            for (&four, row) in inputs.iter().zip(rows) {
                for (sum, &weights) in sums.iter_mut().zip(&row[block..][..BLOCK]) {
                    *sum = sum.add_byte_products(four, V::splat(weights));
                }
            }
            for (&[low, high], row) in sums.as_chunks().0.iter().zip(&mut later_rows) {
                let pair = rectified(low, high);
                for (sum, &weights) in second.iter_mut().zip(row) {
                    *sum = sum.add_products(pair, V::splat(weights));
                }
            }
        }
        let mut sum = V::splat(self.last.biases[0]);
        for (&[low, high], &weights) in second.as_chunks().0.iter().zip(&self.last.words) {
            let pair = rectified(low.halved(WEIGHT_BITS), high.halved(WEIGHT_BITS));
            sum = sum.add_products(pair, V::splat(weights));
        }
        sum.halved(WEIGHT_BITS + UNIT_BITS - LINE.ilog2())
    }
}

#[inline(always)]
fn splat<V: Vector, const N: usize>(numbers: &[i32]) -> [V; N] {
    let mut vectors = [V::none(); N];
    for (vector, &number) in vectors.iter_mut().zip(&numbers[..N]) {
        *vector = V::splat(number);
    }
    vectors
}

/// Two units' outputs in one word.
#[inline(always)]
fn rectified<V: Vector>(low: V, high: V) -> V {
    let most = i16::MAX.into();
    low.over(0).at_most(most) | high.over(0).at_most(most).up(16)
}
