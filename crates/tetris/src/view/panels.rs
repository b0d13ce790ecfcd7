//! What stands beside a well: the name, hold, the previews and the figures.

use bevy::prelude::*;
use sim::{Look, Outcome, Player, PlayerKind, Score, Seat, Seats};
use stacker::Cell;
use stage::theme::{DIM, GOLD, PANEL, clock_text, number_text};
use stage::{Align, Canvas, Label, Mood, View};

use super::blocks::{heart, small_piece};
use super::feel::TetrisView;
use super::layout::{WELL, accent, danger, on_side};
use crate::rules::{Contender, Garbage, Matrix, Mode, PREVIEWS, PieceState, Queue, Tetris, Totals};

/// The edges of the two columns that are next to the well.
const LEFT: f32 = WELL.min.x - 24.0;
pub(super) const RIGHT: f32 = WELL.max.x + 16.0;
const BOX_WIDTH: f32 = 108.0;
const PIECE_HEIGHT: f32 = 56.0;

pub(super) fn draw_panels(
    mut views: Query<(&View, &TetrisView, &mut Canvas)>,
    matches: Query<(&Tetris, &Seats, Option<&Outcome>)>,
    sides: Query<(
        &Seat,
        (&Player, Option<&Look>),
        &Score,
        &Totals,
        &Queue,
        &PieceState,
        &Matrix,
        &Garbage,
        Option<&Contender>,
    )>,
) {
    for (view, memory, mut canvas) in &mut views {
        let Ok((rules, seats, outcome)) = matches.get(view.game) else {
            continue;
        };
        for (
            &seat,
            (player, look),
            score,
            totals,
            queue,
            piece_state,
            matrix,
            garbage,
            contender,
        ) in sides.iter_many(seats.iter())
        {
            on_side(&mut canvas, seat, |canvas| {
                let name = Label::display(
                    player.title().to_uppercase(),
                    Vec2::new(LEFT - BOX_WIDTH, WELL.max.y + 50.0),
                    16.0,
                );
                canvas.label(name.at_most(210.0).colour(accent(seat)).align(Align::Left));
                let mood = match outcome {
                    Some(outcome) => Mood::of(outcome.winner == Some(seat)),
                    None if memory.motion.is_celebrating(seat) => Mood::Glad,
                    None if danger(matrix, garbage) > 0.6 => Mood::Sad,
                    None => Mood::Calm,
                };
                let watching = piece_state.falling().map_or(Vec2::ZERO, |falling| {
                    heart(falling.placement.location.cells())
                });
                canvas.face_with(
                    (player, look),
                    Vec2::new(RIGHT + BOX_WIDTH / 2.0, WELL.max.y + 36.0),
                    24.0,
                    watching,
                    mood,
                );
                draw_queue(canvas, queue);
                draw_streak(canvas, totals);
                for (row, (caption, figure)) in figures(rules, player, score.0, totals, contender)
                    .into_iter()
                    .rev()
                    .enumerate()
                {
                    canvas.figure(
                        caption,
                        figure,
                        Vec2::new(LEFT, WELL.min.y + 32.0 + 54.0 * row as f32),
                        Align::Right,
                    );
                }
            });
        }
    }
}

/// What is at a point of a side: hold, or else the preview with that number.
pub(super) fn queue_slot_at(point: Vec2) -> Option<Option<usize>> {
    let row = ((WELL.max.y - 30.0 - point.y) / PIECE_HEIGHT).floor();
    let is_hold = (LEFT - BOX_WIDTH..LEFT).contains(&point.x) && row == 0.0;
    let is_next =
        (RIGHT..RIGHT + BOX_WIDTH).contains(&point.x) && (0.0..PREVIEWS as f32).contains(&row);
    (is_hold || is_next).then_some(is_next.then_some(row as usize))
}

fn draw_queue(canvas: &mut Canvas, queue: &Queue) {
    let held = queue.held.map(|piece| {
        (
            piece,
            if queue.hold_spent {
                Cell::Garbage
            } else {
                Cell::Piece(piece)
            },
        )
    });
    let previews = queue
        .previews
        .iter()
        .take(PREVIEWS)
        .map(|&piece| Some((piece, Cell::Piece(piece))));
    for (caption, left, pieces) in [
        ("HOLD", LEFT - BOX_WIDTH, vec![held]),
        ("NEXT", RIGHT, previews.collect()),
    ] {
        let (middle, top) = (left + BOX_WIDTH / 2.0, WELL.max.y - 30.0);
        canvas.rect(
            Rect::new(
                left,
                top - PIECE_HEIGHT * pieces.len() as f32 - 4.0,
                left + BOX_WIDTH,
                WELL.max.y + 3.0,
            ),
            6.0,
            PANEL,
        );
        canvas.label(Label::text(caption, Vec2::new(middle, top + 15.0), 15.0).colour(DIM));
        for (row, (piece, cell)) in pieces.into_iter().flatten().enumerate() {
            small_piece(
                canvas,
                piece,
                Vec2::new(middle, top - PIECE_HEIGHT * (row as f32 + 0.5)),
                cell,
            );
        }
    }
}

fn draw_streak(canvas: &mut Canvas, totals: &Totals) {
    let runs = [
        ("BACK-TO-BACK", totals.streak.back_to_back),
        ("COMBO", totals.streak.combo),
    ];
    for (row, (name, count)) in runs.into_iter().filter(|&(_, count)| count > 1).enumerate() {
        let at = Vec2::new(LEFT, WELL.max.y - 112.0 - 22.0 * row as f32);
        canvas.label(
            Label::text(format!("{name} {}", count - 1), at, 14.0)
                .colour(GOLD)
                .align(Align::Right),
        );
    }
}

fn figures(
    rules: &Tetris,
    player: &Player,
    score: u64,
    totals: &Totals,
    contender: Option<&Contender>,
) -> Vec<(&'static str, String)> {
    let (seconds, lines) = (totals.time.seconds(), rules.progress(totals));
    if rules.mode == Mode::Practice {
        let counts = [
            ("PIECES", totals.pieces),
            ("LINES", lines),
            ("ATTACK", totals.attack),
        ];
        return counts
            .map(|(caption, count)| (caption, short(count.into())))
            .into();
    }
    let time = match (rules.time_limit(), rules.mode) {
        // Its limit is one that hardly any match meets.
        (_, Mode::Royale) => clock_text(seconds),
        (Some(limit), _) => clock_text((limit - totals.time).seconds().ceil()),
        (_, Mode::Sprint | Mode::Dig) => format!(
            "{}.{}",
            clock_text(seconds),
            (seconds.fract() * 10.0) as u32
        ),
        _ => clock_text(seconds),
    };
    let royale = rules.ruleset.royale.as_ref().zip(contender);
    let all = [
        royale.map(|(_, it)| ("KNOCK-OUTS", it.knockouts.to_string())),
        royale.map(|(royale, it)| ("ATTACK BOOST", format!("+{}%", royale.boost(it)))),
        (rules.rounds > 1).then(|| ("ROUNDS", format!("{}/{}", totals.rounds, rules.rounds))),
        (!matches!(
            rules.mode,
            Mode::Versus | Mode::Royale | Mode::Sprint | Mode::Dig
        ))
        .then(|| ("SCORE", short(score))),
        (rules.mode == Mode::Marathon).then(|| ("LEVEL", rules.level(totals).to_string())),
        Some(match rules.goal {
            Some(goal) => ("LINES LEFT", short(goal.saturating_sub(lines).into())),
            None => ("LINES", short(lines.into())),
        }),
        Some(("TIME", time)),
        Some((
            "PIECES/S",
            format!("{:.2}", totals.pieces as f32 / seconds.max(1.0)),
        )),
        rules.mode.is_fight().then(|| {
            (
                "ATTACK/MIN",
                format!("{:.1}", totals.attack as f32 * 60.0 / seconds.max(1.0)),
            )
        }),
        (rules.mode == Mode::Versus).then(|| {
            let (per_piece, score) = (totals.attack_per_piece(), totals.vs_score());
            ("APP · VS SCORE", format!("{per_piece:.2} · {score:.0}"))
        }),
        (player.kind == PlayerKind::Human)
            .then(|| ("FINESSE FAULTS", rules.finesse_faults(totals).to_string())),
    ];
    all.into_iter().flatten().collect()
}

/// A number in seven characters or so.
pub(super) fn short(number: u64) -> String {
    match number {
        ..1_000_000 => number_text(number),
        _ => format!("{:.2}M", number as f64 / 1e6),
    }
}
