//! Reachability for every position of a piece at once, on one board or on a vector of boards.
//!
//! A position is a bit: its orientation and column choose a word, and its row the bit. Everything
//! open to the sky is reached from the start, so only columns with covered positions take any work.
//!
//! Every function here is inlined, and none takes a closure, so that it is compiled with the
//! vector instructions of its caller.

use crate::{Orientation, Piece, Steering, WIDTH, lanes::Column};

/// Empty columns on each side. Two kicks of one turn lie three columns apart at most.
pub(super) const MARGIN: usize = 3;
const SPAN: usize = WIDTH + 2 * MARGIN;
/// How far a cell lies from its piece's centre, and an I's kick moves that centre, at most.
/// Other pieces kick one column at most.
const ARM: usize = 2;

/// A word for each column, margins included.
type Plane<C> = [C; SPAN];

/// A word for each orientation and column.
pub(crate) type Positions<C> = [[C; WIDTH]; 4];

/// Where the piece is when the flood begins.
#[derive(Clone, Copy)]
pub(crate) struct Start<C> {
    pub(crate) orientation: Orientation,
    pub(crate) x: usize,
    /// One bit on each board where the piece fits.
    pub(crate) row: C,
    /// All ones on each board where the piece can turn and shift freely above the stack.
    pub(crate) above_stack: C,
}

/// The working memory of move generation.
pub(crate) struct Flood<C> {
    pub(super) empty: Plane<C>,
    pub(super) fits: [Plane<C>; 4],
    pub(super) reached: [Plane<C>; 4],
}

impl<C: Column> Flood<C> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let plane = [C::none(); SPAN];
        Self {
            empty: plane,
            fits: [plane; 4],
            reached: [plane; 4],
        }
    }

    /// Finds every position that the piece can reach.
    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        board: &[C; WIDTH],
        piece: Piece,
        start: Start<C>,
        steering: Steering,
    ) {
        let sky = if steering.moveset.instant_gravity {
            C::none()
        } else {
            start.above_stack
        };
        let (mut empty, mut open) = ([C::none(); SPAN], [C::none(); SPAN]);
        for (x, &column) in (MARGIN..).zip(board) {
            empty[x] = !column & C::field();
            open[x] = !column.up_to_highest() & C::field() & sky;
        }
        self.empty = empty;
        // Naming the piece makes the place of each of its cells a constant.
        let unfinished = match piece {
            Piece::I => self.survey(Piece::I, &empty, &open),
            Piece::O => self.survey(Piece::O, &empty, &open),
            Piece::T => self.survey(Piece::T, &empty, &open),
            Piece::L => self.survey(Piece::L, &empty, &open),
            Piece::J => self.survey(Piece::J, &empty, &open),
            Piece::S => self.survey(Piece::S, &empty, &open),
            Piece::Z => self.survey(Piece::Z, &empty, &open),
        };
        if (start.row & !sky).any() {
            self.enter(
                start.orientation as usize,
                start.x + MARGIN,
                start.row,
                steering,
            );
        }

        // J, L, S, T and Z share their kicks. Naming the piece makes each kick a constant.
        match piece {
            Piece::O => self.spread(Piece::O, unfinished, steering),
            Piece::I => self.spread(Piece::I, unfinished, steering),
            _ => self.spread(Piece::T, unfinished, steering),
        }
    }

    /// Finds where the piece fits, and marks as reached where it is `open` to the sky or slides from there.
    /// Returns, for each orientation, the columns with positions left over.
    #[inline(always)]
    fn survey(&mut self, piece: Piece, empty: &Plane<C>, open: &Plane<C>) -> [u32; 4] {
        let north = self.survey_facing(piece, Orientation::North, empty, open);
        // An O's turns never change its cells.
        if piece == Piece::O {
            return [north, 0, 0, 0];
        }
        [
            north,
            self.survey_facing(piece, Orientation::East, empty, open),
            self.survey_facing(piece, Orientation::South, empty, open),
            self.survey_facing(piece, Orientation::West, empty, open),
        ]
    }

    #[inline(always)]
    fn survey_facing(
        &mut self,
        piece: Piece,
        to: Orientation,
        empty: &Plane<C>,
        open: &Plane<C>,
    ) -> u32 {
        let (cells, mut unfinished) = (piece.cells(to), 0);
        let (fits, reached) = (&mut self.fits[to as usize], &mut self.reached[to as usize]);
        for x in MARGIN..MARGIN + WIDTH {
            fits[x] = cover(empty, cells, x);
            reached[x] = cover(open, cells, x) | fits[x] & reached[x - 1];
        }
        for x in (MARGIN..MARGIN + WIDTH).rev() {
            reached[x] = reached[x] | fits[x] & reached[x + 1];
            unfinished |= u32::from((fits[x] ^ reached[x]).any()) << x;
        }
        unfinished
    }

    /// Revisits unfinished columns until none has a neighbour that changed.
    #[inline(always)]
    fn spread(&mut self, piece: Piece, mut unfinished: [u32; 4], steering: Steering) {
        let mut due = unfinished;
        while due != [0; 4] {
            self.sweep(
                piece,
                Orientation::North,
                &mut due,
                &mut unfinished,
                steering,
            );
            if piece != Piece::O {
                self.sweep(
                    piece,
                    Orientation::East,
                    &mut due,
                    &mut unfinished,
                    steering,
                );
                self.sweep(
                    piece,
                    Orientation::West,
                    &mut due,
                    &mut unfinished,
                    steering,
                );
                self.sweep(
                    piece,
                    Orientation::South,
                    &mut due,
                    &mut unfinished,
                    steering,
                );
            }
        }
    }

    /// Lets the piece into the due columns of one orientation. Bit `x` of a mask is column `x`.
    #[inline(always)]
    fn sweep(
        &mut self,
        piece: Piece,
        to: Orientation,
        due: &mut [u32; 4],
        unfinished: &mut [u32; 4],
        steering: Steering,
    ) {
        let r = to as usize;
        let mut changed = 0;
        while due[r] != 0 {
            let x = (due[r].trailing_zeros() as usize).clamp(MARGIN, MARGIN + WIDTH - 1);
            due[r] &= due[r] - 1;
            let before = self.reached[r][x];
            let missing = self.fits[r][x] & !before;
            let mut entered = self.reached[r][x - 1] | self.reached[r][x + 1] | before.down(1);
            if piece != Piece::O {
                let (early, last) = self.turns_into(piece, to, x, steering);
                entered = entered | early | last;
            }
            if !(entered & missing).any() {
                continue;
            }
            self.enter(r, x, entered & missing, steering);
            if (self.reached[r][x] ^ before).any() {
                unfinished[r] &= !(u32::from(!(missing & !self.reached[r][x]).any()) << x);
                due[r] |= 0b101 << (x - 1) & unfinished[r];
                changed |= match piece {
                    Piece::I => 0b11111 << (x - ARM),
                    _ => 0b111 << (x - 1),
                };
            }
        }
        for other in 1..4 {
            if other != 2 || steering.moveset.half_turn {
                due[(r + other) % 4] |= changed & unfinished[(r + other) % 4];
            }
        }
    }

    /// Marks positions as reached, with all that the piece falls through from them.
    #[inline(always)]
    fn enter(&mut self, r: usize, x: usize, rows: C, steering: Steering) {
        let fits = self.fits[r][x];
        let mut rows = fall(rows, fits);
        if steering.moveset.instant_gravity {
            rows = rows & !fits.up(1);
        }
        self.reached[r][x] = self.reached[r][x] | rows;
    }

    /// Where the piece can lock, in its canonical orientations. The others are left as they are.
    #[inline(always)]
    pub(crate) fn landings(&self, piece: Piece, out: &mut Positions<C>) {
        for &orientation in piece.shapes() {
            let r = orientation as usize;
            let twin = twin(piece, orientation);
            for (x, out) in (MARGIN..).zip(&mut out[r]) {
                let mut reached = self.reached[r][x];
                if let Some((dx, dy)) = twin {
                    reached = reached | self.reached[(r + 2) % 4][beside(x, dx)].lifted(-dy);
                }
                *out = reached & !self.fits[r][x].up(1);
            }
        }
    }
}

/// Where the half-turned piece with the same cells has its centre.
#[inline(always)]
pub(super) fn twin(piece: Piece, orientation: Orientation) -> Option<(i8, i8)> {
    match (piece, orientation) {
        (Piece::I, Orientation::North) | (Piece::S | Piece::Z, Orientation::East) => Some((1, 0)),
        (Piece::I, _) => Some((0, -1)),
        (Piece::S | Piece::Z, _) => Some((0, 1)),
        _ => None,
    }
}

/// `rows`, and every row that a piece falls through from them.
#[inline(always)]
pub(super) fn fall<C: Column>(mut rows: C, fits: C) -> C {
    // Each round doubles the distance; `clear` is where a fall of that length can end.
    let mut clear = fits;
    for distance in [1, 2, 4, 8, 16] {
        rows = rows | rows.down(distance) & clear;
        clear = clear & clear.down(distance);
    }
    rows | rows.down(16).down(16) & clear
}

#[inline(always)]
pub(super) fn beside(x: usize, dx: i8) -> usize {
    x.wrapping_add_signed(dx.into())
}

/// The rows where all four cells of a piece centred in column `x` are in `cells`.
#[inline(always)]
fn cover<C: Column>(cells: &Plane<C>, [a, b, c, d]: [(i8, i8); 4], x: usize) -> C {
    cells[beside(x, a.0)].lifted(-a.1)
        & cells[beside(x, b.0)].lifted(-b.1)
        & cells[beside(x, c.0)].lifted(-c.1)
        & cells[beside(x, d.0)].lifted(-d.1)
}
