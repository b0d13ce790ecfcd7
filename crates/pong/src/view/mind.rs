//! Draws each bot's plan.

use bevy::prelude::*;
use outside::Guest;
use physics::{Paddle, Position};
use sim::{Inputs, Outcome, Seat, Seats};
use stage::theme::GOLD;
use stage::{Align, Canvas, Label, View};

use super::layout::{PongView, colour_of};
use crate::bots::{Plan, Stance};
use crate::rules::{HALF_FIELD, ORIGIN, Pong};

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas), With<PongView>>,
    matches: Query<(&Pong, &Seats), Without<Outcome>>,
    bots: Query<(&Seat, &Plan, &Paddle, &Position, Has<Inputs>)>,
    guests: Query<&Guest>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((rules, own)) = matches.get(view.game) else {
            continue;
        };
        for guest in guests.iter_many(own.iter()).filter(|_| view.mind) {
            canvas.within(ORIGIN, 1.0, |canvas| guest.draw(canvas, 1.0));
        }
        for (&seat, plan, paddle, centre, is_hint) in bots.iter_many(own.iter()) {
            if view.mind || is_hint {
                canvas.within(ORIGIN, 1.0, |canvas| {
                    draw_plan(canvas, plan, paddle, centre.0, colour_of(rules, seat))
                });
            }
        }
    }
}

fn draw_plan(canvas: &mut Canvas, plan: &Plan, paddle: &Paddle, centre: Vec2, colour: Color) {
    let goal = paddle.moved(centre, plan.goal);
    canvas.goal(paddle.rect(goal), colour);

    let (words, is_coming) = match plan.stance {
        Stance::Recentring => ("recentring", false),
        Stance::Covering => ("covering the replies", false),
        Stance::Following => ("following", true),
        Stance::Predicting => ("predicting", true),
        Stance::Attacking => ("attacking", true),
    };
    if is_coming {
        canvas.dotted(&plan.path, 13.0, 1.6, colour.with_alpha(0.75));
        let height = plan.path.last().map_or(goal.y, |landing| landing.y);
        let [low, high] = [-2.0, 2.0]
            .map(|spread| (height + spread * plan.doubt).clamp(-HALF_FIELD.y, HALF_FIELD.y));
        let x = paddle.face(centre).x + paddle.facing.sign() * 9.0;
        canvas.rect(
            Rect::new(x - 5.0, low, x + 5.0, high),
            5.0,
            colour.with_alpha(0.2),
        );
    }
    if let Some(shot) = &plan.shot {
        for &arrival in &plan.weighed {
            canvas.circle(arrival, 2.5, GOLD.with_alpha(0.25));
        }
        canvas.path(shot.path.iter().copied(), 1.6, GOLD.with_alpha(0.45));
        if let Some(&aim) = shot.path.last() {
            canvas.ring(aim, 12.0, 2.0, GOLD);
            canvas.circle(aim, 3.0, GOLD);
        }
    }
    let spins = plan.shot.as_ref().is_some_and(|shot| shot.stroke != 0.0);
    let words = if spins { "attacking with spin" } else { words };
    let align = if centre.x < 0.0 {
        Align::Left
    } else {
        Align::Right
    };
    let at = Vec2::new(centre.x + paddle.facing.sign() * 30.0, 20.0 - HALF_FIELD.y);
    canvas.label(Label::text(words, at, 18.0).colour(colour).align(align));
}
