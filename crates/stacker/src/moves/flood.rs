//! Reachability for every position of a piece at once, on one board or on a vector of boards.
//!
//! A position is a bit: its orientation and column choose a word, and its row the bit. Everything
//! open to the sky is reached from the start, so only columns with covered positions take any work.
//!
//! Every function here is inlined, and none takes a closure, so that it is compiled with the
//! vector instructions of its caller.

use crate::{
    Moveset, Orientation, Piece, Spin, Turn, WIDTH,
    lanes::Column,
    srs::{LAST_KICK, kick},
};

/// Empty columns on each side. Two kicks of one turn lie three columns apart at most.
const MARGIN: usize = 3;
const SPAN: usize = WIDTH + 2 * MARGIN;
/// How far a cell lies from its piece's centre, and a kick moves that centre, at most.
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
    empty: Plane<C>,
    fits: [Plane<C>; 4],
    reached: [Plane<C>; 4],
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
        moveset: Moveset,
    ) {
        let sky = if moveset.instant_gravity {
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
                moveset,
            );
        }

        // J, L, S, T and Z share their kicks. Naming the piece makes each kick a constant.
        match piece {
            Piece::O => self.spread(Piece::O, unfinished, moveset),
            Piece::I => self.spread(Piece::I, unfinished, moveset),
            _ => self.spread(Piece::T, unfinished, moveset),
        }
    }

    /// Finds where the piece fits, and marks as reached where it is `open` to the sky.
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
        for x in MARGIN..MARGIN + WIDTH {
            let (fits, open) = (cover(empty, cells, x), cover(open, cells, x));
            self.fits[to as usize][x] = fits;
            self.reached[to as usize][x] = open;
            unfinished |= u32::from((fits ^ open).any()) << x;
        }
        unfinished
    }

    /// Revisits unfinished columns until none has a neighbour that changed.
    #[inline(always)]
    fn spread(&mut self, piece: Piece, mut unfinished: [u32; 4], moveset: Moveset) {
        let mut due = unfinished;
        while due != [0; 4] {
            self.sweep(
                piece,
                Orientation::North,
                &mut due,
                &mut unfinished,
                moveset,
            );
            if piece != Piece::O {
                self.sweep(piece, Orientation::East, &mut due, &mut unfinished, moveset);
                self.sweep(piece, Orientation::West, &mut due, &mut unfinished, moveset);
                self.sweep(
                    piece,
                    Orientation::South,
                    &mut due,
                    &mut unfinished,
                    moveset,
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
        moveset: Moveset,
    ) {
        let r = to as usize;
        let mut changed = 0;
        while due[r] != 0 {
            let x = (due[r].trailing_zeros() as usize).clamp(MARGIN, MARGIN + WIDTH - 1);
            due[r] &= due[r] - 1;
            let before = self.reached[r][x];
            let missing = self.fits[r][x] & !before;
            let mut entered = self.reached[r][x - 1] | self.reached[r][x + 1];
            if piece != Piece::O {
                let (early, last) = self.turns_into(piece, to, x, moveset);
                entered = entered | early | last;
            }
            if !(entered & missing).any() {
                continue;
            }
            self.enter(r, x, entered & missing, moveset);
            if (self.reached[r][x] ^ before).any() {
                unfinished[r] &= !(u32::from(!(missing & !self.reached[r][x]).any()) << x);
                due[r] |= 0b101 << (x - 1) & unfinished[r];
                changed |= 0b11111 << (x - ARM);
            }
        }
        for other in 1..4 {
            if other != 2 || moveset.half_turn {
                due[(r + other) % 4] |= changed & unfinished[(r + other) % 4];
            }
        }
    }

    /// Marks positions as reached, with all that the piece falls through from them.
    #[inline(always)]
    fn enter(&mut self, r: usize, x: usize, rows: C, moveset: Moveset) {
        let fits = self.fits[r][x];
        let mut rows = fall(rows, fits);
        if moveset.instant_gravity {
            rows = rows & !fits.up(1);
        }
        self.reached[r][x] = self.reached[r][x] | rows;
    }

    /// The rows of a column that a turn from a reached position ends in, if the piece fits there:
    /// by an early kick, and by the last.
    #[inline(always)]
    fn turns_into(&self, piece: Piece, to: Orientation, x: usize, moveset: Moveset) -> (C, C) {
        let right = self.turn_into(piece, Turn::Clockwise, to, x);
        let left = self.turn_into(piece, Turn::Anticlockwise, to, x);
        let mut early = right.0 | left.0;
        if moveset.half_turn {
            early = early | self.turn_into(piece, Turn::Half, to, x).0;
        }
        (early, right.1 | left.1)
    }

    #[inline(always)]
    fn turn_into(&self, piece: Piece, turn: Turn, to: Orientation, x: usize) -> (C, C) {
        let early = self.kick_into(piece, turn, to, x, 0) | self.kick_into(piece, turn, to, x, 1);
        if turn == Turn::Half {
            return (early, C::none());
        }
        (
            early | self.kick_into(piece, turn, to, x, 2) | self.kick_into(piece, turn, to, x, 3),
            self.kick_into(piece, turn, to, x, LAST_KICK),
        )
    }

    /// A kick is taken from a reached position only where every earlier kick is blocked.
    #[inline(always)]
    fn kick_into(&self, piece: Piece, turn: Turn, to: Orientation, x: usize, nth: usize) -> C {
        let from = to.turned(turn.reverse());
        let (dx, dy) = kick(piece, from, turn, nth);
        let mut rows = self.reached[from as usize][beside(x, -dx)].lifted(dy);
        for earlier in 0..nth {
            let (ex, ey) = kick(piece, from, turn, earlier);
            rows = rows & !self.fits[to as usize][beside(x, ex - dx)].lifted(dy - ey);
        }
        rows
    }

    /// Where the piece can lock, in its canonical orientations. The others are left as they are.
    #[inline(always)]
    pub(crate) fn landings(&self, piece: Piece, out: &mut Positions<C>) {
        for &orientation in piece.shapes() {
            let r = orientation as usize;
            // Where the half-turned piece with the same cells has its centre.
            let twin = match (piece, orientation) {
                (Piece::I, Orientation::North) | (Piece::S | Piece::Z, Orientation::East) => {
                    Some((1, 0))
                }
                (Piece::I, _) => Some((0, -1)),
                (Piece::S | Piece::Z, _) => Some((0, 1)),
                _ => None,
            };
            for (x, out) in (MARGIN..).zip(&mut out[r]) {
                let mut reached = self.reached[r][x];
                if let Some((dx, dy)) = twin {
                    reached = reached | self.reached[(r + 2) % 4][beside(x, dx)].lifted(-dy);
                }
                *out = reached & !self.fits[r][x].up(1);
            }
        }
    }

    /// Sorts a T's landings, given in `out[0]`, by [`Spin`]. One landing may allow several.
    #[inline(always)]
    pub(crate) fn spins(&self, moveset: Moveset, out: &mut [Positions<C>; 3]) {
        for x in MARGIN..MARGIN + WIDTH {
            let (left, right) = (self.empty[x - 1], self.empty[x + 1]);
            // Clockwise from the top left, so that orientation `r` faces corners `r` and `r + 1`.
            let corners = [!left.down(1), !right.down(1), !right.up(1), !left.up(1)];
            let [a, b, c, d] = corners;
            let three = a & b & (c | d) | c & d & (a | b);
            self.spins_at(Orientation::North, x, three, a & b, moveset, out);
            self.spins_at(Orientation::East, x, three, b & c, moveset, out);
            self.spins_at(Orientation::South, x, three, c & d, moveset, out);
            self.spins_at(Orientation::West, x, three, d & a, moveset, out);
        }
    }

    #[inline(always)]
    fn spins_at(
        &self,
        to: Orientation,
        x: usize,
        three_corners: C,
        front_corners: C,
        moveset: Moveset,
        out: &mut [Positions<C>; 3],
    ) {
        let (r, column) = (to as usize, x - MARGIN);
        let landings = out[Spin::None as usize][r][column];
        let slots = landings & three_corners;
        let (mut mini, mut full) = (C::none(), C::none());
        if slots.any() {
            let (early, last) = self.turns_into(Piece::T, to, x, moveset);
            mini = slots & early & !front_corners;
            full = slots & (last | early & front_corners);
            let spun_only = (mini | full) & !self.slides(r, x, early | last, moveset);
            out[Spin::None as usize][r][column] = landings & !spun_only;
        }
        out[Spin::Mini as usize][r][column] = mini;
        out[Spin::Full as usize][r][column] = full;
    }

    /// The rows of a column that a shift or a fall ends in, given those that a turn ends in.
    #[inline(always)]
    fn slides(&self, r: usize, x: usize, turned: C, moveset: Moveset) -> C {
        let shifted = self.reached[r][x - 1] | self.reached[r][x + 1];
        // Under instant gravity no position in the air is reached, but the piece passes through them.
        let passed = match moveset.instant_gravity {
            true => fall((shifted | turned) & self.fits[r][x], self.fits[r][x]),
            false => self.reached[r][x],
        };
        shifted | passed.down(1)
    }

    /// Whether a T can come to this position by a shift or a fall, and so without a spin.
    pub(crate) fn slides_into(&self, r: usize, x: usize, row: C, moveset: Moveset) -> bool {
        let (early, last) = self.turns_into(Piece::T, Orientation::ALL[r], x + MARGIN, moveset);
        (self.slides(r, x + MARGIN, early | last, moveset) & row).any()
    }
}

/// `rows`, and every row that a piece falls through from them.
#[inline(always)]
fn fall<C: Column>(mut rows: C, fits: C) -> C {
    // Each round doubles the distance; `clear` is where a fall of that length can end.
    let mut clear = fits;
    for distance in [1, 2, 4, 8, 16] {
        rows = rows | rows.down(distance) & clear;
        clear = clear & clear.down(distance);
    }
    rows | rows.down(16).down(16) & clear
}

#[inline(always)]
fn beside(x: usize, dx: i8) -> usize {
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
