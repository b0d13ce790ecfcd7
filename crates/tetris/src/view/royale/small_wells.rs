//! The small wells. There are fifteen, so each is a few plain rectangles and a label or two.

use bevy::prelude::*;
use sim::{Player, PlayerKind, Seat, Seats};
use stacker::{Cell, VISIBLE_HEIGHT, WIDTH};
use stage::theme::{BAD, DIM, GOLD, LINE, PANEL, TEXT};
use stage::{Canvas, Label, View};

use super::floor::{Floor, MARGIN, NAME_HEIGHT};
use crate::info::TETRIS;
use crate::rules::{Contender, Garbage, Matrix, PieceState, Tetris, peril};
use crate::view::blocks::colour_of;
use crate::view::layout::{has_side, is_upright, ordinal};

/// A stack that will be this high is edged in red.
const HIGH_STACK: u32 = 15;

pub(super) fn draw_small_wells(
    mut views: Query<(&View, &Floor, &mut Canvas)>,
    matches: Query<(&Tetris, &Seats)>,
    sides: Query<(&Seat, &Contender, &Player, &Matrix, &PieceState, &Garbage)>,
) {
    for (view, floor, mut canvas) in &mut views {
        let Ok((rules, seats)) = matches.get(view.game) else {
            continue;
        };
        let Some(royale) = &rules.ruleset.royale else {
            continue;
        };
        let canvas = &mut *canvas;
        let text_size = if is_upright(canvas) { 18.0 } else { 16.0 };
        for (&seat, contender, player, matrix, piece_state, garbage) in
            sides.iter_many(seats.iter())
        {
            if has_side(canvas, seat) {
                continue;
            }
            let well = floor.well(seat);
            let (edge, ink) = match (contender.is_in(), player.kind) {
                (_, PlayerKind::Human) => (TETRIS.accent, TETRIS.accent),
                (false, _) => (PANEL, DIM),
                _ if peril(matrix, garbage) >= HIGH_STACK => (BAD, TEXT),
                _ => (LINE, TEXT),
            };
            fill(canvas, well.inflate(2.0), edge);
            fill(canvas, well, PANEL);
            draw_blocks(canvas, well, matrix, piece_state, contender.is_in());
            let waiting = (garbage.lines() as f32 / VISIBLE_HEIGHT as f32).min(1.0);
            let top = well.min + Vec2::new(4.0, well.height() * waiting);
            fill(canvas, Rect::from_corners(well.min, top), BAD);
            let under = well.center().with_y(well.min.y - MARGIN.y / 2.0 - 1.0);
            draw_badges(canvas, under, royale.badges_of(contender), 5.0);

            let above = well.center().with_y(well.max.y + NAME_HEIGHT / 2.0 + 1.0);
            let name = Label::text(sim::capitalised(&player.title()), above, text_size);
            canvas.label(name.at_most(well.width() + MARGIN.x).colour(ink));
            if let Some(place) = contender.place {
                canvas.label(Label::display(ordinal(place), well.center(), 16.0).colour(ink));
            }
        }
    }
}

/// A row of diamonds, centred on `at`.
pub(super) fn draw_badges(canvas: &mut Canvas, at: Vec2, count: u32, radius: f32) {
    for badge in 0..count {
        let centre = at + Vec2::X * 2.4 * radius * (badge as f32 - (count - 1) as f32 / 2.0);
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        canvas.polygon(&corners.map(|way| centre + way * radius), GOLD);
    }
}

/// Four corners, with no smoothing of the edges.
fn fill(canvas: &mut Canvas, rect: Rect, colour: Color) {
    canvas.gradient(rect, colour, colour);
}

/// Neighbours of one colour in a row are one rectangle.
fn draw_blocks(
    canvas: &mut Canvas,
    well: Rect,
    matrix: &Matrix,
    piece_state: &PieceState,
    is_in: bool,
) {
    /// Making a colour linear takes three powers, which is more than the rest of a rectangle.
    static COLOURS: std::sync::LazyLock<[Color; 8]> = std::sync::LazyLock::new(|| {
        let mut colours = [colour_of(Cell::Garbage); 8];
        for piece in stacker::Piece::ALL {
            colours[piece as usize] = colour_of(Cell::Piece(piece));
        }
        colours.map(|colour| colour.to_linear().into())
    });
    let side = well.width() / WIDTH as f32;
    let mut run = |x: usize, y: usize, length: usize, cell: Cell| {
        let min = well.min + side * Vec2::new(x as f32, y as f32);
        let max = min + side * Vec2::new(length as f32, 1.0);
        let colour = match cell {
            _ if !is_in => LINE.with_alpha(0.35),
            Cell::Piece(piece) => COLOURS[piece as usize],
            Cell::Garbage => COLOURS[7],
        };
        fill(canvas, Rect { min, max }, colour);
    };
    for (y, row) in matrix.rows().iter().take(VISIBLE_HEIGHT).enumerate() {
        let mut x = 0;
        for cells in row.chunk_by(|one, next| one == next || (!is_in && one.and(*next).is_some())) {
            if let Some(cell) = cells[0] {
                run(x, y, cells.len(), cell);
            }
            x += cells.len();
        }
    }
    if let Some(location) = piece_state.falling().map(|it| it.placement.location) {
        let cells = location.cells().map(|(x, y)| (x as usize, y as usize));
        for (x, y) in cells.into_iter().filter(|&(_, y)| y < VISIBLE_HEIGHT) {
            run(x, y, 1, Cell::Piece(location.piece));
        }
    }
}
