//! Text in columns.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use sim::printable;

/// Rows of cells, which may hold anyone's text.
pub(crate) struct Table {
    cells: comfy_table::Table,
    text_columns: usize,
}

impl Table {
    /// The first `text_columns` are set to the left, and the rest, which hold numbers, to the right.
    pub(crate) fn new(text_columns: usize) -> Self {
        let mut cells = comfy_table::Table::new();
        cells.load_style(presets::NOTHING);
        Self {
            cells,
            text_columns,
        }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| printable(cell.as_ref()));
        for column in self.cells.add_row(cells).column_iter_mut() {
            column.set_padding((0, 2));
            if column.index >= self.text_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.cells.trim_fmt())
    }
}

/// Anyone's text, with its further lines set in under the first.
pub(crate) fn set_in(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| printable(&line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n    ")
}
