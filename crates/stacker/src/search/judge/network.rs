//! A small network that corrects the weighted terms' view of a position.
//!
//! It runs in integers, so that every machine gets the same score. The `train` example makes it.

use std::sync::{Arc, LazyLock};

use super::{
    inputs::{Inputs, LARGE_WORDS, SMALL_WORDS},
    outlook::OUTLOOK,
    size::{PARAMETERS, Size},
};
use crate::{
    Spins,
    lanes::{Vector, bits},
    search::{Goal, Request, Variant, weights::LINE},
};

/// Bits after the point in a first-layer weight, which is a byte, and in a hidden unit's output.
pub const UNIT_BITS: u32 = 7;
/// Bits after the point in a later layer's weight, which is two bytes.
const WEIGHT_BITS: u32 = 12;
/// Units whose weights lie together. No processor sums more at once.
const BLOCK: usize = 16;

/// The first layer's biases, of which a narrow network uses a part.
pub(in crate::search) type Biases = [i32; Size::Wide.first()];

/// A network in fixed point.
pub struct Network {
    pub(in crate::search) size: Size,
    first: Layer,
    /// What each fact of the outlook adds to the first layer's biases.
    outlook: Vec<i32>,
    second: Layer,
    last: Layer,
}

struct Layer {
    /// For each block of units, a row for each group of inputs that shares a word. A row has a word
    /// for each unit, which holds its weights.
    blocks: Vec<Vec<[i32; BLOCK]>>,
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
        let word = |group: &[f32], unit: usize| {
            let weights = group.iter().skip(unit).step_by(units);
            weights.rev().fold(0, append)
        };
        let block = |start: usize| {
            let groups = weights.chunks((u32::BITS / width) as usize * units);
            let row = |group| std::array::from_fn(|unit| word(group, start + unit));
            groups.map(row).collect()
        };
        Self {
            blocks: (0..units).step_by(BLOCK).map(block).collect(),
            biases: biases.iter().map(|&bias| fixed(bias, sum_bits)).collect(),
        }
    }
}

fn fixed(number: f32, bits: u32) -> i32 {
    (number * (1 << bits) as f32).round() as i32
}

/// A network that is compiled in, and read when it is first used.
macro_rules! built_in {
    ($file:literal) => {{
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!($file));
            Arc::new(network.expect("the file was trained for these inputs"))
        });
        NETWORK.clone()
    }};
}

impl Network {
    /// Rounds a narrow network whose output is in lines. Weights are cut to ±1 in the first layer and ±8 in the others.
    pub fn new(parameters: &[f32; PARAMETERS]) -> Self {
        Self::of_size(Size::Narrow, parameters)
    }

    /// Reads the little-endian parameters of either size; `None` if there are too few or too many.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut sizes = [Size::Narrow, Size::Wide].into_iter();
        let size = sizes.find(|size| bytes.len() == 4 * size.parameters())?;
        let parameters = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        Some(Self::of_size(size, &parameters.collect::<Vec<_>>()))
    }

    fn of_size(size: Size, mut parameters: &[f32]) -> Self {
        let (first, second) = (size.first(), size.second());
        let mut take = |count| parameters.split_off(..count).expect("the sizes add up");
        let (weights, outlook) = (take(size.inputs() * first), take(OUTLOOK * first));
        Self {
            size,
            outlook: outlook.iter().map(|&w| fixed(w, UNIT_BITS)).collect(),
            first: Layer::first(weights, take(first)),
            second: Layer::later(take(first * second), take(second)),
            last: Layer::later(take(second), take(1)),
        }
    }

    /// The narrow network, which searches use except in a dig or a long duel.
    pub fn trained() -> Arc<Self> {
        built_in!("narrow.bin")
    }

    pub(in crate::search) fn for_request(request: &Request, variant: &Variant) -> Arc<Self> {
        match request.goal {
            Goal::Dig { .. } => built_in!("digging.bin"),
            _ if !(request.is_long() && request.is_duel()) => Self::trained(),
            _ if variant.pieces.spins == Spins::Stuck => built_in!("spinning.bin"),
            _ => built_in!("duel.bin"),
        }
    }

    /// The first layer's biases under an outlook, which all positions of one ply share.
    pub(in crate::search) fn biases(&self, outlook: u64) -> Biases {
        let (mut biases, units) = ([0; _], self.size.first());
        biases[..units].copy_from_slice(&self.first.biases);
        for fact in bits(outlook) {
            for (bias, &weight) in biases
                .iter_mut()
                .zip(&self.outlook[fact * units..][..units])
            {
                *bias = weight.wrapping_add(*bias);
            }
        }
        biases
    }

    /// The correction, in the fixed point of a score.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, biases: &Biases, inputs: &Inputs<V>) -> V {
        let mut pairs = [V::none(); Size::Wide.first() / 2];
        for (block, rows) in self.first.blocks.iter().enumerate() {
            let mut sums = splat::<V>(&biases[block * BLOCK..]);
            for start in (0..BLOCK).step_by(V::SUMS) {
                let sums = &mut sums[start..][..V::SUMS];
                for (&four, row) in inputs.iter().zip(&rows[..LARGE_WORDS]) {
                    for (sum, &weights) in sums.iter_mut().zip(&row[start..]) {
                        *sum = sum.add_byte_products(four, V::splat(weights));
                    }
                }
                let runs = inputs[LARGE_WORDS..].chunks(SMALL_WORDS);
                for (inputs, rows) in runs.zip(rows[LARGE_WORDS..].chunks(SMALL_WORDS)) {
                    let mut parts = [V::none(); BLOCK];
                    for (&four, row) in inputs.iter().zip(rows) {
                        for (part, &weights) in parts.iter_mut().zip(&row[start..][..V::SUMS]) {
                            *part = part.add_small_products(four, V::splat(weights));
                        }
                    }
                    for (sum, part) in sums.iter_mut().zip(&parts) {
                        *sum = *sum + part.widened();
                    }
                }
            }
            let outputs = &mut pairs[block * BLOCK / 2..][..BLOCK / 2];
            for (pair, &[low, high]) in outputs.iter_mut().zip(sums.as_chunks().0) {
                *pair = rectified(low, high);
            }
        }
        let mut output = V::splat(self.last.biases[0]);
        for (block, rows) in self.second.blocks.iter().enumerate() {
            let mut sums = splat::<V>(&self.second.biases[block * BLOCK..]);
            for start in (0..BLOCK).step_by(V::SUMS) {
                let sums = &mut sums[start..][..V::SUMS];
                for (&pair, row) in pairs.iter().zip(rows) {
                    for (sum, &weights) in sums.iter_mut().zip(&row[start..]) {
                        *sum = sum.add_products(pair, V::splat(weights));
                    }
                }
            }
            let rows = &self.last.blocks[0][block * BLOCK / 2..][..BLOCK / 2];
            for (&[low, high], row) in sums.as_chunks().0.iter().zip(rows) {
                let pair = rectified(low.halved(WEIGHT_BITS), high.halved(WEIGHT_BITS));
                output = output.add_products(pair, V::splat(row[0]));
            }
        }
        output.halved(WEIGHT_BITS + UNIT_BITS - LINE.ilog2())
    }
}

#[inline(always)]
fn splat<V: Vector>(numbers: &[i32]) -> [V; BLOCK] {
    let mut vectors = [V::none(); BLOCK];
    for (vector, &number) in vectors.iter_mut().zip(&numbers[..BLOCK]) {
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
