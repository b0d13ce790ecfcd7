//! Any wall as a map of one size, whose cells are those of the journey's levels.

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use physics::Grid;

use crate::rules::{HALF_FIELD, Standing, Wall};

const COLUMNS: usize = 13;
const ROWS: usize = 29;
pub(super) const CELLS: usize = COLUMNS * ROWS;
const GRID: Grid = Grid {
    top_left: Vec2::new(-HALF_FIELD.x, HALF_FIELD.y),
    cell_size: Vec2::new(2.0 * HALF_FIELD.x / COLUMNS as f32, 22.0),
    columns: COLUMNS as u16,
    rows: ROWS as u16,
};
/// What each hit that a brick has left is observed as, and what a brick that never breaks is.
const HIT: f32 = 0.25;
const UNBREAKABLE: f32 = -1.0;

/// The map of a wall, row by row from the top. It is kept, since most steps change no brick.
#[derive(Default)]
pub(super) struct BrickMap {
    /// What it was made from.
    source: (Option<(Grid, Vec2)>, Vec<Option<Standing>>),
    /// The last tick at which that wall could have changed.
    touched: Option<Tick>,
    cells: Vec<f32>,
}

impl BrickMap {
    /// The map of `wall`, with every place multiplied by `mirror`.
    pub(super) fn of(&mut self, wall: Ref<Wall>, mirror: Vec2) -> &[f32] {
        let layout = Some((*wall.grid(), mirror));
        let is_touched = self.touched.replace(wall.last_changed()) != Some(wall.last_changed());
        if self.source.0 != layout || is_touched && self.source.1 != wall.cells() {
            self.source = (layout, wall.cells().into());
            self.draw(&wall, mirror);
        }
        &self.cells
    }

    fn draw(&mut self, wall: &Wall, mirror: Vec2) {
        self.cells.clear();
        self.cells.resize(CELLS, 0.0);
        // A brick does not count in a cell that it only grazes.
        let size = wall.grid().cell_size;
        let core = size - size.min(GRID.cell_size) * 0.9;
        for (cell, Standing { brick, hits }) in wall.bricks() {
            let worth = match brick.is_breakable() {
                true => HIT * f32::from(hits),
                false => UNBREAKABLE,
            };
            let centre = wall.grid().rect(cell).center() * mirror;
            for cell in GRID.cells_in(Rect::from_center_size(centre, core)) {
                let shown =
                    &mut self.cells[usize::from(cell.row) * COLUMNS + usize::from(cell.column)];
                *shown = if *shown == 0.0 {
                    worth
                } else {
                    shown.max(worth)
                };
            }
        }
    }
}
