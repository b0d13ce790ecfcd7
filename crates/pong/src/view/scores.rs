//! The names and scores above the field, and what is said before a serve.

use bevy::prelude::*;
use sim::{Outcome, Player, Score, Seat, Seats, Ticks};
use stage::theme::{DIM, GOLD};
use stage::{Align, Canvas, Label, View};

use super::layout::{HEADER, PongView, colour_of};
use crate::rules::{HALF_FIELD, Mode, ORIGIN, Pong, Rally, facing};

pub(super) fn draw_scores(
    mut views: Query<(&View, &mut Canvas), With<PongView>>,
    matches: Query<(&Pong, &Seats, &Rally, Has<Outcome>)>,
    seats: Query<(&Seat, &Player, &Score)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, own, rally, over)) = matches.get(view.game) else {
            continue;
        };
        canvas.within(ORIGIN, 1.0, |canvas| {
            let mut points = [0; 2];
            for (&seat, player, score) in seats.iter_many(own.iter()) {
                points[seat.index()] = score.0;
                write_seat(canvas, rules, seat, player, score);
            }
            if rules.mode != Mode::Wall && rally.hits >= 4 {
                let words = format!("rally {}", rally.hits);
                canvas.label(Label::text(words, Vec2::Y * HEADER, 16.0).colour(DIM));
            }
            if let Some(serve) = rally.serve.filter(|_| !over) {
                announce_serve(canvas, rules, points, serve);
            }
        });
    }
}

fn write_seat(canvas: &mut Canvas, rules: &Pong, seat: Seat, player: &Player, score: &Score) {
    let (side, outer, inner) = match seat {
        Seat(0) => (-1.0, Align::Left, Align::Right),
        _ => (1.0, Align::Right, Align::Left),
    };
    let at = |x: f32| Vec2::new(side * x, HEADER);
    let name = Label::display(player.title().to_uppercase(), at(HALF_FIELD.x), 16.0).at_most(240.0);
    canvas.label(name.colour(colour_of(rules, seat)).align(outer));
    canvas.label(match rules.mode {
        Mode::Wall => Label::display(score.to_string(), at(0.0), 48.0),
        _ => Label::display(score.to_string(), at(64.0), 48.0).align(inner),
    });
}

/// The first countdown or a match point, and an arrow toward whoever receives.
fn announce_serve(
    canvas: &mut Canvas,
    rules: &Pong,
    [a, b]: [u64; 2],
    (receiver, left): (Seat, Ticks),
) {
    let (lower, higher) = (a.min(b), a.max(b));
    if higher == 0 {
        let count = left.seconds().ceil().to_string();
        canvas.label(Label::display(count, Vec2::new(3.0, 110.0), 56.0).colour(GOLD));
    } else if rules.wins(higher.saturating_add(1), lower) {
        canvas.label(Label::display("MATCH POINT", Vec2::Y * 200.0, 24.0).colour(GOLD));
    }
    let (way, wing) = (-facing(receiver).normal(), Vec2::Y * 10.0);
    let arrow = [way * 62.0, way * 46.0 + wing, way * 46.0 - wing];
    canvas.polygon(&arrow, DIM.with_alpha(0.6));
}
