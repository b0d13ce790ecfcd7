//! Draws a plan in a well: its choice, the runners-up and the pieces to follow.

use bevy::prelude::*;
use stacker::{Board, Cell, HEIGHT, Piece, Placement};
use stage::theme::{GOLD, TEXT};
use stage::{Canvas, Label, LegendEntry};

use super::super::blocks::{cell_rect, colour_of, heart, outline};
use crate::bots::Plan;

const LETTERS: [&str; 3] = ["A", "B", "C"];
const NUMBERS: [&str; 3] = ["2", "3", "4"];
const MARK: Rect = Rect {
    min: Vec2::splat(-8.0),
    max: Vec2::splat(8.0),
};

pub(super) static LEGEND: [LegendEntry; 3] = [
    LegendEntry {
        words: "Its choice",
        mark: |canvas| canvas.frame(MARK.inflate(-1.0), 0.0, 2.0, TEXT),
    },
    LegendEntry {
        words: "Best moves, A first",
        mark: |canvas| {
            canvas.frame(MARK, 0.0, 1.0, GOLD.with_alpha(0.45));
            canvas.label(Label::fixed(LETTERS[0], Vec2::ZERO, 14.0).colour(GOLD));
        },
    },
    LegendEntry {
        words: "Next pieces",
        mark: |canvas| {
            canvas.rect(MARK, 3.0, colour_of(Cell::Piece(Piece::T)).with_alpha(0.3));
            canvas.label(Label::fixed(NUMBERS[0], Vec2::ZERO, 14.0));
        },
    },
];

pub(super) fn draw_choice(canvas: &mut Canvas, chosen: Placement) {
    outline(canvas, chosen.location.cells(), 2.5, TEXT);
}

pub(super) fn draw_options(canvas: &mut Canvas, plan: &Plan, chosen: Placement) {
    let mut taken = [None; LETTERS.len()];
    for (index, (letter, option)) in LETTERS.into_iter().zip(&plan.best).enumerate() {
        let cells = option.placement.location.cells();
        if option.placement != chosen {
            outline(canvas, cells, 1.2, GOLD.with_alpha(0.45));
        }
        taken[index] = cells.into_iter().find(|&it| !taken.contains(&Some(it)));
        if let Some((x, y)) = taken[index] {
            let at = cell_rect(x, y).center() + Vec2::new(-7.0, 6.0);
            canvas.label(Label::fixed(letter, at, 14.0).colour(GOLD));
        }
    }
}

/// Each later piece is placed on a stack with lines cleared, so its rows are traced back to today's.
pub(super) fn draw_sequel(
    canvas: &mut Canvas,
    mut board: Board,
    chosen: Placement,
    sequel: &[Placement],
) {
    let mut rows: Vec<i32> = (0..HEIGHT as i32).collect();
    let mut last = chosen;
    for (number, &placement) in NUMBERS.into_iter().zip(sequel) {
        let (cleared, mut bits) = (board.lock(last).rows, 0..);
        rows.retain(|_| bits.next().is_some_and(|bit| cleared >> bit & 1 == 0));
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
        canvas.label(Label::fixed(number, heart(cells), 15.0));
        last = placement;
    }
}
