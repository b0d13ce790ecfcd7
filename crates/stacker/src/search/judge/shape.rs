//! Measures the shape of sixteen stacks: heights, holes, wells and T-slots.

use super::counts::Counts;
use crate::{WIDTH, lanes::Vector, search::weights::Term};

/// Solid columns on each side of the field.
pub(super) const WALL: usize = 2;
const SPAN: usize = WIDTH + 2 * WALL;

/// A stack between its walls.
pub(super) struct Stack<V> {
    pub(super) heights: [V; WIDTH],
    pub(super) filled: [V; SPAN],
    /// Cells with nothing in or above them.
    pub(super) sky: [V; SPAN],
    /// The rows that lack exactly one cell, two and three.
    pub(super) lacking: [V; 3],
    /// The rows that a T would clear or open, spun into a slot that is ready.
    pub(super) slot_rows: V,
}

#[inline(always)]
pub(super) fn measure<V: Vector>(columns: &[V; WIDTH], counts: &mut Counts<V>) -> Stack<V> {
    let mut stack = Stack {
        heights: [V::none(); WIDTH],
        filled: [V::field(); SPAN],
        sky: [V::none(); SPAN],
        lacking: [V::none(); 3],
        slot_rows: V::none(),
    };
    // The rows with more than 0, 1, 2 and 3 gaps.
    let mut gaps = [V::none(); 4];
    for (x, &column) in columns.iter().enumerate() {
        stack.filled[x + WALL] = column;
        stack.sky[x + WALL] = !column.up_to_highest();
        stack.heights[x] = column.up_to_highest().count();
        gaps = [
            gaps[0] | !column,
            gaps[1] | gaps[0] & !column,
            gaps[2] | gaps[1] & !column,
            gaps[3] | gaps[2] & !column,
        ];
    }
    stack.lacking = [gaps[0] & !gaps[1], gaps[1] & !gaps[2], gaps[2] & !gaps[3]];

    surface(&stack, counts);
    texture(columns, counts);
    holes(&stack, counts);
    stack.slot_rows = slots(&stack, counts);
    stack
}

#[inline(always)]
fn surface<V: Vector>(stack: &Stack<V>, counts: &mut Counts<V>) {
    let heights = &stack.heights;
    let wall = V::splat(u32::BITS as i32);
    let (mut highest, mut lowest) = (V::none(), wall);
    let (mut bumps, mut wells, mut deepest) = (V::none(), V::none(), V::none());
    for (x, &height) in heights.iter().enumerate() {
        (highest, lowest) = (highest.max(height), lowest.min(height));
        let left = if x > 0 { heights[x - 1] } else { wall };
        let right = if x + 1 < WIDTH { heights[x + 1] } else { wall };
        if x > 0 {
            bumps = bumps + (left.max(height) - left.min(height)).at_most(4);
        }
        let well = (left.min(right) - height).over(1);
        (wells, deepest) = (wells + well, deepest.max(well));
    }
    counts[Term::Height] = highest;
    counts[Term::High] = highest.over(10);
    counts[Term::Danger] = heights[3]
        .max(heights[4])
        .max(heights[5])
        .max(heights[6])
        .over(14);
    counts[Term::Bumps] = bumps;
    counts[Term::ExtraWells] = wells - deepest;
    counts[Term::Well] = (!stack.lacking[0].down_by(lowest))
        .under_lowest()
        .count()
        .at_most(4);
}

#[inline(always)]
fn texture<V: Vector>(columns: &[V; WIDTH], counts: &mut Counts<V>) {
    let (mut cells, mut dark) = (V::none(), V::none());
    // Every row has two transitions, even an empty one, and those are not counted.
    let mut transitions = V::none() - columns[0].count() - columns[WIDTH - 1].count();
    for (x, &column) in columns.iter().enumerate() {
        cells = cells + column.count();
        dark = dark + (column & V::splat(0x1555_5555 << (x % 2))).count();
        if x > 0 {
            transitions = transitions + (column ^ columns[x - 1]).count();
        }
    }
    let light = cells - dark;
    counts[Term::Cells] = cells;
    counts[Term::Parity] = dark.max(light) - dark.min(light);
    counts[Term::Transitions] = transitions;
}

#[inline(always)]
fn holes<V: Vector>(stack: &Stack<V>, counts: &mut Counts<V>) {
    let (mut rows, mut in_line) = (V::none(), V::none());
    for x in WALL..WALL + WIDTH {
        let holes = !(stack.filled[x] | stack.sky[x]);
        rows = rows | holes;
        in_line = in_line | holes & holes.down(1);
    }
    let top_row = rows & !rows.up_to_highest().down(1);
    let (mut total, mut overhangs, mut cover, mut top_cover) =
        (V::none(), V::none(), V::none(), V::none());
    for x in WALL..WALL + WIDTH {
        let holes = !(stack.filled[x] | stack.sky[x]);
        let on_top = !(holes & top_row).is(0);
        let blocks = !holes.is(0) & (stack.filled[x] & !holes.up_to_highest()).count();
        total = total + holes.count();
        overhangs = overhangs + (holes & (stack.sky[x - 1] | stack.sky[x + 1])).count();
        cover = cover + blocks.at_most(6);
        top_cover = top_cover + (on_top & blocks);
    }
    counts[Term::Holes] = total;
    counts[Term::HoleRows] = rows.count();
    counts[Term::Overhangs] = overhangs;
    counts[Term::Cover] = cover;
    counts[Term::TopCover] = top_cover;
    counts[Term::CleanGarbage] = (in_line & stack.lacking[0] & stack.lacking[0].down(1)).count();
}

/// Returns the slots' rows. Each other word has a bit for the row of the T's centre.
#[inline(always)]
fn slots<V: Vector>(stack: &Stack<V>, counts: &mut Counts<V>) -> V {
    let Stack {
        filled,
        sky,
        lacking: [one, two, three],
        ..
    } = stack;
    let (mut notches, mut roofed, mut upright) = (V::none(), V::none(), V::none());
    for x in WALL..WALL + WIDTH {
        let (left, right) = (filled[x - 1], filled[x + 1]);
        let notch = (left & sky[x] & right).up(1) & !left & !right;
        notches = notches | notch;
        roofed = roofed | notch & (left.down(1) & sky[x + 1] | right.down(1) & sky[x - 1]);
        upright = upright
            | side_slot(left, filled[x], right, sky[x + 1] & sky[x + 2])
            | side_slot(right, filled[x], left, sky[x - 1] & sky[x - 2]);
    }
    let (under, over) = (one.up(1), one.down(1));
    counts[Term::Notch] = (notches & under).flag();
    counts[Term::Slot] = roofed.flag();
    counts[Term::SlotLines] = (roofed & (under | *three)).flag() + (roofed & under & *three).flag();
    counts[Term::SideSlotLines] = (upright & (under | *two | over)).flag()
        + (upright & (under & *two | over & (under | *two))).flag()
        + (upright & under & *two & over).flag();
    roofed | (roofed | upright).down(1) | upright | upright.up(1) | upright.up(2)
}

/// Where a T that lies flat under an overhang takes its last kick, two rows down into `column`,
/// and points at `front`. `way_in` is the open sky over `front` and the column beyond.
#[inline(always)]
fn side_slot<V: Vector>(back: V, column: V, front: V, way_in: V) -> V {
    let shaft = !(column.up(1) | column | column.down(1) | column.down(2)) & column.down(3);
    shaft & !V::splat(1) & !front & front.down(1) & way_in.down(2) & back.down(1) & back.up(1)
}
