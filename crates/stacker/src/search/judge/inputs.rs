//! Sixteen positions as the network reads them. Any change here needs a new network.

use super::{
    counts::Counts,
    detail, digging,
    shape::{Stack, WALL},
    size::Size,
};
use crate::{
    Piece, WIDTH,
    lanes::Vector,
    search::{
        Goal,
        state::State,
        weights::{FIRST_OF_POSITION, Term},
    },
};

/// Numbers that describe a position, each from 0 to 127.
pub const INPUTS: usize = 160;
/// The wide network reads those, and more after them.
pub(super) const WIDE_INPUTS: usize = 256;

/// The first words hold the terms, which may be large. Each run of so many words after them has to
/// suit [`Vector::add_small_products`].
pub(super) const LARGE_WORDS: usize = 6;
pub(super) const SMALL_WORDS: usize = 17;

/// The inputs, four to a word, the first in the lowest byte.
pub(super) type Inputs<V> = [V; WIDE_INPUTS / 4];

/// The inputs, as far as they are written.
pub(super) struct Sheet<'a, V> {
    inputs: &'a mut Inputs<V>,
    next: usize,
}

impl<V: Vector> Sheet<'_, V> {
    #[inline(always)]
    pub(super) fn put<const N: usize>(&mut self, inputs: [V; N]) {
        for input in inputs {
            let word = &mut self.inputs[self.next / 4];
            *word = word.down(8) | input.up(24);
            self.next += 1;
        }
    }
}

#[inline(always)]
pub(super) fn describe<V: Vector>(
    state: &State<V>,
    counts: &Counts<V>,
    stack: &Stack<V>,
    goal: Goal,
    size: Size,
    inputs: &mut Inputs<V>,
) {
    let mut sheet = Sheet { inputs, next: 0 };
    for term in FIRST_OF_POSITION..Term::Learned as usize {
        // A wide range would need finer weights than a byte holds.
        let coarse = term == Term::Cells as usize || term == Term::Transitions as usize;
        sheet.put([counts.0[term]
            .down(2 * u32::from(coarse))
            .over(0)
            .at_most(127)]);
    }
    for piece in Piece::ALL {
        sheet.put([state.reserve.is(piece as i32).flag()]);
    }
    if let Goal::Dig { .. } = goal {
        digging::describe(stack, state.goal_left, &mut sheet);
        steps(&stack.heights, &mut sheet);
        digging::detail(stack, state.goal_left, &mut sheet);
    } else {
        sheet.put([counts[Term::Combo].flag(), counts[Term::Holes].flag()]);
        let sealed = columns(stack, &mut sheet);
        steps(&stack.heights, &mut sheet);
        slots(stack, &mut sheet);
        let (rows, nearness) = perfect_clear(stack, counts, sealed, &mut sheet);
        assert_eq!(sheet.next, INPUTS);
        if size == Size::Narrow {
            return;
        }
        detail::surface(stack, &mut sheet);
        detail::perfect_clear(stack, counts, rows, nearness, &mut sheet);
        detail::danger(state, counts, stack, &mut sheet);
    }
    assert_eq!(sheet.next, WIDE_INPUTS);
}

/// Each column's height and holes. Returns the rows with a sealed hole: one that no tuck reaches.
#[inline(always)]
fn columns<V: Vector>(stack: &Stack<V>, sheet: &mut Sheet<V>) -> V {
    let Stack { filled, sky, .. } = stack;
    let (mut sealed, mut rows, mut lowest) = ([V::none(); WIDTH], V::none(), stack.heights[0]);
    for (i, x) in (WALL..WALL + WIDTH).enumerate() {
        let beside = sky[x - 1] & sky[x - 2] | sky[x + 1] & sky[x + 2];
        sealed[i] = !(filled[x] | sky[x] | beside);
        rows = rows | sealed[i];
        lowest = lowest.min(stack.heights[i]);
    }
    let top_row = rows & !rows.up_to_highest().down(1);
    let (mut top_cover, mut shaft) = (V::none(), V::none());
    for (i, x) in (WALL..WALL + WIDTH).enumerate() {
        let on_top = !(sealed[i] & top_row).is(0);
        let cover = !sealed[i].is(0) & (filled[x] & !sealed[i].up_to_highest()).count();
        let height = stack.heights[i] - lowest;
        top_cover = top_cover.max(on_top & cover);
        shaft = shaft | on_top & filled[x];
        sheet.put([
            height.at_most(10),
            height.is(0).flag(),
            (!(filled[x] | sky[x] | sealed[i])).count().at_most(2),
            sealed[i].count().at_most(4),
            cover.at_most(8),
            on_top.flag(),
        ]);
    }
    let under_top = rows.up_to_highest();
    let shaft_depth = under_top.count() - (shaft & under_top).up_to_highest().count();
    let [one, two, three] = stack.lacking;
    sheet.put([
        lowest,
        rows.count(),
        top_cover.at_most(6),
        shaft_depth.at_most(4),
        one.down_by(lowest).count(),
        two.down_by(lowest).count(),
        three.down_by(lowest).count(),
    ]);
    rows
}

/// Each step between columns, and how often each shape that a piece can rest on occurs.
#[inline(always)]
fn steps<V: Vector>(heights: &[V; WIDTH], sheet: &mut Sheet<V>) {
    const STEPS: [i32; 5] = [0, 1, -1, 2, -2];
    const PAIRS: [(i32, i32); 6] = [(0, 0), (0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1)];
    let (mut steps, mut pairs) = ([V::none(); STEPS.len()], [V::none(); PAIRS.len()]);
    let mut before = V::splat(i32::MAX);
    for x in 1..WIDTH {
        let rise = heights[x] - heights[x - 1];
        let fall = V::none() - rise;
        sheet.put([
            rise.over(0).at_most(1),
            fall.over(0).at_most(1),
            rise.over(1).at_most(2),
            fall.over(1).at_most(2),
        ]);
        // True is −1, so subtracting counts.
        for (count, step) in steps.iter_mut().zip(STEPS) {
            *count = *count - rise.is(step);
        }
        for (count, (first, second)) in pairs.iter_mut().zip(PAIRS) {
            *count = *count - (before.is(first) & rise.is(second));
        }
        before = rise;
    }
    for count in steps {
        sheet.put([count.at_most(2)]);
    }
    for count in pairs {
        sheet.put([count.at_most(1)]);
    }
}

/// T-slots that are partly built. Each word has a bit for the row of the T's centre.
#[inline(always)]
fn slots<V: Vector>(stack: &Stack<V>, sheet: &mut Sheet<V>) {
    let Stack {
        filled,
        sky,
        lacking: [one, two, three],
        ..
    } = stack;
    let [mut notches, mut walled, mut lopsided, mut shafts, mut hooks] = [V::none(); 5];
    for x in WALL..WALL + WIDTH {
        let (left, right) = (filled[x - 1], filled[x + 1]);
        let notch = (left & sky[x] & right).up(1) & sky[x - 1] & sky[x + 1];
        notches = notches | notch;
        walled = walled | notch & filled[x - 2] & filled[x + 2];
        // Roofed on one side, with the floor of the other still to fill.
        lopsided = lopsided
            | sky[x].up(1) & !left & left.up(1) & left.down(1) & sky[x + 1].up(1)
            | sky[x].up(1) & !right & right.up(1) & right.down(1) & sky[x - 1].up(1);
        // A shaft with a pocket in one side, for an upright T.
        let pocket = !left & left.down(1) & right.down(1) & right.up(1)
            | !right & right.down(1) & left.down(1) & left.up(1);
        shafts = shafts | pocket & sky[x].up(1);
        let shaft = !(filled[x].up(1) | filled[x] | filled[x].down(1)) & !V::splat(1);
        hooks = hooks | pocket & shaft;
    }
    let (under, over) = (one.up(1), one.down(1));
    sheet.put([
        notches.flag(),
        walled.flag(),
        (notches & under & *three).flag(),
        lopsided.flag(),
        (lopsided & two.up(1)).flag(),
        shafts.flag(),
        (hooks & under & *two).flag(),
        (hooks & under & *two & over).flag(),
        (hooks & two.up(1) & *two).flag(),
    ]);
}

/// How near the lowest perfect clear is that the count of cells allows. Returns its rows,
/// and ten less the pieces that it takes.
#[inline(always)]
fn perfect_clear<V: Vector>(
    stack: &Stack<V>,
    counts: &Counts<V>,
    sealed: V,
    sheet: &mut Sheet<V>,
) -> (V, V) {
    let (cells, highest) = (counts[Term::Cells], counts[Term::Height]);
    let rows = highest + (highest ^ cells.down(1)).bits(0, 1);
    let (mut empty, mut misfit) = (V::none(), cells.bits(0, 1));
    for x in WALL..WALL + WIDTH {
        let gaps = rows - stack.filled[x].count();
        empty = empty + gaps;
        // A full column walls off a room, which whole pieces must fill.
        misfit = misfit | gaps.is(0) & empty.bits(0, 2);
    }
    let nearness = misfit.is(0) & (V::splat(10) - empty.down(2)).over(0);
    let open = sealed.is(0) & nearness;
    sheet.put([nearness.flag(), nearness.over(4), open, open.over(6)]);
    (rows, nearness)
}
