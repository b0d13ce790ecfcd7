//! Copies the position to the clipboard, as fumen.

use std::io::Write;

use bevy::prelude::*;
use sim::Seats;
use stage::{Audible, CopyText, Keystroke, View};

use super::feel::TetrisView;
use crate::info::FUMEN;
use crate::position::to_fumen;
use crate::rules::{Matrix, PieceState, Queue};

/// Copies the position of the first seat that is a person's, or else of the first.
pub(super) fn copy_position(
    mut keystrokes: MessageReader<Keystroke>,
    views: Query<&View, (With<TetrisView>, With<Audible>)>,
    matches: Query<&Seats>,
    sides: Query<(&Matrix, &Queue, &PieceState, Has<sim::Inputs>)>,
    mut commands: Commands,
) {
    if !keystrokes.read().any(|it| it.action == Some(FUMEN.name)) {
        return;
    }
    for seats in matches.iter_many(views.iter().map(|view| view.game)) {
        let Some((matrix, queue, piece_state, _)) = sides
            .iter_many(seats.iter())
            .min_by_key(|&(.., is_person)| !is_person)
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
