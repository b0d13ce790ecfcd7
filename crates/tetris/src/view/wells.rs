//! Draws each well: its stack, its piece, its waiting garbage and its banner.

use bevy::prelude::*;
use sim::{Outcome, Remark, Seat, Seats, Ticks};
use stacker::{Cell, VISIBLE_HEIGHT, WIDTH};
use stage::theme::{BAD, GOLD, LINE, TEXT};
use stage::{Canvas, Label, View};

use super::blocks::{self, cell_rect, colour_of};
use super::feel::TetrisView;
use super::layout::{CELL, SIDE_SIZE, WELL, accent, on_side, ordinal};
use crate::rules::{Contender, Garbage, Matrix, Mode, PieceState, Round, Tetris};

/// A stack of this height is a danger.
const HIGH_STACK: u32 = 15;

pub(super) fn draw_wells(
    mut views: Query<(&View, &mut Canvas), With<TetrisView>>,
    matches: Query<(&Tetris, &Seats, &sim::Elapsed)>,
    sides: Query<(&Seat, &Matrix, &PieceState, &Garbage)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, seats, now)) = matches.get(view.game) else {
            continue;
        };
        if rules.mode != Mode::Royale {
            canvas.divide(seats.len(), SIDE_SIZE);
        }
        for (&seat, matrix, piece_state, garbage) in sides.iter_many(seats.iter()) {
            on_side(&mut canvas, seat, |canvas| {
                let is_high = matrix.board().height() + garbage.lines() >= HIGH_STACK;
                canvas.field(WELL, if is_high { BAD } else { accent(seat) });
                draw_grid(canvas);
                if is_high && piece_state.falling().is_some() {
                    let top = Rect {
                        min: WELL.min.with_y(6.0 * CELL),
                        ..WELL
                    };
                    canvas.gradient(top, BAD.with_alpha(0.0), BAD.with_alpha(0.12));
                    let at = Vec2::new(WELL.min.x + 44.0, WELL.max.y + 18.0);
                    canvas.label(Label::display("DANGER", at, 16.0).colour(BAD));
                }
                draw_stack(canvas, matrix, piece_state);
                draw_piece(canvas, rules, matrix, piece_state);
                draw_meter(canvas, garbage, now.0);
            });
        }
    }
}

fn draw_grid(canvas: &mut Canvas) {
    let colour = LINE.with_alpha(0.3);
    for x in (1..WIDTH).map(|column| WELL.min.x + CELL * column as f32) {
        canvas.line(WELL.min.with_x(x), WELL.max.with_x(x), 1.0, colour);
    }
    for y in (1..VISIBLE_HEIGHT).map(|row| WELL.min.y + CELL * row as f32) {
        canvas.line(WELL.min.with_y(y), WELL.max.with_y(y), 1.0, colour);
    }
}

fn draw_stack(canvas: &mut Canvas, matrix: &Matrix, piece_state: &PieceState) {
    for (y, row) in (0..).zip(matrix.rows().iter().take(VISIBLE_HEIGHT + 2)) {
        for (x, cell) in (0..).zip(row) {
            if let Some(cell) = *cell {
                let cell = if *piece_state == PieceState::ToppedOut {
                    Cell::Garbage
                } else {
                    cell
                };
                blocks::block(canvas, cell_rect(x, y), cell, 0.0);
            }
        }
    }
}

fn draw_piece(canvas: &mut Canvas, rules: &Tetris, matrix: &Matrix, piece_state: &PieceState) {
    let Some(falling) = piece_state.falling() else {
        return;
    };
    let (location, ghost) = (
        falling.placement.location,
        falling.placement.dropped(matrix.board()).location,
    );
    let cell = Cell::Piece(location.piece);
    for (x, y) in ghost.cells() {
        canvas.rect(
            cell_rect(x, y).inflate(-1.0),
            3.0,
            colour_of(cell).with_alpha(0.13),
        );
    }
    // It pales as its lock delay runs out.
    let resting = falling.resting.seconds() * 1000.0 / f32::from(rules.ruleset.lock_delay_ms);
    for (x, y) in location.cells() {
        canvas.glow(cell_rect(x, y), 3.0, 9.0, colour_of(cell).with_alpha(0.5));
    }
    for (x, y) in location.cells() {
        blocks::block(canvas, cell_rect(x, y), cell, 0.5 * resting.min(1.0));
    }
}

/// A bar for each waiting attack, which turns red when it is ready to rise.
fn draw_meter(canvas: &mut Canvas, garbage: &Garbage, now: Ticks) {
    let mut bottom = WELL.min.y;
    for &(lines, ready) in &garbage.waiting {
        let top = (bottom + CELL * lines as f32).min(WELL.max.y);
        if top > bottom {
            let bar = Rect::new(WELL.min.x - 16.0, bottom + 1.0, WELL.min.x - 7.0, top - 1.0);
            canvas.rect(bar, 3.0, if ready <= now { BAD } else { GOLD });
        }
        bottom = top;
    }
}

pub(super) fn draw_banners(
    mut views: Query<(&View, &mut Canvas), With<TetrisView>>,
    matches: Query<(&Seats, &Round, Option<&Outcome>)>,
    sides: Query<(&Seat, &PieceState, Option<&Contender>)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((seats, round, outcome)) = matches.get(view.game) else {
            continue;
        };
        for (&seat, piece_state, contender) in sides.iter_many(seats.iter()) {
            let place = contender.and_then(|it| it.place);
            let placed = place.map(|place| format!("{} PLACE", ordinal(place)));
            let has_won = outcome.is_some_and(|it| it.winner == Some(seat));
            let (words, colour) = match piece_state {
                PieceState::Waiting(_) if round.countdown.seconds() > 0.7 => ("READY", TEXT),
                PieceState::Waiting(_) if round.countdown > Ticks(0) => ("GO", GOLD),
                _ if let Some(placed) = placed.as_deref().filter(|_| !has_won) => (placed, TEXT),
                PieceState::ToppedOut => ("TOPPED OUT", BAD),
                _ if has_won && seats.len() > 1 => ("WINNER", GOLD),
                PieceState::Done if round.interval.is_some() => ("ROUND WON", GOLD),
                PieceState::Done => ("FINISHED", TEXT),
                _ => continue,
            };
            on_side(&mut canvas, seat, |canvas| {
                canvas.banner(words, WELL, colour)
            });
        }
    }
}

pub(super) fn draw_remarks(
    views: Query<(&View, &mut Canvas), With<TetrisView>>,
    remarks: Query<&Remark>,
) {
    for (view, mut canvas) in views {
        if let Ok(
            remark @ &Remark {
                seat: Some(seat), ..
            },
        ) = remarks.get(view.game)
        {
            on_side(&mut canvas, seat, |canvas| {
                canvas.within(WELL.min, 1.0, |canvas| canvas.remark(remark, CELL))
            });
        }
    }
}
