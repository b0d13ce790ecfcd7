//! A piece's cells, as the coach compares and draws them.

use bevy::prelude::*;
use sim::Mark;
use stacker::Location;

/// In order, so that two spellings of one place are equal.
pub(super) fn cells_of(location: Location) -> Vec<IVec2> {
    let mut cells = location.cells();
    cells.sort();
    cells.map(IVec2::from).into()
}

pub(super) fn outline(location: Location) -> Mark {
    Mark::Cells(cells_of(location))
}

/// Words in one of some cells.
pub(super) fn label(cell: IVec2, words: impl ToString) -> Mark {
    Mark::Words(cell.as_vec2() + 0.5, words.to_string())
}
