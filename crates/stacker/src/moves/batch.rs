//! Move generation for sixteen boards at once, which perft and the search share.
//!
//! A board here has 32 rows. That is exact for any stack up to [`TALLEST`].

use super::flood::{Flood, Positions, Start};
use crate::{
    Location, Orientation, Piece, Placement, Spin, Steering, WIDTH,
    field::{SPAWN_X, SPAWN_Y},
    lanes::{Kernel, LANES, Lanes, Vector, clear_rows},
};

/// The highest stack over which no kick meets the ceiling of a 32-row board.
pub(crate) const TALLEST: u32 = 26;

/// Sixteen boards, column by column.
pub(crate) type Boards = [Lanes; WIDTH];

/// A placement on one of sixteen boards. From bit 0 up: the board's lane (4 bits), the leftmost
/// column (4), the lowest row (5), the spin (2), whether the piece comes from hold (1), and its
/// cells as four columns of four bits (16).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code(pub(crate) u32);

const LEFT: u32 = 4;
const BOTTOM: u32 = 8;
const SPIN: u32 = 13;
const HELD: u32 = 15;
const SHAPE: u32 = 16;

/// For each piece and orientation: its cells, and its bottom left corner from its centre.
const SHAPES: [[(u32, i8, i8); 4]; 7] = {
    let mut table = [[(0, 0, 0); 4]; 7];
    let mut i = 0;
    while i < 7 * 4 {
        let cells = Piece::ALL[i / 4].cells(Orientation::ALL[i % 4]);
        let (mut shape, mut left, mut bottom, mut cell) = (0, 0, 0, 0);
        while cell < 4 {
            let (dx, dy) = cells[cell];
            left = if dx < left { dx } else { left };
            bottom = if dy < bottom { dy } else { bottom };
            cell += 1;
        }
        while cell > 0 {
            cell -= 1;
            shape |= 1 << ((cells[cell].0 - left) * 4 + cells[cell].1 - bottom);
        }
        table[i / 4][i % 4] = (shape, left, bottom);
        i += 1;
    }
    table
};

impl Code {
    /// A placement on the first board. Only rows that fit in the code may be given.
    #[inline(always)]
    pub(crate) fn new(Placement { location, spin }: Placement, held: bool) -> Self {
        let (shape, left, bottom) = SHAPES[location.piece as usize][location.orientation as usize];
        let corner =
            i32::from(location.x + left) << LEFT | i32::from(location.y + bottom) << BOTTOM;
        Self(corner as u32 | (spin as u32) << SPIN | u32::from(held) << HELD | shape << SHAPE)
    }

    pub(crate) fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    pub(crate) fn on_first_board(self) -> Self {
        Self(self.0 >> LEFT << LEFT)
    }

    pub(crate) fn spin(self) -> Spin {
        Spin::ALL[(self.0 >> SPIN & 3) as usize]
    }

    pub(crate) fn placement(self) -> Placement {
        let index = SHAPES
            .as_flattened()
            .iter()
            .position(|shape| shape.0 == self.0 >> SHAPE);
        let index = index.expect("a code is made from a shape");
        let (_, left, bottom) = SHAPES.as_flattened()[index];
        let location = Location {
            piece: Piece::ALL[index / 4],
            orientation: Orientation::ALL[index % 4],
            x: (self.0 >> LEFT & 15) as i8 - left,
            y: (self.0 >> BOTTOM & 31) as i8 - bottom,
        };
        Placement {
            location,
            spin: self.spin(),
        }
    }
}

/// Sixteen [`Code`]s.
#[derive(Clone, Copy)]
pub(crate) struct Codes<V>(pub(crate) V);

impl<V: Vector> Codes<V> {
    /// Up to sixteen codes. The lanes left over place nothing.
    #[inline(always)]
    pub(crate) fn load(codes: &[u32]) -> Self {
        let mut lanes = Lanes::default();
        match codes.first_chunk() {
            Some(&all) => lanes.0 = all,
            None => lanes.0[..codes.len()].copy_from_slice(codes),
        }
        Self(V::load(&lanes))
    }

    /// For each placement, its own board's lane of `lanes`.
    #[inline(always)]
    pub(crate) fn inherit(self, lanes: &Lanes) -> V {
        V::load(lanes).pick(self.0)
    }

    /// The cells that each placement fills in column `x`.
    #[inline(always)]
    pub(crate) fn cells(self, x: usize) -> V {
        let column = V::splat(x as i32) - self.0.bits(LEFT, 4);
        self.0
            .down(SHAPE)
            .down_by(column.up(2))
            .bits(0, 4)
            .up_by(self.bottom())
    }

    /// The boards that the placements leave.
    #[inline(always)]
    pub(crate) fn place(self, boards: &Boards) -> [V; WIDTH] {
        let mut columns = [V::none(); WIDTH];
        for (x, column) in columns.iter_mut().enumerate() {
            *column = self.inherit(&boards[x]) | self.cells(x);
        }
        clear_rows(&mut columns);
        columns
    }

    #[inline(always)]
    pub(crate) fn bottom(self) -> V {
        self.0.bits(BOTTOM, 5)
    }

    #[inline(always)]
    pub(crate) fn held(self) -> V {
        self.0.bits(HELD, 1).is(1)
    }

    #[inline(always)]
    pub(crate) fn spun(self) -> V {
        !self.0.bits(SPIN, 2).is(0)
    }
}

/// Whose rules a piece is placed by.
#[derive(Clone, Copy)]
pub(crate) enum Placing {
    /// It starts in row 20 or not at all, and the same cells count once.
    Perft,
    /// It spawns as in a game, and each spin is a placement of its own. `after_clear` has a bit
    /// for each board, in place of the steering's own.
    Game {
        steering: Steering,
        held: bool,
        after_clear: u16,
    },
}

/// Lists a new piece's placements on the boards in `active`.
pub(crate) struct Generate<'a> {
    pub(crate) boards: &'a Boards,
    pub(crate) active: u16,
    pub(crate) piece: Piece,
    pub(crate) placing: Placing,
    pub(crate) list: &'a mut Vec<u32>,
}

impl Kernel for Generate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut board = [V::none(); WIDTH];
        for (column, lanes) in board.iter_mut().zip(self.boards) {
            *column = V::load(lanes);
        }
        let (steering, held, spins) = match self.placing {
            Placing::Perft => (Steering::default(), false, false),
            Placing::Game { steering, held, .. } => {
                (steering, held, steering.pieces.can_spin(self.piece))
            }
        };
        let (mut flood, start) = (Flood::new(), self.start(&board));
        flood.run(&board, self.piece, start, steering);
        let mut landings = [[V::none(); WIDTH]; 4];
        flood.landings(self.piece, &mut landings);
        let list = self.list;
        if spins {
            let mut by_spin = [landings; 3];
            flood.spins(self.piece, start.row, steering, &mut by_spin);
            let unmoved = &mut by_spin[Spin::None as usize][start.orientation as usize][start.x];
            *unmoved = *unmoved | start.row & landings[start.orientation as usize][start.x];
            for (spin, landings) in Spin::ALL.into_iter().zip(&by_spin) {
                append_all(list, self.piece, spin, held, landings);
            }
        } else {
            append_all(list, self.piece, Spin::None, held, &landings);
        }
    }
}

#[inline(always)]
fn append_all<V: Vector>(
    list: &mut Vec<u32>,
    piece: Piece,
    spin: Spin,
    held: bool,
    landings: &Positions<V>,
) {
    for &orientation in piece.shapes() {
        for (x, &rows) in (0..).zip(&landings[orientation as usize]) {
            let location = Location {
                piece,
                orientation,
                x,
                y: ARM,
            };
            append(list, Code::new(Placement { location, spin }, held), rows);
        }
    }
}

/// A row in which any piece's cells are all above the floor.
const ARM: i8 = 2;

/// Lists a placement, given at row [`ARM`], at each of `rows` on each board.
#[inline(always)]
fn append<V: Vector>(list: &mut Vec<u32>, code: Code, mut rows: V) {
    let on_floor =
        V::splat(code.0 as i32) + V::load(&Lanes::INDEX) - V::splat(ARM.into()).up(BOTTOM);
    while rows.any() {
        let keep = rows.mask();
        let codes = on_floor + rows.under_lowest().count().up(BOTTOM);
        let kept = list.len() + keep.count_ones() as usize;
        list.extend_from_slice(&codes.packed(keep).0);
        list.truncate(kept);
        rows = rows & (rows - V::splat(1));
    }
}

impl Generate<'_> {
    #[inline(always)]
    fn start<V: Vector>(&self, board: &[V; WIDTH]) -> Start<V> {
        let active = lanes_of::<V>(self.active);
        let mut fits = active;
        for (dx, dy) in self.piece.cells(Orientation::North) {
            fits = fits & !board[(SPAWN_X + dx) as usize].down(dy as u32);
        }
        let mut stack = V::none();
        for &column in board {
            stack = stack | column;
        }
        Start {
            orientation: Orientation::North,
            x: SPAWN_X as usize,
            row: match self.placing {
                Placing::Perft => fits & V::splat(1 << (SPAWN_Y - 1)),
                Placing::Game {
                    steering,
                    after_clear,
                    ..
                } => {
                    let usual = V::splat(1 << steering.pieces.spawn_row());
                    let lifted = lanes_of::<V>(if steering.pieces.clutch {
                        after_clear
                    } else {
                        0
                    });
                    let free = fits & (usual | lifted & !usual.under_lowest());
                    let high = free & (V::none() - free);
                    let low = fits & high.down(1);
                    low.is(0).choose(high, low)
                }
            },
            above_stack: active & stack.down((SPAWN_Y - 1 - ARM) as u32).is(0),
        }
    }
}

/// All ones in each lane that has its bit in `mask`.
#[inline(always)]
pub(super) fn lanes_of<V: Vector>(mask: u16) -> V {
    V::splat(mask.into())
        .down_by(V::load(&Lanes::INDEX))
        .bits(0, 1)
        .is(1)
}

/// The mask of the first `boards` lanes.
pub(crate) fn first_lanes(boards: usize) -> u16 {
    !u16::MAX.unbounded_shl(boards as u32)
}
