//! Where each seat's side is on the canvas, and how it is tinted.

use bevy::prelude::*;
use sim::Seat;
use stage::{Canvas, theme};

use crate::info::TETRIS;
use crate::rules::{Garbage, Matrix};

/// The side of a cell.
pub(super) const CELL: f32 = 30.0;
/// A seat's well, round the origin of its side.
pub(super) const WELL: Rect = Rect {
    min: Vec2::new(-5.0 * CELL, -10.0 * CELL),
    max: Vec2::new(5.0 * CELL, 10.0 * CELL),
};
pub(super) const SIDE_SIZE: Vec2 = Vec2::new(624.0, 690.0);

/// Where the middle of a seat's well is on the canvas.
pub(super) fn origin(canvas: &Canvas, seat: Seat) -> Vec2 {
    canvas.pane(seat.index()) - Vec2::new(16.0, 36.0)
}

/// Draws with the origin in the middle of a seat's well.
pub(super) fn on_side(canvas: &mut Canvas, seat: Seat, draw: impl FnOnce(&mut Canvas)) {
    canvas.within(origin(canvas, seat), 1.0, draw);
}

pub(super) fn accent(seat: Seat) -> Color {
    if seat.0 == 0 {
        TETRIS.accent
    } else {
        theme::RIVAL
    }
}

/// From 0 to 1, by the height that the stack will have once its garbage has risen.
pub(super) fn danger(matrix: &Matrix, garbage: &Garbage) -> f32 {
    ((matrix.board().height() + garbage.lines()).saturating_sub(8) as f32 / 10.0).min(1.0)
}
