//! Painting with keys or a gamepad: a brush goes from cell to cell, and paints while its key is down.

use bevy::prelude::*;
use sim::{Inputs, Seat, Seats, Ticks};
use stacker::{VISIBLE_HEIGHT, WIDTH};
use stage::theme::GOLD;
use stage::{Canvas, View};

use super::work::{Room, Tool};
use crate::info::tools::{BRUSH, PAINT};
use crate::view::layout::{CELL, WELL, on_side};

const WAYS: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];
const FIRST_REPEAT: Ticks = Ticks(30);
const REPEAT: Ticks = Ticks(9);

/// Beside a [`Room`].
#[derive(Component, Default)]
pub(super) struct Brush {
    /// It is not shown until it is first used.
    cell: Option<IVec2>,
    /// Until a held key moves it again.
    wait: Ticks,
}

pub(super) fn move_brushes(rooms: Query<(&mut Room, &mut Brush, &Seats)>, people: Query<&Inputs>) {
    for (mut room, mut brush, seats) in rooms {
        let Ok(inputs) = people.get(seats[0]) else {
            continue;
        };
        let is_pressed = |name| {
            inputs
                .presses()
                .iter()
                .any(|it| it.down && it.action == name)
        };
        let held = BRUSH
            .iter()
            .zip(WAYS)
            .filter(|(it, _)| inputs.is_down(it.name));
        let (way, is_new): (IVec2, _) = (
            held.map(|(_, way)| way).sum(),
            BRUSH.iter().any(|it| is_pressed(it.name)),
        );
        brush.wait = brush.wait - Ticks(1);
        if way != IVec2::ZERO && (is_new || brush.wait == Ticks(0)) {
            let last = IVec2::new(WIDTH as i32, VISIBLE_HEIGHT as i32) - 1;
            let cell = (brush.cell.unwrap_or_default() + way).clamp(IVec2::ZERO, last);
            *brush = Brush {
                cell: Some(cell),
                wait: if is_new { FIRST_REPEAT } else { REPEAT },
            };
            room.asked.extend(
                (inputs.is_down(PAINT.name) && !is_pressed(PAINT.name))
                    .then_some(Tool::Paint(cell)),
            );
        }
        if is_pressed(PAINT.name) {
            room.asked
                .push(Tool::BeginStroke(*brush.cell.get_or_insert_default()));
        }
    }
}

pub(super) fn draw_brushes(views: Query<(&View, &mut Canvas)>, brushes: Query<&Brush>) {
    for (view, mut canvas) in views {
        if let Ok(&Brush {
            cell: Some(cell), ..
        }) = brushes.get(view.game)
        {
            let corner = WELL.min + cell.as_vec2() * CELL;
            on_side(&mut canvas, Seat(0), |it| {
                it.frame(Rect::from_corners(corner, corner + CELL), 4.0, 3.0, GOLD)
            });
        }
    }
}
