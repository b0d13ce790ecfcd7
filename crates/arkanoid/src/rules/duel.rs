//! The field of a duel: one fort behind each paddle.

use physics::Grid;

use super::HALF_FIELD;
use super::tuning::grid_with_rows_of;
use crate::levels::{Level, MAX_ROWS, cell_at};

/// A map of the whole field, with `fort` at its top and the mirror image at its bottom.
pub(super) fn face_to_face(fort: &Level) -> (Level, Grid) {
    let mut field = fort.resized(fort.extent().columns, MAX_ROWS);
    for (cell, brick) in fort.bricks() {
        field.set_brick(
            cell_at(cell.column.into(), MAX_ROWS - 1 - usize::from(cell.row)),
            Some(brick),
        );
    }
    let grid = grid_with_rows_of(field.extent(), 2.0 * HALF_FIELD.y / MAX_ROWS as f32);
    (field, grid)
}
