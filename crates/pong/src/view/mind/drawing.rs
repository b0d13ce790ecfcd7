//! Draws a plan on the field, and says what each of its marks means.

use bevy::prelude::*;
use physics::Paddle;
use stage::theme::{GOLD, TEXT};
use stage::{Canvas, LegendEntry};

use crate::bots::{Plan, Stance};
use crate::rules::HALF_FIELD;

pub(super) static LEGEND: [LegendEntry; 5] = [
    LegendEntry {
        words: "Flight it expects",
        mark: |canvas| canvas.dotted(&[Vec2::X * -9.0, Vec2::X * 10.0], 6.0, 1.4, TEXT),
    },
    LegendEntry {
        words: "Its doubt",
        mark: |canvas| draw_doubt(canvas, 0.0, [-7.0, 7.0], TEXT),
    },
    LegendEntry {
        words: "Where it moves",
        mark: |canvas| canvas.goal(Rect::new(-1.0, -4.5, 1.0, 4.5), TEXT),
    },
    LegendEntry {
        words: "Where it aims",
        mark: |canvas| draw_aim(canvas, Vec2::ZERO, 7.0),
    },
    LegendEntry {
        words: "Shots it weighed",
        mark: |canvas| draw_weighed(canvas, &[Vec2::Y * -4.0, Vec2::Y * 4.0]),
    },
];

pub(super) fn draw_plan(
    canvas: &mut Canvas,
    plan: &Plan,
    paddle: &Paddle,
    centre: Vec2,
    colour: Color,
) {
    let goal = paddle.moved(centre, plan.goal);
    canvas.goal(paddle.rect(goal), colour);
    if !matches!(plan.stance, Stance::Recentring | Stance::Covering) {
        canvas.dotted(&plan.path, 13.0, 1.6, colour.with_alpha(0.75));
        let height = plan.path.last().map_or(goal.y, |landing| landing.y);
        let ends = [-2.0, 2.0]
            .map(|spread| (height + spread * plan.doubt).clamp(-HALF_FIELD.y, HALF_FIELD.y));
        let x = paddle.face(centre).x + paddle.facing.sign() * 9.0;
        draw_doubt(canvas, x, ends, colour);
    }
    if let Some(shot) = &plan.shot {
        draw_weighed(canvas, &plan.weighed);
        canvas.path(shot.path.iter().copied(), 1.6, GOLD.with_alpha(0.45));
        if let Some(&aim) = shot.path.last() {
            draw_aim(canvas, aim, 12.0);
        }
    }
}

fn draw_doubt(canvas: &mut Canvas, x: f32, [low, high]: [f32; 2], colour: Color) {
    let band = Rect::new(x - 5.0, low, x + 5.0, high);
    canvas.rect(band, 5.0, colour.with_alpha(0.2));
}

fn draw_weighed(canvas: &mut Canvas, arrivals: &[Vec2]) {
    for &arrival in arrivals {
        canvas.circle(arrival, 2.5, GOLD.with_alpha(0.25));
    }
}

fn draw_aim(canvas: &mut Canvas, at: Vec2, radius: f32) {
    canvas.ring(at, radius, 2.0, GOLD);
    canvas.circle(at, radius / 4.0, GOLD);
}
