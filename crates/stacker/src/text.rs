//! Boards and queues as people type them.

use std::{fmt, str::FromStr};

use crate::{Board, HEIGHT, Piece, WIDTH};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "char", into = "char")]
pub enum Cell {
    /// Part of a locked piece.
    Piece(Piece),
    /// Garbage, or a block of no known colour.
    Garbage,
}

impl From<char> for Cell {
    fn from(letter: char) -> Self {
        Piece::from_letter(letter).map_or(Self::Garbage, Self::Piece)
    }
}

impl From<Cell> for char {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Piece(piece) => piece.letter(),
            Cell::Garbage => 'G',
        }
    }
}

/// A row of cells, from the left.
pub type Row = [Option<Cell>; WIDTH];

/// Why a text is not a board. Lines count from 1, as an editor shows them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A character that is not a cell.
    #[error("line {line}: {found:?} is not a cell; use '#' for a block and '.' for a space")]
    Character {
        /// The row's line.
        line: usize,
        /// The character.
        found: char,
    },
    /// A row of the wrong width.
    #[error("line {line}: the row has {found} cells, and needs {WIDTH}")]
    Width {
        /// The row's line.
        line: usize,
        /// Its cells.
        found: usize,
    },
    /// A row that no game could leave standing.
    #[error("line {line}: the row is full, so it would have been cleared")]
    Full {
        /// The row's line.
        line: usize,
    },
    /// More rows than the field has.
    #[error("line {line}: a board has {HEIGHT} rows at most")]
    Height {
        /// The line of the first row too many.
        line: usize,
    },
}

/// Reads rows of ten cells, top row first, and returns them bottom row first with their colours.
///
/// `.` and `_` are empty; `#`, `X`, `G` and the piece letters are filled, in either case.
/// Blank lines, spaces between or around cells, a byte-order mark and a title on top are skipped.
pub fn parse_rows(text: &str) -> Result<Vec<Row>, BoardError> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.split('\r'));
    let mut lines = (1..)
        .zip(lines)
        .filter(|(_, row)| !row.trim().is_empty())
        .peekable();
    // A lone line is never a title: a file that holds no board must not read as an empty one.
    if lines.clone().nth(1).is_some() {
        lines.next_if(|(_, first)| is_title(first));
    }
    let mut rows = Vec::new();
    for (line, row) in lines {
        if rows.len() == HEIGHT {
            return Err(BoardError::Height { line });
        }
        rows.push(parse_row(line, row)?);
    }
    rows.reverse();
    Ok(rows)
}

fn parse_row(line: usize, row: &str) -> Result<Row, BoardError> {
    let cells = symbols(row).map(|found| cell(found).ok_or(BoardError::Character { line, found }));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let found = cells.len();
    let row = Row::try_from(cells).map_err(|_| BoardError::Width { line, found })?;
    if row.iter().all(Option::is_some) {
        return Err(BoardError::Full { line });
    }
    Ok(row)
}

fn symbols(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|symbol| !symbol.is_whitespace())
}

fn cell(symbol: char) -> Option<Option<Cell>> {
    match symbol.to_ascii_uppercase() {
        '.' | '_' => Some(None),
        '#' | 'X' | 'G' => Some(Some(Cell::Garbage)),
        letter => Piece::from_letter(letter).map(|piece| Some(Cell::Piece(piece))),
    }
}

/// Words, as opposed to a mistyped row, which still has its dots and is reported.
fn is_title(line: &str) -> bool {
    let drawn = symbols(line)
        .filter(|symbol| matches!(symbol, '.' | '_' | '#'))
        .count();
    let foreign = symbols(line)
        .filter(|&symbol| cell(symbol).is_none())
        .count();
    foreign > 0
        && (drawn == 0 || foreign > drawn && symbols(line).count() != WIDTH || foreign > 2 * drawn)
}

impl Board {
    /// The filled cells of rows given bottom first. Rows past the field's top are left out.
    pub fn from_rows(rows: &[Row]) -> Self {
        let mut board = Self::default();
        for (y, row) in (0..).zip(rows) {
            for (x, _) in (0..).zip(row).filter(|(_, cell)| cell.is_some()) {
                board.fill(x, y);
            }
        }
        board
    }

    /// All 40 rows, bottom first, with every block as garbage.
    pub fn rows(&self) -> Vec<Row> {
        let row = |y| std::array::from_fn(|x| self.filled(x as i32, y).then_some(Cell::Garbage));
        (0..HEIGHT as i32).map(row).collect()
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        parse_rows(text).map(|rows| Self::from_rows(&rows))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in (0..self.height() as i32).rev() {
            let row = (0..WIDTH as i32).map(|x| if self.filled(x, y) { '#' } else { '.' });
            writeln!(f, "{}", row.collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board(\n{self})")
    }
}

/// A queue holds something that is not a piece.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("piece {position} of the queue is {found:?}; the pieces are I, O, T, L, J, S and Z")]
pub struct QueueError {
    /// Its place in the queue, from 1.
    pub position: usize,
    /// The character.
    pub found: char,
}

/// Reads piece letters of either case, with or without spaces and commas between them.
pub fn parse_queue(text: &str) -> Result<Vec<Piece>, QueueError> {
    (1..)
        .zip(symbols(text).filter(|&symbol| symbol != ','))
        .map(|(position, found)| Piece::from_letter(found).ok_or(QueueError { position, found }))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{board, boards, seeded};

    #[test]
    fn a_board_as_people_save_it_reads_like_a_clean_one() {
        let clean = board("##........\n#...######\n");
        for text in [
            "\u{feff}##........\r\n#...######\r\n",
            "##........\r#...######",
            "My T-spin\n\n  xx________ \n\n  g...LLLjjj\n\n",
            "# practice board\n# # . . . . . . . .\n#...######",
        ] {
            assert_eq!(text.parse(), Ok(clean), "{text:?}");
        }
    }

    #[test]
    fn an_error_names_the_line() {
        let error = |text: &str| text.parse::<Board>().unwrap_err();
        assert_eq!(
            error("\n##..?.....\n#........."),
            BoardError::Character {
                line: 2,
                found: '?'
            }
        );
        assert_eq!(
            error("#.........\r\n##."),
            BoardError::Width { line: 2, found: 3 }
        );
        assert_eq!(error("##########"), BoardError::Full { line: 1 });
        assert_eq!(
            error("hello"),
            BoardError::Character {
                line: 1,
                found: 'h'
            }
        );
        assert_eq!(
            error(&"#.........\n".repeat(41)),
            BoardError::Height { line: 41 }
        );
    }

    #[test]
    fn a_queue_names_the_piece_at_fault() {
        assert_eq!(
            parse_queue("i, O t"),
            Ok(vec![Piece::I, Piece::O, Piece::T])
        );
        assert_eq!(
            parse_queue("I,OX"),
            Err(QueueError {
                position: 3,
                found: 'X'
            })
        );
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_printed_board_reads_back(field in boards()) {
            prop_assert_eq!(field.to_string().parse(), Ok(field));
            prop_assert_eq!(Board::from_rows(&field.rows()), field);
        }
    }
}
