//! Draws the field, the paddles with their riders, and the balls.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Previous};
use sim::{Clock, Look, MembersWith, Outcome, Player, Remark, Score, Seat, Seats};
use stage::theme::{self, LINE, TEXT};
use stage::{Canvas, Effects, Mood, View};

use super::layout::{FIELD, PongView, SIZE, colour_of};
use crate::info::PONG;
use crate::rules::{HALF_FIELD, Mode, ORIGIN, Owner, Pong, Rally};

pub(super) fn draw_fields(
    mut views: Query<(&View, &mut Canvas), With<PongView>>,
    matches: Query<&Pong>,
) {
    for (view, mut canvas) in &mut views {
        let Ok(rules) = matches.get(view.game) else {
            continue;
        };
        canvas.size = SIZE;
        canvas.within(ORIGIN, 1.0, |canvas| {
            if rules.mode == Mode::Classic {
                canvas.rect(FIELD, 0.0, Color::BLACK);
                canvas.frame(FIELD.inflate(3.0), 0.0, 2.0, LINE);
            } else {
                canvas.field(FIELD, PONG.accent);
            }
            let (x, colour) = match rules.mode {
                Mode::Wall => (HALF_FIELD.x + 5.0, theme::RIVAL),
                Mode::Classic => (0.0, TEXT),
                _ => (0.0, LINE),
            };
            let dash = if rules.mode == Mode::Wall {
                Vec2::new(10.0, 27.0)
            } else {
                Vec2::new(4.0, 15.0)
            };
            for step in 0..18 {
                let centre = Vec2::new(x, 30.0 * step as f32 + 15.0 - HALF_FIELD.y);
                canvas.rect(Rect::from_center_size(centre, dash), 0.0, colour);
            }
        });
    }
}

pub(super) fn draw_paddles(
    mut views: Query<(&View, &PongView, &mut Canvas)>,
    matches: Query<(
        &Pong,
        &Seats,
        &MembersWith<Ball>,
        &Rally,
        &Clock,
        Option<&Outcome>,
    )>,
    seats: Query<(
        &Seat,
        (&Player, Option<&Look>),
        &Score,
        &Paddle,
        &Position,
        &Previous,
    )>,
    balls: Query<&Position, With<Ball>>,
) {
    for (view, memory, mut canvas) in &mut views {
        let Ok((rules, own, in_play, rally, clock, outcome)) = matches.get(view.game) else {
            continue;
        };
        let ball = balls
            .iter_many(in_play.iter())
            .next()
            .map_or(Vec2::ZERO, |at| at.0);
        let has_begun = seats
            .iter_many(own.iter())
            .any(|(_, _, score, ..)| score.0 > 0);
        for (&seat, player, _, paddle, position, previous) in seats.iter_many(own.iter()) {
            let centre = previous.toward(position, outcome.map_or(clock.overstep(), |_| 1.0));
            let (colour, recoil) = (colour_of(rules, seat), memory.recoil[seat.index()]);
            let mood = match (outcome, rally.serve) {
                (Some(outcome), _) => Mood::of(outcome.winner == Some(seat)),
                (None, Some((loser, _))) if has_begun => Mood::of(loser != seat),
                _ => Mood::Calm,
            };
            canvas.within(ORIGIN, 1.0, |canvas| {
                let outline = paddle.rect(centre - paddle.facing.normal() * 4.0 * recoil);
                if rules.is_worn_out(rally.hits) {
                    canvas.rect(outline, 6.0, colour.with_alpha(0.15));
                } else if rules.mode == Mode::Classic {
                    canvas.rect(outline, 0.0, colour);
                } else {
                    canvas.glow(outline, 6.0, 16.0, colour);
                    canvas.rect(outline, 6.0, colour.mix(&TEXT, recoil));
                }
                canvas.face_with(
                    player,
                    centre - paddle.facing.normal() * 28.0,
                    18.0,
                    ball,
                    mood,
                );
            });
        }
    }
}

pub(super) fn draw_balls(
    time: Res<Time<Real>>,
    mut views: Query<(&View, &mut PongView, &mut Canvas, &Effects)>,
    matches: Query<(&Pong, &MembersWith<Ball>, &Rally, &Clock, Has<Outcome>)>,
    balls: Query<(Entity, &Ball, &Position, &Previous, &Owner)>,
) {
    for (view, mut memory, mut canvas, effects) in &mut views {
        let Ok((rules, in_play, rally, clock, over)) = matches.get(view.game) else {
            continue;
        };
        memory.trails.fade(time.elapsed_secs());
        let share = if over || rally.serve.is_some() {
            1.0
        } else {
            clock.overstep()
        };
        let squash = 0.3 * memory.recoil[0].max(memory.recoil[1]).powi(3);
        for (entity, ball, position, previous, owner) in balls.iter_many(in_play.iter()) {
            let (at, radius) = (previous.toward(position, share), ball.radius);
            let colour = owner.0.map_or(TEXT, |seat| colour_of(rules, seat));
            canvas.within(ORIGIN, 1.0, |canvas| {
                if rules.mode == Mode::Classic {
                    return canvas.rect(
                        Rect::from_center_half_size(at, Vec2::splat(radius)),
                        0.0,
                        TEXT,
                    );
                }
                if !effects.is_calm() {
                    memory
                        .trails
                        .draw(canvas, entity, at, radius, colour, time.elapsed_secs());
                }
                canvas.halo(at, radius, 16.0, colour);
                canvas.rect(
                    Rect::from_center_half_size(at, radius * Vec2::new(1.0 - squash, 1.0 + squash)),
                    radius,
                    TEXT,
                );
            });
        }
    }
}

pub(super) fn draw_remarks(
    views: Query<(&View, &mut Canvas), With<PongView>>,
    remarks: Query<&Remark>,
) {
    for (view, mut canvas) in views {
        if let Ok(remark) = remarks.get(view.game) {
            canvas.within(ORIGIN, 1.0, |canvas| canvas.remark(remark, 1.0));
        }
    }
}
