//! Draws each bot's plan.

use bevy::prelude::*;
use outside::Guest;
use physics::{Paddle, Position};
use sim::{Inputs, Outcome, Seat};
use stage::theme::{GOLD, GOOD, TEXT};
use stage::{Align, Canvas, Label, View};

use super::look::{ArkanoidView, FIELD, accent};
use crate::bots::Plan;
use crate::rules::{CAPSULE_HALF_SIZE, Capsule, Lineup, OnCourt, Wall};

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas), With<ArkanoidView>>,
    matches: Query<Lineup, Without<Outcome>>,
    seats: Query<(
        &Seat,
        &OnCourt,
        &Paddle,
        &Position,
        AnyOf<(&Plan, &Guest)>,
        Has<Inputs>,
    )>,
    walls: Query<&Wall>,
    capsules: Query<(&Capsule, &Position)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok(lineup) = matches.get(view.game) else {
            continue;
        };
        for (&seat, &on, paddle, centre, (plan, guest), is_hint) in seats.iter_many(lineup.seats())
        {
            if !(view.mind || is_hint) {
                continue;
            }
            let Ok(wall) = walls.get(lineup.court(on)) else {
                continue;
            };
            canvas.in_pane(on.index(), |canvas| {
                guest.inspect(|guest| guest.draw(canvas, 1.0));
                let Some(plan) = plan else { return };
                draw_plan(canvas, plan, paddle, centre.0, wall, accent(seat));
                for (capsule, at) in capsules.iter_many(lineup.capsules()) {
                    let is_wanted = plan.fetching.iter().any(|x| (x - at.x).abs() < 6.0);
                    if is_wanted && capsule.toward == seat {
                        mark_capsule(canvas, at.0, centre.y);
                    }
                }
            });
        }
    }
}

fn mark_capsule(canvas: &mut Canvas, at: Vec2, lane: f32) {
    let outline = Rect::from_center_half_size(at, CAPSULE_HALF_SIZE + 6.0);
    canvas.frame(outline, 14.0, 2.0, GOOD);
    canvas.dotted(&[at, at.with_y(lane)], 10.0, 1.2, GOOD.with_alpha(0.6));
}

fn draw_plan(
    canvas: &mut Canvas,
    plan: &Plan,
    paddle: &Paddle,
    centre: Vec2,
    wall: &Wall,
    colour: Color,
) {
    canvas.goal(paddle.rect(paddle.moved(centre, plan.goal)), colour);
    canvas.dotted(&plan.path, 12.0, 1.4, colour.with_alpha(0.7));
    let words = match &plan.shot {
        Some(shot) => {
            for (&from, &to) in shot.path.first().into_iter().cycle().zip(&shot.weighed) {
                canvas.line(from, to, 1.0, TEXT.with_alpha(0.03));
            }
            canvas.path(shot.path.iter().copied(), 1.6, GOLD.with_alpha(0.55));
            for &brick in &shot.bricks {
                canvas.frame(
                    Rect::from_center_size(brick, wall.grid().cell_size + 2.0),
                    2.0,
                    2.5,
                    Color::WHITE,
                );
            }
            match shot.bricks.len() {
                0 => "aiming".into(),
                1 => "aiming: 1 hit".into(),
                hits => format!("aiming: {hits} hits"),
            }
        }
        None if !plan.fetching.is_empty() => "fetching a capsule".into(),
        None if !plan.path.is_empty() => "predicting".into(),
        None if plan.is_meeting => "following".into(),
        None => "waiting".into(),
    };
    let at = Vec2::new(FIELD.max.x - 8.0, centre.y + paddle.facing.sign() * 60.0);
    canvas.label(
        Label::text(words, at, 17.0)
            .colour(colour)
            .align(Align::Right),
    );
}
