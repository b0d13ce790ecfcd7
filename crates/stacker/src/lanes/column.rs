//! A column of bits, of one board or of many.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{WIDTH, field::FIELD};

/// The same column of one or more boards. Bit `y` of each is row `y`.
pub(crate) trait Column:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// No row.
    fn none() -> Self;
    /// Every row under the ceiling.
    fn field() -> Self;
    /// Every bit moved up by fewer than 32 rows.
    fn up(self, rows: u32) -> Self;
    /// Every bit moved down by fewer than 32 rows.
    fn down(self, rows: u32) -> Self;
    /// Whether any board has any bit set.
    fn any(self) -> bool;
    /// The rows under the lowest set bit; all of them if there is none.
    fn under_lowest(self) -> Self;
    /// The rows up to and including the highest set bit.
    fn up_to_highest(self) -> Self;

    /// Every bit moved up, or down if `rows` is negative.
    #[inline(always)]
    fn lifted(self, rows: i8) -> Self {
        if rows >= 0 {
            self.up(rows as u32)
        } else {
            self.down(-rows as u32)
        }
    }
}

impl Column for u64 {
    #[inline(always)]
    fn none() -> Self {
        0
    }
    #[inline(always)]
    fn field() -> Self {
        FIELD
    }
    #[inline(always)]
    fn up(self, rows: u32) -> Self {
        self << rows
    }
    #[inline(always)]
    fn down(self, rows: u32) -> Self {
        self >> rows
    }
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
    #[inline(always)]
    fn under_lowest(self) -> Self {
        !self & self.wrapping_sub(1)
    }
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        Self::MAX.unbounded_shr(self.leading_zeros())
    }
}

/// Removes every full row, and returns the rows that were full.
#[inline(always)]
pub(crate) fn clear_rows<C: Column>(columns: &mut [C; WIDTH]) -> C {
    let mut full = columns[0];
    for &column in &columns[1..] {
        full = full & column;
    }
    let mut left = full;
    while left.any() {
        let kept = left.under_lowest();
        for column in columns.iter_mut() {
            *column = *column & kept | column.down(1) & !kept;
        }
        left = left.down(1) & !kept;
    }
    full
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
