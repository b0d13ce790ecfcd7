//! What a learner sees of its well, and of its rival's.

use bevy::prelude::*;
use sim::{Elapsed, Learning, Seats};
use stacker::{Board, Piece, WIDTH};

use crate::bots::{Side, SideItem};
use crate::rules::{PREVIEWS, Tetris};

/// The rows that are shown: the visible ones, and those that pieces enter by.
pub(super) const ROWS: usize = 24;
const PIECES: usize = Piece::ALL.len();
pub(super) const FIELDS: [(&str, usize); 8] = [
    ("board", ROWS * WIDTH),
    ("piece", PIECES),
    ("place", 6),
    ("hold", PIECES + 1),
    ("previews", PREVIEWS * PIECES),
    ("standing", 4),
    ("rival_board", ROWS * WIDTH),
    ("rival_standing", 4),
];
/// What is observed as 1, in lines or in clears.
const COUNT: f32 = 10.0;
/// In lines.
const ROUND_MERIT: f32 = 10.0;

pub(super) fn observe(
    (InRef(observers), InMut(rows), InMut(merits)): (InRef<[Entity]>, InMut<[f32]>, InMut<[f32]>),
    matches: Query<(&Tetris, &Seats, &Elapsed)>,
    sides: Query<Side>,
) {
    let all = observers
        .iter()
        .zip(merits)
        .zip(Learning::cut(FIELDS, rows));
    for ((&observer, merit), fields) in all {
        let [
            board,
            piece,
            place,
            hold,
            previews,
            standing,
            rival_board,
            rival_standing,
        ] = fields;
        let Ok(side) = sides.get(observer) else {
            continue;
        };
        let Ok((rules, seats, now)) = matches.get(side.owner.0) else {
            continue;
        };
        write_board(board, side.matrix.board());
        standing.copy_from_slice(&describe(&side, now));
        if let Some(falling) = side.piece_state.falling() {
            let at = falling.placement.location;
            piece[at.piece as usize] = 1.0;
            (place[0], place[1]) = (
                f32::from(at.x) / WIDTH as f32,
                f32::from(at.y) / ROWS as f32,
            );
            place[2 + at.orientation as usize] = 1.0;
        }
        if let Some(held) = side.queue.held {
            hold[held as usize] = 1.0;
        }
        hold[PIECES] = (!side.queue.hold_spent).into();
        for (numbers, &next) in previews.chunks_exact_mut(PIECES).zip(&side.queue.previews) {
            numbers[next as usize] = 1.0;
        }
        if let Some(Ok(rival)) = side.rival(seats).map(|it| sides.get(it)) {
            write_board(rival_board, rival.matrix.board());
            rival_standing.copy_from_slice(&describe(&rival, now));
        }
        *merit = side.totals.lines as f32;
        if rules.mode.is_fight() {
            let rival = seats.rival_of(*side.seat).and_then(|it| sides.get(it).ok());
            let lead = side.totals.rounds as f32 - rival.map_or(0.0, |it| it.totals.rounds as f32);
            *merit += side.totals.attack as f32 + ROUND_MERIT * lead;
        }
    }
}

fn write_board(field: &mut [f32], board: &Board) {
    for (y, row) in field
        .chunks_exact_mut(WIDTH)
        .take(board.height() as usize)
        .enumerate()
    {
        for (number, column) in row.iter_mut().zip(board.columns()) {
            *number = (column >> y & 1) as u8 as f32;
        }
    }
}

fn describe(side: &SideItem, &Elapsed(now): &Elapsed) -> [f32; 4] {
    let ready = side.garbage.waiting.iter().filter(|(_, from)| *from <= now);
    let (streak, ready) = (side.totals.streak, ready.map(|(lines, _)| lines).sum());
    [
        streak.combo,
        streak.back_to_back,
        side.garbage.lines(),
        ready,
    ]
    .map(|it| it as f32 / COUNT)
}
