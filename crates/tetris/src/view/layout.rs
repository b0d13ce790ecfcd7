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

/// In a royale, the height of the tactics under a large well: beside the small wells, and under them.
const TACTICS_HEIGHTS: [f32; 2] = [46.0, 84.0];
/// The room for its small wells: the width of each flank, or else the height above.
const FLANK_WIDTH: f32 = 336.0;
const GALLERY_HEIGHT: f32 = 400.0;

/// Sizes the canvas for a royale, with these seats large.
pub(super) fn feature(canvas: &mut Canvas, [first, second]: [Seat; 2]) {
    let sides = SIDE_SIZE * Vec2::new(if first == second { 1.0 } else { 2.0 }, 1.0);
    let wide = sides + Vec2::new(2.0 * FLANK_WIDTH, TACTICS_HEIGHTS[0]);
    let tall = sides + Vec2::Y * (TACTICS_HEIGHTS[1] + GALLERY_HEIGHT);
    canvas.feature([first.index(), second.index()], [wide, tall]);
}

/// Whether a royale's small wells stand above the large one.
pub(super) fn is_upright(canvas: &Canvas) -> bool {
    canvas.size.y > SIDE_SIZE.y + GALLERY_HEIGHT
}

/// The boxes that a royale's small wells share.
pub(super) fn galleries(canvas: &Canvas) -> Vec<Rect> {
    let Vec2 { x, y } = canvas.size / 2.0;
    if is_upright(canvas) {
        return vec![Rect::new(-x, y - GALLERY_HEIGHT, x, y)];
    }
    let flank = |side: f32| Rect::new(side * x, -y, side * (x - FLANK_WIDTH), y);
    vec![flank(-1.0), flank(1.0)]
}

/// The box under a large well of a royale.
pub(super) fn tactics_box(canvas: &Canvas, seat: Seat) -> Rect {
    let size = SIDE_SIZE.with_y(TACTICS_HEIGHTS[usize::from(is_upright(canvas))]);
    let shift = match canvas.featured() {
        Some([first, second]) if first != second && first == seat.index() => -0.5,
        Some([first, second]) if first != second => 0.5,
        _ => 0.0,
    };
    let centre = Vec2::new(shift * size.x, (size.y - canvas.size.y) / 2.0);
    Rect::from_center_size(centre, size)
}

/// Whether a seat has a whole side, which in a royale most have not.
pub(super) fn has_side(canvas: &Canvas, seat: Seat) -> bool {
    (canvas.featured()).is_none_or(|large| large.contains(&seat.index()))
}

/// Where the middle of a seat's well is on the canvas, if it [has a side](has_side).
pub(super) fn origin(canvas: &Canvas, seat: Seat) -> Vec2 {
    let middle = match canvas.featured() {
        Some(_) => {
            let under = tactics_box(canvas, seat);
            Vec2::new(under.center().x, under.max.y + SIDE_SIZE.y / 2.0)
        }
        None => canvas.pane(seat.index()),
    };
    middle - Vec2::new(16.0, 36.0)
}

/// Draws with the origin in the middle of a seat's well, if it [has a side](has_side).
pub(super) fn on_side(canvas: &mut Canvas, seat: Seat, draw: impl FnOnce(&mut Canvas)) {
    if has_side(canvas, seat) {
        canvas.within(origin(canvas, seat), 1.0, draw);
    }
}

/// `1ST`, `2ND` and so on, as far as the twentieth.
pub(super) fn ordinal(place: u8) -> String {
    let ending = ["TH", "ST", "ND", "RD"].get(usize::from(place));
    format!("{place}{}", ending.unwrap_or(&"TH"))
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
