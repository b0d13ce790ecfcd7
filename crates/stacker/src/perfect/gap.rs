//! A stack, and the rows that have to be filled to clear it.

use crate::{Board, Location, WIDTH};

/// The most rows that a perfect clear can take.
pub const MOST_ROWS: u32 = 12;
const ROWS_AT: u32 = MOST_ROWS * WIDTH as u32;

/// [`MOST_ROWS`] bits for each column, and above them the number of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gap(u128);

impl Gap {
    /// `None` if the stack is higher than `rows`, or plainly cannot be filled up to there.
    pub(super) fn new(board: &Board, rows: u32) -> Option<Self> {
        if rows > MOST_ROWS || board.height() > rows {
            return None;
        }
        let (columns, full) = (board.columns(), (1 << rows) - 1);
        let (mut packed, mut empty) = (u128::from(rows), 0);
        for x in (0..WIDTH).rev() {
            packed = packed << MOST_ROWS | u128::from(columns[x]);
            empty += rows - columns[x].count_ones();
            // No piece can cross between two columns that have no open row in common.
            let is_walled = x == 0 || columns[x] | columns[x - 1] == full;
            if is_walled && empty % 4 != 0 {
                return None;
            }
        }
        Some(Self(packed))
    }

    pub(super) fn rows(self) -> u32 {
        (self.0 >> ROWS_AT) as u32
    }

    pub(super) fn board(self) -> Board {
        let column = |x: usize| (self.0 >> (x as u32 * MOST_ROWS)) as u64 & ((1 << MOST_ROWS) - 1);
        Board::from(std::array::from_fn(column))
    }

    /// How many pieces fill it.
    pub(super) fn pieces(self) -> u32 {
        let filled = (self.0 & ((1 << ROWS_AT) - 1)).count_ones();
        (self.rows() * WIDTH as u32 - filled) / 4
    }

    /// What a piece leaves of the gap, and its holes. `board` is the gap's own.
    pub(super) fn after(self, mut board: Board, location: Location) -> Option<(Self, u32)> {
        if (location.cells().iter()).any(|&(_, y)| y as u32 >= self.rows()) {
            return None;
        }
        board.place(location);
        let rows = self.rows() - board.clear_rows().count_ones();
        Some((Self::new(&board, rows)?, board.holes()))
    }

    /// The empty cells in even columns less those in odd ones, halved. Clears never change it.
    pub(super) fn imbalance(self) -> u32 {
        let board = self.board();
        let (pairs, _) = board.columns().as_chunks();
        let lead = |[even, odd]: &[u64; 2]| even.count_ones() as i32 - odd.count_ones() as i32;
        pairs.iter().map(lead).sum::<i32>().unsigned_abs() / 2
    }
}
