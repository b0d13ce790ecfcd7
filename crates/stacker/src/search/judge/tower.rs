//! The four-wide: a tower on each side of a well, cleared a row at a time in one long combo.
//!
//! Where long combos pay as the guideline's do, that sends more than spins and perfect clears. But it
//! sends nothing for thirty pieces and fills the field, so it is only for a player with no rival.

use std::ops::Range;

use crate::{
    Board, Clear, WIDTH,
    lanes::{LANES, Lanes, Vector},
    search::{Goal, Hold, Request, Weights, state::State, weights::LINE},
};

/// Pieces spawn over these columns, so the towers can reach the top of the field.
const WELL: Range<usize> = 3..7;
/// The rows that a combo usually clears. Each takes two and a half pieces to build and to clear.
const USUAL_ROWS: i32 = 19;
/// The least that a row has to send, which is 1.2 lines a piece.
const LEAST_PER_ROW: i32 = 3 * LINE;
/// No clear counts for more lines.
const MOST_LINES: u32 = 100;
/// With fewer pieces in sight, combos break too often.
const LEAST_PLIES: usize = 5;
/// A board with more holes in its towers, or more blocks in its well, is left to the network.
const MOST_HOLES: u32 = 4;
const MOST_IN_WELL: u32 = 12;

// What each fault costs.
/// An empty cell under a block, in a tower.
const HOLE: i32 = 8 * LINE;
/// A row of difference between two columns of a tower.
const BUMP: i32 = LINE * 3 / 20;
/// A row by which a column stands more than three above the rows that are ready.
const SPIRE: i32 = LINE / 5;
/// Blocks in the well that do not come to three, give or take whole pieces. Three leave the most
/// ways to clear a row with each piece.
const MISFIT: i32 = 6 * LINE;
/// A block in the well, a change between filled and empty along its rows, and a row of it past two.
const BLOCK: i32 = LINE * 3 / 10;
const RAGGED: i32 = LINE / 2;
const HEAP: i32 = LINE;

/// Values positions in place of the weighted terms and the network.
pub(super) struct Tower {
    /// The lines of a combo's first so many singles.
    totals: Lanes,
    /// Those of each single after that.
    later: i32,
    /// What a row sends in a usual combo.
    per_row: i32,
}

impl Tower {
    /// For a player who is alone. `None` unless a long search is free to play it, and it pays.
    pub(super) fn new(request: &Request) -> Option<Self> {
        let is_able = request.hold != Hold::Never
            && !request.rules.moveset.instant_gravity
            && request.plies().min(request.known_plies()) >= LEAST_PLIES;
        let has_no_style = request.goal == Goal::Versus && request.weights == Weights::default();
        if !(request.is_long() && is_able && has_no_style && suits(&request.board)) {
            return None;
        }
        let single = |combo| {
            let clear = Clear {
                lines: 1,
                combo,
                ..Clear::default()
            };
            request.rules.attack.lines(clear).min(MOST_LINES)
        };
        let total = |singles: usize| (0..singles as u32).map(single).sum();
        let per_row = total(USUAL_ROWS as usize) as i32 * LINE / USUAL_ROWS;
        (per_row >= LEAST_PER_ROW).then(|| Self {
            totals: Lanes(std::array::from_fn(total)),
            later: single(LANES as u32 - 1) as i32,
            per_row,
        })
    }

    /// Each block of a tower is worth its share of a usual combo. The rows that are ready are
    /// worth more if a combo that goes on from here sends more with them.
    #[inline(always)]
    pub(super) fn value<V: Vector>(&self, state: &State<V>) -> V {
        let (mut ready, mut blocks) = (V::field(), V::none());
        for x in (0..WELL.start).chain(WELL.end..WIDTH) {
            ready = ready & state.columns[x];
            blocks = blocks + state.columns[x].count();
        }
        let (rows, combo) = (
            (!ready).under_lowest().count(),
            state.combo.at_most(LANES as i32),
        );
        let sent = (self.total(combo + rows) - self.total(combo)) * V::splat(LINE);
        let worth = blocks * V::splat(self.per_row / WIDTH as i32)
            + (sent - rows * V::splat(self.per_row)).over(0);
        let (left, right) = (&state.columns[..WELL.start], &state.columns[WELL.end..]);
        worth
            - tower_faults(left, rows)
            - tower_faults(right, rows)
            - well_faults(&state.columns[WELL])
    }

    #[inline(always)]
    fn total<V: Vector>(&self, singles: V) -> V {
        const LISTED: i32 = LANES as i32 - 1;
        V::load(&self.totals).pick(singles.at_most(LISTED))
            + singles.over(LISTED) * V::splat(self.later)
    }
}

fn suits(board: &Board) -> bool {
    let (mut holes, mut in_well) = (0, 0);
    for (x, (column, height)) in board.columns().iter().zip(board.heights()).enumerate() {
        match WELL.contains(&x) {
            true => in_well += column.count_ones(),
            false => holes += height - column.count_ones(),
        }
    }
    holes <= MOST_HOLES && in_well <= MOST_IN_WELL
}

#[inline(always)]
fn tower_faults<V: Vector>(columns: &[V], ready_rows: V) -> V {
    let (mut cost, mut before) = (V::none(), columns[0].up_to_highest().count());
    for &column in columns {
        let height = column.up_to_highest().count();
        cost = cost
            + (height - column.count()) * V::splat(HOLE)
            + (height.max(before) - height.min(before)) * V::splat(BUMP)
            + (height - ready_rows).over(3) * V::splat(SPIRE);
        before = height;
    }
    cost
}

#[inline(always)]
fn well_faults<V: Vector>(columns: &[V]) -> V {
    let (mut blocks, mut ragged, mut used, mut before) =
        (V::none(), V::none(), V::none(), columns[0]);
    for &column in columns {
        blocks = blocks + column.count();
        ragged = ragged + (column ^ before).count();
        (used, before) = (used | column, column);
    }
    (blocks + V::splat(1)).bits(0, 2).flag() * V::splat(MISFIT)
        + blocks * V::splat(BLOCK)
        + ragged * V::splat(RAGGED)
        + used.up_to_highest().count().over(2) * V::splat(HEAP)
}
