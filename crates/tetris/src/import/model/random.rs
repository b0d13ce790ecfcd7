//! TETR.IO's random numbers, and the pieces that they deal.

use stacker::Piece::{self, I, J, L, O, S, T, Z};

const MODULUS: u64 = (1 << 31) - 1;

/// Park and Miller's minimal standard generator.
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(match seed % MODULUS {
            0 => MODULUS - 1,
            state => state,
        })
    }

    /// From 0 up to 1.
    pub(super) fn share(&mut self) -> f64 {
        self.0 = self.0 * 16_807 % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }
}

/// Bag after bag. With `opens_flat`, each S, Z and O at the start of the first goes to its end.
pub(in crate::import) fn bags(seed: u64, mut opens_flat: bool) -> impl Iterator<Item = Piece> {
    let mut random = Random::new(seed);
    let shuffled = move || {
        let mut bag = [Z, L, O, S, I, J, T];
        for last in (1..bag.len()).rev() {
            bag.swap(last, random.below(last + 1));
        }
        while opens_flat && matches!(bag[0], S | Z | O) {
            bag.rotate_left(1);
        }
        opens_flat = false;
        bag
    };
    std::iter::repeat_with(shuffled).flatten()
}
