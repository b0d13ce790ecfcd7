//! The pieces that are left to place, in one word.

use crate::Piece;

/// The most pieces that fit.
pub(super) const MOST_PIECES: usize = 21;
const BITS: u32 = 3;
const ONE: u64 = (1 << BITS) - 1;

/// Three bits a piece, the first lowest, counted from 1. With hold, either of the first two can be
/// placed, and the other is then the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pieces(u64);

impl Pieces {
    /// The start of a queue: all that can matter to `placed` placements.
    pub(super) fn new(queue: &[Piece], placed: u32) -> Option<Self> {
        let queue = &queue[..queue.len().min(placed as usize + 1).min(MOST_PIECES)];
        let pack = |packed, &piece: &Piece| packed << BITS | (piece as u64 + 1);
        (queue.len() >= placed as usize).then(|| Self(queue.iter().rfold(0, pack)).sorted())
    }

    /// Each piece that can be placed now, with those that it leaves.
    pub(super) fn choices(self) -> impl Iterator<Item = (Piece, Self)> {
        let (first, second) = (self.0 & ONE, self.0 >> BITS & ONE);
        let rest = self.0 >> (2 * BITS) << BITS;
        let both = [(first, second), (second, first)].into_iter();
        both.take(if first == second { 1 } else { 2 })
            .filter(|&(placed, _)| placed != 0)
            .map(move |(placed, kept)| (piece(placed), Self(rest | kept).sorted()))
    }

    /// The order of the first two makes no difference, so only one order is ever remembered.
    fn sorted(self) -> Self {
        let (first, second) = (self.0 & ONE, self.0 >> BITS & ONE);
        let rest = self.0 >> (2 * BITS) << (2 * BITS);
        Self(rest | first.min(second) << BITS | first.max(second))
    }

    /// Whether `placed` of them could make up for an [imbalance](super::gap::Gap::imbalance).
    /// An L or a J always moves it by one, a T by one or none, and an I by two or none.
    pub(super) fn can_balance(self, imbalance: u32, placed: u32) -> bool {
        const LOWEST: u64 = (u64::MAX >> 1) / ONE;
        let count = |piece: Piece| {
            let differs = self.0 ^ (LOWEST * (piece as u64 + 1));
            (!(differs | differs >> 1 | differs >> 2) & LOWEST).count_ones()
        };
        let (hooks, tees) = (count(Piece::L) + count(Piece::J), count(Piece::T));
        let has_spare = self.0 >> (BITS * placed) != 0;
        let is_free = tees > 0 || hooks > 0 && has_spare;
        imbalance <= hooks + tees + 2 * count(Piece::I) && (is_free || imbalance % 2 == hooks % 2)
    }
}

fn piece(number: u64) -> Piece {
    Piece::ALL[number as usize - 1]
}
