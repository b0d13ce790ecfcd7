//! What the wide network reads besides the narrow one's inputs.

use super::{
    counts::Counts,
    inputs::Sheet,
    rival,
    shape::{Stack, WALL},
};
use crate::{
    WIDTH,
    lanes::Vector,
    search::{state::State, weights::Term},
};

/// The rows whose cells it sees, and how many of them lie under the stack's mean height.
const ROWS: u32 = 7;
const UNDER_MEAN: i32 = 4;

/// The cells around the surface, and its wider shapes.
#[inline(always)]
pub(super) fn surface<V: Vector>(stack: &Stack<V>, sheet: &mut Sheet<V>) {
    let mut total = V::none();
    for height in stack.heights {
        total = total + height;
    }
    let tenth = (total * V::splat(205)).down(11);
    let floor = tenth.over(UNDER_MEAN);
    for &column in &stack.filled[WALL..][..WIDTH] {
        let cells = column.down_by(floor);
        for row in 0..ROWS {
            sheet.put([cells.bits(row, 1)]);
        }
    }
    let (mut flats, mut ledges) = (V::none(), V::none());
    for x in 3..WIDTH {
        let [a, b, c, d] = [3, 2, 1, 0].map(|back| x - back);
        let heights = &stack.heights;
        let is_level = heights[b].equals(heights[c]);
        flats = flats | is_level & heights[a].equals(heights[b]) & heights[c].equals(heights[d]);
        ledges = ledges | is_level & (heights[a].min(heights[d]) - heights[b]).over(1);
    }
    sheet.put([
        floor.at_most(12),
        floor.flag(),
        flats.flag(),
        ledges.at_most(4),
    ]);
}

/// The lowest perfect clear, which has so many `rows`, and what parity says of it.
#[inline(always)]
pub(super) fn perfect_clear<V: Vector>(
    stack: &Stack<V>,
    counts: &Counts<V>,
    rows: V,
    nearness: V,
    sheet: &mut Sheet<V>,
) {
    for step in 2..10 {
        sheet.put([nearness.is(step).flag()]);
    }
    let mut even = V::none();
    for x in (WALL..WALL + WIDTH).step_by(2) {
        even = even + stack.filled[x].count();
    }
    let cells = counts[Term::Cells];
    let odd = cells - even;
    let lead = (even.max(odd) - even.min(odd)).down(1);
    sheet.put([
        lead.at_most(4),
        nearness.flag() & lead,
        cells.bits(0, 1),
        (rows - counts[Term::Height]) & nearness.flag(),
        (V::splat(5) - rows).over(0).flag(),
        (V::splat(7) - rows).over(0).flag(),
    ]);
}

/// How near each player is to topping out.
#[inline(always)]
pub(super) fn danger<V: Vector>(
    state: &State<V>,
    counts: &Counts<V>,
    stack: &Stack<V>,
    sheet: &mut Sheet<V>,
) {
    let mut holes = V::none();
    for x in WALL..WALL + WIDTH {
        holes = holes | !(stack.filled[x] | stack.sky[x]);
    }
    // The holes that no T-slot accounts for.
    let faults = holes & !stack.slot_rows;
    let under_faults = faults.up_to_highest().count();
    let (own, rivals) = (
        counts[Term::Height] + counts[Term::Waiting],
        rival::rows(state.rival_level),
    );
    sheet.put([
        faults.flag(),
        faults.count().at_most(12),
        (faults & !stack.lacking[0]).count().at_most(6),
        (counts[Term::Height] - under_faults).at_most(12),
        own.over(14).at_most(10),
        counts[Term::Waiting].flag(),
        rivals.at_most(24),
        rivals.over(12).at_most(8),
    ]);
}
