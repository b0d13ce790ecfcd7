//! A small network that corrects the weighted terms' view of a position.
//!
//! It runs in integers, so that every machine gets the same score. The `train` example makes it.

use std::sync::{Arc, LazyLock};

use super::{
    inputs::{INPUTS, Inputs, LARGE_WORDS, SMALL_WORDS},
    outlook::OUTLOOK,
};
use crate::{
    lanes::{Vector, bits},
    search::{Goal, weights::LINE},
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

    /// The network that searches use for any goal but a dig, unless they are given another.
    pub fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::built_in(include_bytes!("network.bin")));
        TRAINED.clone()
    }

    /// The network that searches use for a goal.
    pub fn for_goal(goal: Goal) -> Arc<Self> {
        static DIGGING: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::built_in(include_bytes!("digging.bin")));
        match goal {
            Goal::Dig { .. } => DIGGING.clone(),
            _ => Self::trained(),
        }
    }

    fn built_in(bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self::from_bytes(bytes).expect("the file was trained for these inputs"))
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
        let rows = &self.first.words.as_chunks::<FIRST>().0[..INPUTS / 4];
        let mut first = splat::<V, FIRST>(biases);
        for block in (0..FIRST).step_by(V::SUMS) {
            let sums = &mut first[block..][..V::SUMS];
            for (&four, row) in inputs.iter().zip(rows).take(LARGE_WORDS) {
                for (sum, &weights) in sums.iter_mut().zip(&row[block..]) {
                    *sum = sum.add_byte_products(four, V::splat(weights));
                }
            }
            for start in (LARGE_WORDS..INPUTS / 4).step_by(SMALL_WORDS) {
                let mut parts = [V::none(); SECOND];
                for (&four, row) in inputs[start..][..SMALL_WORDS].iter().zip(&rows[start..]) {
                    for (part, &weights) in parts.iter_mut().zip(&row[block..][..V::SUMS]) {
                        *part = part.add_small_products(four, V::splat(weights));
                    }
                }
                for (sum, part) in sums.iter_mut().zip(&parts) {
                    *sum = *sum + part.widened();
                }
            }
        }
        let mut pairs = [V::none(); FIRST / 2];
        for (pair, &[low, high]) in pairs.iter_mut().zip(first.as_chunks().0) {
            *pair = rectified(low, high);
        }
        let rows = &self.second.words.as_chunks::<SECOND>().0[..FIRST / 2];
        let mut second = splat::<V, SECOND>(&self.second.biases);
        for block in (0..SECOND).step_by(V::SUMS) {
            let sums = &mut second[block..][..V::SUMS];
            for (&pair, row) in pairs.iter().zip(rows) {
                for (sum, &weights) in sums.iter_mut().zip(&row[block..]) {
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
