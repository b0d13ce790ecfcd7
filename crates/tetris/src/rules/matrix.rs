//! The stack: the engine's bitboard, with a colour for each block.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use stacker::{Board, Cell, HEIGHT, Lock, Placement, Row, WIDTH};

/// A seat's locked blocks.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Drawn", try_from = "Drawn")]
pub(crate) struct Matrix {
    board: Board,
    /// From the bottom, as far as there are blocks.
    rows: Vec<Row>,
    /// How many of them, at the bottom, rose as garbage.
    garbage_rows: u32,
}

/// A matrix as it is saved: a text for each row, from the bottom.
#[derive(Serialize, Deserialize)]
struct Drawn {
    rows: Vec<String>,
    garbage_rows: u32,
}

impl Matrix {
    pub(crate) fn new(rows: &[Row]) -> Self {
        Self {
            board: Board::from_rows(rows),
            rows: rows.to_vec(),
            garbage_rows: 0,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn garbage_rows(&self) -> u32 {
        self.garbage_rows
    }

    /// Locks a piece, and says how many of the rows that it cleared were garbage.
    pub(crate) fn lock(&mut self, placement: Placement) -> (Lock, u32) {
        for (x, y) in placement.location.cells() {
            self.rows
                .resize(self.rows.len().max(y as usize + 1), Row::default());
            self.rows[y as usize][x as usize] = Some(Cell::Piece(placement.location.piece));
        }
        self.rows.retain(|row| row.contains(&None));
        let lock = self.board.lock(placement);
        let dug = (lock.rows & ((1 << self.garbage_rows) - 1)).count_ones();
        self.garbage_rows -= dug;
        (lock, dug)
    }

    /// Fills or empties a cell, unless that would leave its row full.
    pub(crate) fn paint(&mut self, (x, y): (usize, usize), cell: Option<Cell>) {
        let mut rows = self.rows.clone();
        rows.resize(rows.len().max(y + 1), Row::default());
        rows[y][x] = cell;
        if rows[y].contains(&None) {
            while rows.pop_if(|row| *row == Row::default()).is_some() {}
            let garbage_rows = self.garbage_rows.min(rows.len() as u32);
            *self = Self {
                garbage_rows,
                ..Self::new(&rows)
            };
        }
    }

    /// Raises one row of garbage. Returns false if that pushed blocks out of the field.
    pub(crate) fn raise(&mut self, hole: usize) -> bool {
        self.rows.insert(
            0,
            std::array::from_fn(|x| (x != hole).then_some(Cell::Garbage)),
        );
        self.rows.truncate(HEIGHT);
        self.garbage_rows = (self.garbage_rows + 1).min(HEIGHT as u32);
        self.board.raise(1, hole)
    }
}

impl From<Matrix> for Drawn {
    fn from(matrix: Matrix) -> Self {
        let text = |row: &Row| {
            row.iter()
                .map(|cell| cell.map_or('.', char::from))
                .collect()
        };
        Self {
            rows: matrix.rows.iter().map(text).collect(),
            garbage_rows: matrix.garbage_rows,
        }
    }
}

impl TryFrom<Drawn> for Matrix {
    type Error = &'static str;

    fn try_from(Drawn { rows, garbage_rows }: Drawn) -> Result<Self, Self::Error> {
        let read = |text: &String| {
            let cells: Vec<_> = text
                .chars()
                .take(WIDTH + 1)
                .map(|letter| (letter != '.').then(|| letter.into()))
                .collect();
            Row::try_from(cells).ok().filter(|row| row.contains(&None))
        };
        let rows: Option<Vec<Row>> = rows.iter().map(read).collect();
        let rows = rows.filter(|rows| (garbage_rows as usize..=HEIGHT).contains(&rows.len()));
        Ok(Self {
            garbage_rows,
            ..Self::new(&rows.ok_or("the stack is impossible")?)
        })
    }
}
