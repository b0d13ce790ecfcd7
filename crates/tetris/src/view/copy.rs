//! Copies the position to the clipboard, as fumen.

use std::io::Write;

use bevy::prelude::*;
use sim::{Seat, Seats};
use stage::{Audible, Canvas, CopyText, Keystroke, View};

use super::feel::TetrisView;
use super::layout::has_side;
use crate::info::FUMEN;
use crate::position::to_fumen;
use crate::rules::{Matrix, PieceState, Queue};

/// Copies the position of the first seat that is a person's, or else of the first with a side.
pub(super) fn copy_position(
    mut keystrokes: MessageReader<Keystroke>,
    views: Query<(&View, &Canvas), (With<TetrisView>, With<Audible>)>,
    matches: Query<&Seats>,
    sides: Query<(&Matrix, &Queue, &PieceState, &Seat, Has<sim::Inputs>)>,
    mut commands: Commands,
) {
    if !keystrokes.read().any(|it| it.action == Some(FUMEN.name)) {
        return;
    }
    for (view, canvas) in &views {
        let seats = matches.get(view.game).map_or(&[][..], |seats| seats);
        let Some((matrix, queue, piece_state, ..)) = sides
            .iter_many(seats)
            .min_by_key(|&(.., &seat, is_person)| (!is_person, !has_side(canvas, seat)))
        else {
            continue;
        };
        let current = piece_state
            .falling()
            .map(|falling| falling.placement.location.piece);
        let fumen = to_fumen(
            matrix.rows(),
            queue.held,
            current.into_iter().chain(queue.previews.iter().copied()),
        );
        writeln!(std::io::stdout(), "{fumen}").ok();
        let (what, text) = ("position", fumen);
        commands.trigger(CopyText { what, text });
    }
}
