//! Turns keys, pointers and pasted text into what a room is asked to do.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use sim::{Clock, Seat};
use stacker::{VISIBLE_HEIGHT, WIDTH, parse_queue, parse_rows};
use stage::{Canvas, Keystroke, Notice, Paste, Pasted, Pointed, View};

use super::work::{Room, Tool};
use crate::info::tools;
use crate::position::StartingPosition;
use crate::view::layout::{CELL, WELL, origin};
use crate::view::panels::queue_slot_at;

/// No board or fumen is longer, in bytes.
const LONGEST_PASTE: usize = 64 * 1024;

pub(super) fn read_keys(
    mut keystrokes: MessageReader<Keystroke>,
    mut room: Single<&mut Room>,
    mut commands: Commands,
) {
    for action in keystrokes.read().filter_map(|it| it.action) {
        let all = [
            (tools::UNDO, Tool::Undo),
            (tools::REDO, Tool::Redo),
            (tools::ADVISE, Tool::Advise),
            (tools::GRAVITY, Tool::Gravity),
            (tools::PIECE, Tool::OtherPiece),
            (tools::GARBAGE, Tool::Garbage),
            (tools::CLEAR, Tool::Clear),
        ];
        room.asked.extend(
            all.into_iter()
                .find(|it| it.0.name == action)
                .map(|it| it.1),
        );
        if action == tools::PASTE.name {
            commands.trigger(Paste);
        }
    }
}

/// `stroke` is the pointer that is painting, and the cell that it was last on.
pub(super) fn read_pointers(
    mut pointed: MessageReader<Pointed>,
    room: Single<(Entity, &mut Room, &Clock)>,
    views: Query<(&View, &Canvas)>,
    mut stroke: Local<Option<(Option<u64>, IVec2)>>,
) {
    let (match_id, mut room, clock) = room.into_inner();
    let Some((_, canvas)) = views
        .iter()
        .find(|it| it.0.game == match_id && !clock.paused)
    else {
        *stroke = None;
        return pointed.clear();
    };
    for event in pointed.read().filter(|it| !it.is_secondary) {
        let point = canvas.point_at(event.at) - origin(canvas, Seat(0));
        let last = IVec2::new(WIDTH as i32, VISIBLE_HEIGHT as i32) - 1;
        let cell = ((point - WELL.min) / CELL)
            .floor()
            .as_ivec2()
            .clamp(IVec2::ZERO, last);
        match (event.phase, *stroke) {
            (TouchPhase::Started, _) if WELL.contains(point) => {
                room.asked.push(Tool::BeginStroke(cell));
                *stroke = Some((event.finger, cell));
            }
            (TouchPhase::Started, _) => room.asked.extend(queue_slot_at(point).map(Tool::Cycle)),
            (TouchPhase::Moved, Some((finger, mut from))) if finger == event.finger => {
                while from != cell {
                    from += (cell - from).signum();
                    room.asked.push(Tool::Paint(from));
                }
                *stroke = Some((finger, cell));
            }
            (_, Some((finger, _))) if finger == event.finger => *stroke = None,
            _ => {}
        }
    }
}

pub(super) fn take_pasted(
    pasted: On<Pasted>,
    mut room: Single<&mut Room>,
    mut notices: MessageWriter<Notice>,
) {
    match read(&pasted.0) {
        Ok(tool) => room.asked.push(tool),
        Err(cause) => _ = notices.write(Notice(sim::capitalised(&cause) + ".")),
    }
}

fn read(text: &str) -> Result<Tool, String> {
    let unknown = "copy a fumen, rows of a board, or pieces such as TIOLJ, and then paste";
    sim::ensure(
        !text.trim().is_empty() && text.len() <= LONGEST_PASTE,
        unknown,
    )?;
    if let Some(position) = StartingPosition::of_fumen(text) {
        return position.map(Tool::Load);
    } else if let Ok(pieces) = parse_queue(text) {
        return Ok(Tool::Queue(pieces));
    }
    let mut rows = parse_rows(text).map_err(|_| unknown)?;
    rows.retain(|row| row.contains(&None));
    Ok(Tool::Load(StartingPosition { rows, ..default() }))
}
