//! Draws a plan on a court, and says what each of its marks means.

use bevy::prelude::*;
use physics::Paddle;
use stage::theme::{GOLD, GOOD, TEXT};
use stage::{Canvas, LegendEntry};

use crate::bots::Plan;
use crate::rules::{CAPSULE_HALF_SIZE, Wall};

const MARK: Rect = Rect {
    min: Vec2::new(-10.0, -5.5),
    max: Vec2::new(10.0, 5.5),
};

pub(super) static LEGEND: [LegendEntry; 5] = [
    LegendEntry {
        words: "Flight it expects",
        mark: |canvas| canvas.dotted(&[Vec2::X * -9.0, Vec2::X * 10.0], 6.0, 1.4, TEXT),
    },
    LegendEntry {
        words: "Its shot",
        mark: |canvas| canvas.line(MARK.min, MARK.max, 1.6, GOLD),
    },
    LegendEntry {
        words: "Bricks to hit",
        mark: |canvas| mark_brick(canvas, MARK),
    },
    LegendEntry {
        words: "Capsule it wants",
        mark: |canvas| canvas.frame(MARK, 14.0, 2.0, GOOD),
    },
    LegendEntry {
        words: "Where it moves",
        mark: |canvas| canvas.goal(Rect::new(-7.0, -1.0, 7.0, 1.0), TEXT),
    },
];

pub(super) fn mark_capsule(canvas: &mut Canvas, at: Vec2, lane: f32) {
    let outline = Rect::from_center_half_size(at, CAPSULE_HALF_SIZE + 6.0);
    canvas.frame(outline, 14.0, 2.0, GOOD);
    canvas.dotted(&[at, at.with_y(lane)], 10.0, 1.2, GOOD.with_alpha(0.6));
}

pub(super) fn draw_plan(
    canvas: &mut Canvas,
    plan: &Plan,
    paddle: &Paddle,
    centre: Vec2,
    wall: &Wall,
    colour: Color,
) {
    canvas.goal(paddle.rect(paddle.moved(centre, plan.goal)), colour);
    canvas.dotted(&plan.path, 12.0, 1.4, colour.with_alpha(0.7));
    let Some(shot) = &plan.shot else {
        return;
    };
    for (&from, &to) in shot.path.first().into_iter().cycle().zip(&shot.weighed) {
        canvas.line(from, to, 1.0, TEXT.with_alpha(0.03));
    }
    canvas.path(shot.path.iter().copied(), 1.6, GOLD.with_alpha(0.55));
    for &brick in &shot.bricks {
        mark_brick(
            canvas,
            Rect::from_center_size(brick, wall.grid().cell_size + 2.0),
        );
    }
}

fn mark_brick(canvas: &mut Canvas, outline: Rect) {
    canvas.frame(outline, 2.0, 2.5, Color::WHITE);
}
