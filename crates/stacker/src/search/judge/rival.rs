//! How high the rival stands as a line of play goes on, and what an attack does to them there.
//!
//! Their level is their height once their waiting garbage has risen, in sixteenths of a row.

use crate::lanes::Vector;

const FRACTION_BITS: u32 = 4;
/// No level counts as more rows.
const HIGHEST: i32 = 30;
/// Left alone, they dig an eighth of the way down to this row with each piece.
const RESTING_ROW: i32 = 6;
/// Each row above this one that a line takes them to presses them, up to so many.
const EASY_ROWS: i32 = 11;
const MOST_PRESSING: i32 = 12;

pub(in crate::search) fn level(rows: u32) -> u32 {
    rows.min(HIGHEST as u32) << FRACTION_BITS
}

#[inline(always)]
pub(super) fn rows<V: Vector>(level: V) -> V {
    level.down(FRACTION_BITS)
}

/// Moves a level on by a piece that `sent` some lines, and returns the pressure of those.
#[inline(always)]
pub(super) fn press<V: Vector>(level: &mut V, sent: V) -> V {
    let midway = rows(*level + sent.up(FRACTION_BITS - 1));
    let raised = (*level + sent.up(FRACTION_BITS)).at_most(HIGHEST << FRACTION_BITS);
    *level = raised - (raised - V::splat(RESTING_ROW << FRACTION_BITS)).halved(3);
    sent * midway.over(EASY_ROWS).at_most(MOST_PRESSING)
}
