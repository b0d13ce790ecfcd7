//! The playfield as ten columns of bits.

use serde::{Deserialize, Serialize};

use crate::field::{FIELD, HEIGHT, VISIBLE_HEIGHT, WIDTH};
use crate::{Location, Piece, PieceRules, Placement, Spin};

/// Which cells are filled. It parses from text and prints as text, top row first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u64; WIDTH]", into = "[u64; WIDTH]")]
pub struct Board {
    /// Bit `y` is row `y`. No bit outside [`FIELD`] is set.
    columns: [u64; WIDTH],
}

/// What locking a piece did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    /// Bit `y` is set if row `y` was cleared, counted before the rows above it fell.
    pub rows: u64,
    /// The piece's spin.
    pub spin: Spin,
    /// The clear left the board empty.
    pub perfect: bool,
    /// The piece lay wholly above the visible rows, which ends the game.
    pub locked_out: bool,
}

impl Lock {
    /// How many rows were cleared.
    pub fn lines(self) -> u32 {
        self.rows.count_ones()
    }
}

impl Board {
    /// The columns from the left; bit `y` is row `y`.
    #[inline]
    pub fn columns(&self) -> &[u64; WIDTH] {
        &self.columns
    }

    /// Whether a cell is filled. Everything outside the field is.
    #[inline]
    pub(crate) fn filled(&self, x: i32, y: i32) -> bool {
        !in_field(x, y) || self.columns[x as usize] >> y & 1 == 1
    }

    /// Fills a cell, unless it is outside the field.
    #[inline]
    pub(crate) fn fill(&mut self, x: i32, y: i32) {
        if in_field(x, y) {
            self.columns[x as usize] |= 1 << y;
        }
    }

    /// Whether no cell is filled.
    pub(crate) fn is_empty(&self) -> bool {
        self.height() == 0
    }

    /// Rows up to and including the highest filled cell.
    #[inline]
    pub fn height(&self) -> u32 {
        u64::BITS
            - self
                .columns
                .iter()
                .fold(0, |all, column| all | column)
                .leading_zeros()
    }

    /// The height of each column.
    #[inline]
    pub fn heights(&self) -> [u32; WIDTH] {
        self.columns
            .map(|column| u64::BITS - column.leading_zeros())
    }

    /// Empty cells with a filled cell somewhere above them.
    pub(crate) fn holes(&self) -> u32 {
        let filled: u32 = self.columns.iter().map(|column| column.count_ones()).sum();
        self.heights().iter().sum::<u32>() - filled
    }

    /// Whether all four cells are in the field and empty.
    #[inline]
    pub fn fits(&self, location: Location) -> bool {
        location.cells().iter().all(|&(x, y)| !self.filled(x, y))
    }

    /// A new piece: in rows 21 and 22, and then one row lower if it can. `None` ends the game.
    pub fn spawn(&self, piece: Piece) -> Option<Placement> {
        PieceRules::default().spawn(self, piece, false)
    }

    /// How many lines a piece would clear there.
    pub fn lines_with(&self, location: Location) -> u32 {
        let mut board = *self;
        board.place(location);
        board.clear_rows().count_ones()
    }

    /// Fills a piece's cells, and leaves full rows standing.
    #[inline]
    pub(crate) fn place(&mut self, location: Location) {
        for (x, y) in location.cells() {
            self.fill(x, y);
        }
    }

    /// Removes the full rows. Bit `y` of the result is set if row `y` was one.
    #[inline]
    pub(crate) fn clear_rows(&mut self) -> u64 {
        crate::lanes::clear_rows(&mut self.columns)
    }

    /// Places a piece and clears the rows that it fills.
    #[inline]
    pub fn lock(&mut self, Placement { location, spin }: Placement) -> Lock {
        self.place(location);
        let rows = self.clear_rows();
        Lock {
            rows,
            spin,
            perfect: rows != 0 && self.is_empty(),
            locked_out: location
                .cells()
                .iter()
                .all(|&(_, y)| y >= VISIBLE_HEIGHT as i32),
        }
    }

    /// Raises any number of garbage rows, open at column `hole`.
    /// Returns false if that pushed blocks past row 40, which ends the game.
    #[must_use]
    pub fn raise(&mut self, lines: u32, hole: usize) -> bool {
        let fits = self.height().saturating_add(lines) <= HEIGHT as u32;
        let lines = lines.min(HEIGHT as u32);
        for (x, column) in self.columns.iter_mut().enumerate() {
            let garbage = if x == hole % WIDTH {
                0
            } else {
                (1 << lines) - 1
            };
            *column = (*column << lines | garbage) & FIELD;
        }
        fits
    }
}

#[inline]
fn in_field(x: i32, y: i32) -> bool {
    (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y)
}

impl From<[u64; WIDTH]> for Board {
    fn from(columns: [u64; WIDTH]) -> Self {
        Self {
            columns: columns.map(|column| column & FIELD),
        }
    }
}

impl From<Board> for [u64; WIDTH] {
    fn from(board: Board) -> Self {
        board.columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Orientation,
        testing::{at, board},
    };

    #[test]
    fn rows_that_are_apart_clear_together() {
        let mut field = board(
            "#.........
             #########.
             ####.####.
             #########.",
        );
        let lock = field.lock(at(Piece::I, Orientation::East, 9, 2));
        assert_eq!((lock.rows, lock.perfect), (0b101, false));
        assert_eq!(field, board("#........#\n####.#####"));
    }

    #[test]
    fn a_clear_that_empties_the_board_is_perfect() {
        assert!(
            board("###....###")
                .lock(at(Piece::I, Orientation::North, 4, 0))
                .perfect
        );
    }

    #[test]
    fn any_amount_of_garbage_rises_or_tops_out() {
        for lines in [0, 1, 22, 39, 40, 60, 64, u32::MAX] {
            let mut field = board("#.........");
            assert_eq!(field.raise(lines, 3), lines < 40);
            assert_eq!(field.heights()[3], 0);
            assert_eq!(field.heights()[9], lines.min(40));
        }
    }

    #[test]
    fn a_piece_spawns_in_row_21_and_drops_one_row_if_it_can() {
        let row_after = |lines| {
            let mut field = Board::default();
            assert!(field.raise(lines, 0));
            field.spawn(Piece::T).map(|piece| piece.location.y)
        };
        assert_eq!([19, 20, 21].map(row_after), [Some(19), Some(20), None]);
    }

    #[test]
    fn only_a_piece_wholly_above_row_20_locks_out() {
        let locked_out = |y| {
            Board::default()
                .lock(at(Piece::T, Orientation::North, 4, y))
                .locked_out
        };
        assert_eq!([19, 20].map(locked_out), [false, true]);
    }
}
