//! Blocks, small pieces and outlines.

use bevy::prelude::*;
use stacker::{Cell, Orientation, Piece};
use stage::Canvas;

use super::layout::{CELL, WELL};
pub(super) use crate::colours::colour_of;

pub(super) fn cell_rect(x: i32, y: i32) -> Rect {
    let min = WELL.min + CELL * Vec2::new(x as f32, y as f32);
    Rect {
        min,
        max: min + CELL,
    }
}

/// One block, `paleness` of the way to white.
pub(super) fn block(canvas: &mut Canvas, cell_rect: Rect, cell: Cell, paleness: f32) {
    let face = cell_rect.inflate(-cell_rect.width() / 30.0);
    canvas.tile(face, colour_of(cell).mix(&Srgba::WHITE.into(), paleness));
    if let Cell::Piece(piece) = cell {
        canvas.pattern(face, piece as usize);
    }
}

/// A piece as the previews and hold show it, in the colour of `cell`.
pub(super) fn small_piece(canvas: &mut Canvas, piece: Piece, centre: Vec2, cell: Cell) {
    const SIDE: f32 = 21.0;
    let cells = piece
        .cells(Orientation::North)
        .map(|(x, y)| SIDE * Vec2::new(x.into(), y.into()));
    let middle = cells
        .into_iter()
        .fold(Vec2::MAX, Vec2::min)
        .midpoint(cells.into_iter().fold(Vec2::MIN, Vec2::max));
    for at in cells {
        block(
            canvas,
            Rect::from_center_size(centre + at - middle, Vec2::splat(SIDE)),
            cell,
            0.0,
        );
    }
}

/// The edge of the shape that `cells` make.
pub(super) fn outline(canvas: &mut Canvas, cells: [(i32, i32); 4], width: f32, colour: Color) {
    for (x, y) in cells {
        let Rect { min, max } = cell_rect(x, y);
        let sides = [
            ((x - 1, y), min, min.with_y(max.y)),
            ((x + 1, y), max.with_y(min.y), max),
            ((x, y - 1), min, min.with_x(max.x)),
            ((x, y + 1), max.with_x(min.x), max),
        ];
        for (_, from, to) in sides
            .into_iter()
            .filter(|(beyond, ..)| !cells.contains(beyond))
        {
            canvas.line(from, to, width, colour);
        }
    }
}

/// The middle of the shape that `cells` make, moved into the nearest of them.
pub(super) fn heart(cells: [(i32, i32); 4]) -> Vec2 {
    let centres = cells.map(|(x, y)| cell_rect(x, y).center());
    let middle = centres.iter().sum::<Vec2>() / 4.0;
    centres
        .into_iter()
        .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
        .unwrap_or(middle)
}
