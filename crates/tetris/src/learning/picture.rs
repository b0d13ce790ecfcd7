//! A plain picture of a seat's well, with hold on its left and the previews on its right.

use bevy::prelude::*;
use stacker::{Cell, Orientation, Piece, WIDTH};

use super::observation::ROWS;
use super::placements::side_of;
use crate::colours::colour_of;
use crate::rules::PREVIEWS;

/// A cell's side, and the cells on each side of the well.
const CELL: f32 = 12.0;
const MARGIN: i32 = 6;
const WELL: Color = Color::srgb(0.08, 0.08, 0.12);

pub(super) fn paint(world: &World, seat: Entity) -> Option<(Rect, Vec<(Rect, Color)>)> {
    let (_, side) = side_of(world, seat)?;
    let area = |x: [i32; 2], y: [i32; 2]| {
        let [low, high] = [0, 1].map(|end| IVec2::new(x[end], y[end]).as_vec2() * CELL);
        Rect::from_corners(low, high)
    };
    let (width, height) = (WIDTH as i32, ROWS as i32);
    let mut shapes = vec![(area([0, width], [0, height]), WELL)];
    let mut block = |(x, y), cell| shapes.push((area([x, x + 1], [y, y + 1]), colour_of(cell)));
    for (y, row) in (0..).zip(side.matrix.rows()) {
        (0..)
            .zip(row)
            .filter_map(|(x, cell)| Some(((x, y), (*cell)?)))
            .for_each(|(at, cell)| block(at, cell));
    }
    if let Some(at) = side.piece_state.falling().map(|it| it.placement.location) {
        (at.cells().into_iter()).for_each(|cell| block(cell, Cell::Piece(at.piece)));
    }
    let mut beside = |piece: Piece, x: i32, y: i32| {
        for (dx, dy) in piece.cells(Orientation::North) {
            block((x + i32::from(dx), y + i32::from(dy)), Cell::Piece(piece));
        }
    };
    (side.queue.held.into_iter()).for_each(|held| beside(held, 2 - MARGIN, height - 4));
    for (place, &next) in (0..).zip(side.queue.previews.iter().take(PREVIEWS)) {
        beside(next, width + 2, height - 4 - 3 * place);
    }
    Some((area([-MARGIN, width + MARGIN], [0, height]), shapes))
}
