//! Draws each bot's plan: its choice, the runners-up, the pieces to follow, and its reasons.

use bevy::prelude::*;
use outside::Guest;
use sim::{Inputs, Outcome, Seat, Seats};
use stacker::{Board, Cell, HEIGHT, Placement};
use stage::theme::{BAD, DIM, GOLD, GOOD, TEXT};
use stage::{Align, Canvas, Label, View};

use super::blocks::{cell_rect, colour_of, heart, outline};
use super::feel::TetrisView;
use super::layout::{CELL, WELL, on_side};
use super::panels::{RIGHT, short};
use crate::bots::{Aim, Plan};
use crate::rules::Matrix;

const SEQUEL_SHOWN: usize = 3;
const TEXT_WIDTH: f32 = 158.0;

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas), With<TetrisView>>,
    matches: Query<&Seats, Without<Outcome>>,
    bots: Query<(&Seat, &Matrix, &Aim, &Plan, Option<&Guest>, Has<Inputs>)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok(seats) = matches.get(view.game) else {
            continue;
        };
        for (&seat, matrix, aim, plan, guest, is_hint) in bots.iter_many(seats.iter()) {
            let is_open = view.mind || is_hint;
            on_side(&mut canvas, seat, |canvas| {
                if let Some(target) = aim.0 {
                    if is_open {
                        draw_options(canvas, plan, target.placement);
                        draw_sequel(canvas, *matrix.board(), target.placement, &plan.sequel);
                    }
                    outline(canvas, target.placement.location.cells(), 2.5, TEXT);
                }
                if is_open {
                    write_reasons(canvas, plan);
                    guest.inspect(|guest| {
                        canvas.within(WELL.min, 1.0, |canvas| guest.draw(canvas, CELL))
                    });
                }
            });
        }
    }
}

fn draw_options(canvas: &mut Canvas, plan: &Plan, chosen: Placement) {
    let mut taken = Vec::new();
    for (letter, option) in ('A'..).zip(&plan.best).take(3) {
        let cells = option.placement.location.cells();
        if option.placement != chosen {
            outline(canvas, cells, 1.2, GOLD.with_alpha(0.45));
        }
        let at = cells
            .map(|(x, y)| cell_rect(x, y).center())
            .into_iter()
            .find(|at| !taken.contains(at));
        taken.extend(at);
        canvas.label(
            Label::text(letter, at.unwrap_or_default() + Vec2::new(-7.0, 6.0), 14.0).colour(GOLD),
        );
    }
}

/// Each later piece is placed on a stack with lines cleared, so its rows are traced back to today's.
fn draw_sequel(canvas: &mut Canvas, mut board: Board, chosen: Placement, sequel: &[Placement]) {
    let mut rows: Vec<i32> = (0..HEIGHT as i32).collect();
    let mut last = chosen;
    for (number, &placement) in (2..).zip(sequel).take(SEQUEL_SHOWN) {
        let cleared = board.lock(last).rows;
        rows = (0..)
            .zip(rows)
            .filter(|(index, _)| cleared >> index & 1 == 0)
            .map(|(_, row)| row)
            .collect();
        if !board.fits(placement.location) {
            return;
        }
        let cells = placement
            .location
            .cells()
            .map(|(x, y)| (x, rows.get(y as usize).copied().unwrap_or(y)));
        let colour = colour_of(Cell::Piece(placement.location.piece));
        for (x, y) in cells {
            canvas.rect(cell_rect(x, y).inflate(-9.0), 3.0, colour.with_alpha(0.3));
        }
        outline(canvas, cells, 1.0, colour.with_alpha(0.35));
        canvas.label(Label::text(number.to_string(), heart(cells), 15.0));
        last = placement;
    }
}

/// Breaks a reason into lines that fit beside the well.
fn wrap(words: &str) -> Vec<String> {
    const LONGEST_LINE: usize = 21;
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LONGEST_LINE => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("     {word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn write_reasons(canvas: &mut Canvas, plan: &Plan) {
    let mut at = Vec2::new(RIGHT, -34.0);
    let mut write = |text: String, colour, gap: f32| {
        at.y -= gap;
        canvas.label(
            Label::text(text, at, 14.0)
                .at_most(TEXT_WIDTH * 1.12)
                .colour(colour)
                .align(Align::Left),
        );
        at.y -= 17.0;
    };
    for (letter, option) in ('A'..).zip(&plan.best).take(3) {
        let (piece, hold) = (
            option.placement.location.piece.letter(),
            if option.hold { ", by hold" } else { "" },
        );
        write(
            format!("{letter}   {:+.1}   {piece}{hold}", option.score),
            GOLD,
            0.0,
        );
    }
    if !plan.reasons.is_empty() {
        write("A over B".into(), DIM, 10.0);
    }
    for reason in &plan.reasons {
        for line in wrap(&format!("{:+.1} {}", reason.score, reason.words)) {
            write(line, if reason.score > 0.0 { GOOD } else { BAD }, 0.0);
        }
    }
    // An outside bot gives only the figures that it likes.
    let rate = plan.nodes_per_second;
    let figures = [
        (plan.depth > 0).then(|| format!("depth {}", plan.depth)),
        (plan.nodes > 0).then(|| format!("{} positions", short(plan.nodes))),
        (rate >= 1.0).then(|| format!("{} a second", short(rate as u64))),
    ];
    for (line, figure) in figures.into_iter().flatten().enumerate() {
        write(figure, DIM, if line == 0 { 10.0 } else { 0.0 });
    }
}
