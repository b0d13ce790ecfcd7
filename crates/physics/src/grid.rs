//! Sweeps through a grid of bricks, whose seams a ball cannot feel.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sweep::{Hit, Sweep};

/// Where a grid lies. What fills its cells is the game's business.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The outer corner of the first cell.
    pub top_left: Vec2,
    /// A cell's width and height. There are no gaps between cells.
    pub cell_size: Vec2,
    /// Cells across.
    pub columns: u16,
    /// Cells down.
    pub rows: u16,
}

/// A place in a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// From the top.
    pub row: u16,
    /// From the left.
    pub column: u16,
}

impl Grid {
    /// The area of the whole grid.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(self.top_left, self.corner(self.columns, self.rows))
    }

    /// The area of one cell.
    #[inline]
    pub fn rect(&self, cell: Cell) -> Rect {
        Rect {
            min: self.corner(cell.column, cell.row + 1),
            max: self.corner(cell.column + 1, cell.row),
        }
    }

    /// The cells that `area` touches, row by row.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        // Casts saturate, so what lies before the grid comes out as 0.
        let span = |low: f32, high: f32, size: f32, count: u16| {
            (low / size) as u16..((high / size + 1.0) as u16).min(count)
        };
        let (origin, size) = (self.top_left, self.cell_size);
        let columns = span(
            area.min.x - origin.x,
            area.max.x - origin.x,
            size.x,
            self.columns,
        );
        span(
            origin.y - area.max.y,
            origin.y - area.min.y,
            size.y,
            self.rows,
        )
        .flat_map(move |row| columns.clone().map(move |column| Cell { row, column }))
    }

    /// The first solid cell that the ball touches. It looks only at cells along the path, and asks
    /// `solid` only about cells of the grid.
    #[inline]
    pub fn first_hit(&self, sweep: &Sweep, solid: impl Fn(Cell) -> bool) -> Option<Hit<Cell>> {
        // Most paths are one tick long, with nothing near them.
        let reach = sweep.velocity.abs() * sweep.seconds + sweep.radius + MARGIN;
        let (min, max) = (sweep.from - reach, sweep.from + reach);
        let is_below = max.y < self.corner(0, self.rows).y;
        let is_short = reach.cmplt(self.cell_size).all();
        if is_below || is_short && !self.cells_in(Rect { min, max }).any(&solid) {
            return None;
        }
        self.first_hit_along(sweep, solid)
    }

    fn first_hit_along(&self, sweep: &Sweep, solid: impl Fn(Cell) -> bool) -> Option<Hit<Cell>> {
        let (enter, leave) = sweep.span_within(self.bounds().inflate(sweep.radius))?;
        // The path is taken a cell's length at a time, so that a long one can stop early.
        let cells = (sweep.velocity.abs() * (leave - enter) / self.cell_size).max_element();
        let strides = cells as u16 as u32 + 1;
        let stride = (leave - enter) / strides as f32;
        let mut first = None;
        for index in 0..strides {
            let start = enter + stride * index as f32;
            let end = start + stride;
            let area = Rect::from_corners(sweep.at(start), sweep.at(end));
            for cell in self.cells_in(area.inflate(sweep.radius + MARGIN)) {
                if solid(cell) {
                    first = Hit::earlier(first, self.cell_hit(sweep, cell, &solid));
                }
            }
            if first.is_some_and(|hit| hit.seconds <= end) {
                break;
            }
        }
        first
    }

    /// A corner that a neighbour continues is part of a flat wall, and bounces like one.
    fn cell_hit(
        &self,
        sweep: &Sweep,
        cell: Cell,
        solid: &impl Fn(Cell) -> bool,
    ) -> Option<Hit<Cell>> {
        let mut hit = sweep.rect(self.rect(cell))?.on(cell);
        if hit.normal.x != 0.0 && hit.normal.y != 0.0 {
            let step = |index: u16, by: f32, count: u16| {
                index
                    .checked_add_signed(by.signum() as i16)
                    .filter(|&next| next < count)
            };
            let column = step(cell.column, hit.normal.x, self.columns);
            let row = step(cell.row, -hit.normal.y, self.rows);
            if column.is_some_and(|column| solid(Cell { column, ..cell })) {
                hit.normal = Vec2::new(0.0, hit.normal.y.signum());
            } else if row.is_some_and(|row| solid(Cell { row, ..cell })) {
                hit.normal = Vec2::new(hit.normal.x.signum(), 0.0);
            }
        }
        (hit.normal.dot(sweep.velocity) < 0.0).then_some(hit)
    }

    #[inline]
    fn corner(&self, column: u16, row: u16) -> Vec2 {
        self.top_left + self.cell_size * Vec2::new(f32::from(column), -f32::from(row))
    }
}

/// Units added round a path when listing its cells, so that rounding never leaves one out.
const MARGIN: f32 = 0.01;
