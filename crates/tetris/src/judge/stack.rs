//! Measures of a stack, in rows and cells.

use stacker::{Board, WIDTH};

/// The columns in which pieces enter.
const MIDDLE: std::ops::Range<usize> = 3..7;

#[derive(Debug, PartialEq)]
pub(crate) struct Stack {
    pub height: u32,
    /// The height where pieces enter.
    pub middle: u32,
    pub blocks: u32,
    /// The rows that have an empty cell under a block.
    pub broken: u32,
    /// The blocks that lie on the highest such cell of each column.
    pub burden: u32,
    /// The steps between neighbouring columns, added up.
    pub bumps: u32,
    /// The lines that an upright I would clear in the lowest column.
    pub ready: u32,
}

impl Stack {
    pub(crate) fn of(board: &Board) -> Self {
        let (heights, columns) = (board.heights(), board.columns());
        let below = |height: u32| !u64::MAX.checked_shl(height).unwrap_or(0);
        let covered = |x: usize| below(heights[x]) & !columns[x];
        let burden = |x: usize| covered(x).checked_ilog2().map(|row| heights[x] - 1 - row);
        let well = (0..WIDTH).min_by_key(|&x| heights[x]).unwrap_or(0);
        let beside = (0..WIDTH).filter(|&x| x != well);
        let full = beside.fold(u64::MAX, |rows, x| rows & columns[x]);
        Self {
            height: board.height(),
            middle: heights[MIDDLE].iter().copied().max().unwrap_or(0),
            blocks: columns.iter().map(|column| column.count_ones()).sum(),
            broken: (0..WIDTH).fold(0, |rows, x| rows | covered(x)).count_ones(),
            burden: (0..WIDTH).filter_map(burden).sum(),
            bumps: heights.windows(2).map(|two| two[0].abs_diff(two[1])).sum(),
            ready: (full & below(heights[well] + 4) & !below(heights[well])).count_ones(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_is_measured_as_it_is_drawn() {
        let drawn = "##........\n\
                     ####......\n\
                     #########.\n\
                     .########.\n\
                     #########.\n";
        let board = Board::from_rows(&stacker::parse_rows(drawn).unwrap());
        let expected = Stack {
            height: 5,
            middle: 4,
            blocks: 32,
            broken: 1,
            burden: 3,
            bumps: 5,
            ready: 2,
        };
        assert_eq!(Stack::of(&board), expected);
    }
}
