//! Draws a match: for each seat a well, with its queue and figures beside it.
//!
//! Its labels keep to few sizes, since the first use of each holds up a frame to make an atlas.

mod blocks;
mod feel;
mod mind;
mod panels;
mod sounds;

use std::io::Write;

use bevy::prelude::*;
use sim::{Members, Outcome, Seat, Ticks};
use stacker::{Cell, VISIBLE_HEIGHT, WIDTH};
use stage::theme::{self, BAD, GOLD, LINE, TEXT};
use stage::{AddView, Audible, Canvas, Drawing, Keystroke, Label, Notice, View};

use crate::info::{FUMEN, TETRIS};
use crate::position::to_fumen;
use crate::rules::{Garbage, Hand, Matrix, Queue, Round, Tetris};
use blocks::{CELL, cell_rect, colour_of};

pub(crate) fn plugin(app: &mut App) {
    app.add_view::<Tetris, TetrisView>().add_systems(
        Update,
        (
            sounds::play_sounds,
            feel::react,
            draw_wells,
            mind::draw_minds,
            panels::draw_panels,
            feel::draw_motion,
            draw_banners,
            print_fumen,
        )
            .chain()
            .in_set(Drawing::Views),
    );
}

/// A seat's well, round the origin of its side.
const WELL: Rect = Rect {
    min: Vec2::new(-5.0 * CELL, -10.0 * CELL),
    max: Vec2::new(5.0 * CELL, 10.0 * CELL),
};
const SIDE_SIZE: Vec2 = Vec2::new(624.0, 690.0);
/// A stack of this height is a danger.
const HIGH_STACK: u32 = 15;

/// What a view remembers from frame to frame.
#[derive(Component, Default)]
struct TetrisView {
    motion: feel::Motion,
}

/// Where the middle of a seat's well is on the canvas.
fn origin(canvas: &Canvas, seat: Seat) -> Vec2 {
    canvas.pane(seat.index()) - Vec2::new(16.0, 36.0)
}

/// Draws with the origin in the middle of a seat's well.
fn on_side(canvas: &mut Canvas, seat: Seat, draw: impl FnOnce(&mut Canvas)) {
    canvas.within(origin(canvas, seat), 1.0, draw);
}

fn accent(seat: Seat) -> Color {
    if seat.0 == 0 {
        TETRIS.accent
    } else {
        theme::RIVAL
    }
}

/// From 0 to 1, by the height that the stack will have once its garbage has risen.
fn danger(matrix: &Matrix, garbage: &Garbage) -> f32 {
    ((matrix.board().height() + garbage.lines()).saturating_sub(8) as f32 / 10.0).min(1.0)
}

fn draw_wells(
    mut views: Query<(&View, &mut Canvas), With<TetrisView>>,
    matches: Query<(&Tetris, &Members, &sim::Elapsed)>,
    seats: Query<(&Seat, &Matrix, &Hand, &Garbage)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, members, now)) = matches.get(view.game) else {
            continue;
        };
        canvas.divide(members.len(), SIDE_SIZE);
        for (&seat, matrix, hand, garbage) in seats.iter_many(members.iter()) {
            on_side(&mut canvas, seat, |canvas| {
                let is_high = matrix.board().height() + garbage.lines() >= HIGH_STACK;
                canvas.field(WELL, if is_high { BAD } else { accent(seat) });
                draw_grid(canvas);
                if is_high && hand.falling().is_some() {
                    let top = Rect {
                        min: WELL.min.with_y(6.0 * CELL),
                        ..WELL
                    };
                    canvas.gradient(top, BAD.with_alpha(0.0), BAD.with_alpha(0.12));
                    let at = Vec2::new(WELL.min.x + 44.0, WELL.max.y + 18.0);
                    canvas.label(Label::display("DANGER", at, 16.0).colour(BAD));
                }
                draw_stack(canvas, matrix, hand);
                draw_piece(canvas, rules, matrix, hand);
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

fn draw_stack(canvas: &mut Canvas, matrix: &Matrix, hand: &Hand) {
    for (y, row) in (0..).zip(matrix.rows().iter().take(VISIBLE_HEIGHT + 2)) {
        for (x, cell) in (0..).zip(row) {
            if let Some(cell) = *cell {
                let cell = if *hand == Hand::ToppedOut {
                    Cell::Garbage
                } else {
                    cell
                };
                blocks::block(canvas, cell_rect(x, y), cell, 0.0);
            }
        }
    }
}

fn draw_piece(canvas: &mut Canvas, rules: &Tetris, matrix: &Matrix, hand: &Hand) {
    let Some(falling) = hand.falling() else {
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

fn draw_banners(
    mut views: Query<(&View, &mut Canvas), With<TetrisView>>,
    matches: Query<(&Members, &Round, Option<&Outcome>)>,
    seats: Query<(&Seat, &Hand)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((members, round, outcome)) = matches.get(view.game) else {
            continue;
        };
        for (&seat, hand) in seats.iter_many(members.iter()) {
            let (words, colour) = match hand {
                Hand::Waiting(_) if round.countdown.seconds() > 0.7 => ("READY", TEXT),
                Hand::Waiting(_) if round.countdown > Ticks(0) => ("GO", GOLD),
                Hand::ToppedOut => ("TOPPED OUT", BAD),
                _ if outcome.is_some_and(|it| it.winner == Some(seat)) && members.len() == 2 => {
                    ("WINNER", GOLD)
                }
                Hand::Done if round.interval.is_some() => ("ROUND WON", GOLD),
                Hand::Done => ("FINISHED", TEXT),
                _ => continue,
            };
            on_side(&mut canvas, seat, |canvas| {
                canvas.banner(words, WELL, colour)
            });
        }
    }
}

/// Prints the position of the first seat that is a person's, or else of the first.
fn print_fumen(
    mut keystrokes: MessageReader<Keystroke>,
    views: Query<&View, (With<TetrisView>, With<Audible>)>,
    matches: Query<&Members>,
    seats: Query<(&Matrix, &Queue, &Hand, Has<sim::Inputs>)>,
    mut notices: MessageWriter<Notice>,
) {
    if !keystrokes.read().any(|it| it.action == Some(FUMEN.name)) {
        return;
    }
    for members in matches.iter_many(views.iter().map(|view| view.game)) {
        let Some((matrix, queue, hand, _)) = seats
            .iter_many(members.iter())
            .min_by_key(|&(.., is_person)| !is_person)
        else {
            continue;
        };
        let current = hand
            .falling()
            .map(|falling| falling.placement.location.piece);
        let fumen = to_fumen(
            matrix.rows(),
            queue.held,
            current.into_iter().chain(queue.previews.iter().copied()),
        );
        writeln!(std::io::stdout(), "{fumen}").ok();
        notices.write(Notice(format!("Printed to the terminal: {fumen}")));
    }
}
