//! A small network that corrects the weighted terms' view of a position.
//!
//! It is all integers, so that every machine gets the same score. The `train` example makes it.

use std::sync::LazyLock;

use super::{Counts, shape::Profile};
use crate::{
    Bag, Piece, WIDTH,
    lanes::{Lanes, Vector},
    search::weights::{FIRST_OF_POSITION, LINE, Term},
};

/// Numbers that describe a position: the terms, four for each column and each step between two,
/// the held piece and the bag, and five more.
pub(crate) const INPUTS: usize = Term::Learned as usize - FIRST_OF_POSITION
    + 4 * WIDTH
    + 4 * (WIDTH - 1)
    + 2 * Piece::ALL.len()
    + 6;
/// Units in the first hidden layer.
pub(crate) const FIRST: usize = 48;
/// Units in the second.
pub(crate) const SECOND: usize = 16;
/// Bits after the point in a weight.
pub(crate) const WEIGHT_BITS: u32 = 12;
/// Bits after the point in a hidden unit's output.
pub(crate) const UNIT_BITS: u32 = 8;
/// Units summed at once; as many as fit in registers.
const BLOCK: usize = 8;

/// For each layer: a bias for each unit, then for each pair of inputs a word for each unit that
/// holds its two 16-bit weights.
pub(crate) struct Network(pub(crate) [i32; WORDS]);

const fn words(inputs: usize, units: usize) -> usize {
    (1 + inputs / 2) * units
}

const WORDS: usize = words(INPUTS, FIRST) + words(FIRST, SECOND) + words(SECOND, 1);

impl Network {
    pub(crate) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            let bytes: &[u8; 4 * WORDS] = include_bytes!("network.bin");
            Network(std::array::from_fn(|i| {
                i32::from_le_bytes(bytes.as_chunks().0[i])
            }))
        });
        &TRAINED
    }

    /// The correction, in the fixed point of a score.
    #[inline(always)]
    pub(crate) fn evaluate<V: Vector>(&self, inputs: &[Lanes; INPUTS]) -> V {
        let (first, rest) = self.0.split_at(words(INPUTS, FIRST));
        let (second, last) = rest.split_at(words(FIRST, SECOND));
        let mut pairs = [V::none(); INPUTS / 2];
        for (pair, [low, high]) in pairs.iter_mut().zip(inputs.as_chunks().0) {
            *pair = V::load(low).bits(0, 16) | V::load(high).up(16);
        }
        let mut hidden = [V::none(); FIRST / 2];
        layer(first, &pairs, WEIGHT_BITS - UNIT_BITS, &mut hidden);
        let mut deeper = [V::none(); SECOND / 2];
        layer(second, &hidden, WEIGHT_BITS, &mut deeper);
        let mut sum = V::splat(last[0]);
        for (&pair, &weights) in deeper.iter().zip(&last[1..]) {
            sum = sum.add_products(pair, V::splat(weights));
        }
        sum.halved(WEIGHT_BITS + UNIT_BITS - LINE.ilog2())
    }
}

/// Rectified units, packed in pairs like their inputs.
#[inline(always)]
fn layer<V: Vector>(words: &[i32], inputs: &[V], shift: u32, outputs: &mut [V]) {
    let blocks = 2 * outputs.len() / BLOCK;
    let words = words.as_chunks::<BLOCK>().0;
    for (block, outputs) in outputs
        .as_chunks_mut::<{ BLOCK / 2 }>()
        .0
        .iter_mut()
        .enumerate()
    {
        let mut sums = [V::none(); BLOCK];
        for (sum, &bias) in sums.iter_mut().zip(&words[block]) {
            *sum = V::splat(bias);
        }
        for (i, &pair) in inputs.iter().enumerate() {
            for (sum, &weights) in sums.iter_mut().zip(&words[(1 + i) * blocks + block]) {
                *sum = sum.add_products(pair, V::splat(weights));
            }
        }
        for sum in &mut sums {
            *sum = sum.halved(shift).over(0).at_most(i16::MAX.into());
        }
        for (output, &[low, high]) in outputs.iter_mut().zip(sums.as_chunks().0) {
            *output = low | high.up(16);
        }
    }
}

/// Writes a position as the network reads it.
#[inline(always)]
pub(super) fn describe<V: Vector>(
    counts: &Counts<V>,
    profile: &Profile<V>,
    reserve: V,
    bag: Bag,
    threatened: bool,
    inputs: &mut [Lanes; INPUTS],
) {
    let mut next = 0;
    macro_rules! put {
        ($($input:expr),*) => {$(
            inputs[next] = $input.store();
            next += 1;
        )*};
    }
    for &count in &counts.0[FIRST_OF_POSITION..Term::Learned as usize] {
        put!(count);
    }
    let mut lowest = counts[Term::Height];
    for height in profile.heights {
        lowest = lowest.min(height);
    }
    for x in 0..WIDTH {
        put!(
            (profile.heights[x] - lowest).at_most(10),
            profile.holes[x].at_most(4),
            profile.cover[x].at_most(8),
            profile.has_top_hole[x]
        );
    }
    for x in 1..WIDTH {
        let rise = profile.heights[x] - profile.heights[x - 1];
        let fall = V::none() - rise;
        put!(
            rise.over(0).at_most(1),
            fall.over(0).at_most(1),
            rise.over(1).at_most(2),
            fall.over(1).at_most(2)
        );
    }
    for piece in Piece::ALL {
        put!(
            reserve.is(piece as i32).flag(),
            V::splat(bag.contains(piece).into())
        );
    }
    // A perfect clear needs an even count of cells, and the next bit says in how many rows.
    let cells = counts[Term::Cells];
    let low_and_even = (V::splat(5) - counts[Term::Height]).over(0).flag() & !cells;
    put!(
        lowest,
        low_and_even,
        low_and_even & cells.down(1),
        counts[Term::Combo].flag(),
        counts[Term::Holes].flag(),
        V::splat(threatened.into())
    );
    debug_assert_eq!(next, INPUTS);
}

const _: () = assert!(INPUTS.is_multiple_of(2));
