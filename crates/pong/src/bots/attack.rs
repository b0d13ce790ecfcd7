//! Chooses a return by trying them all, and a place to wait by trying the rival's.

use bevy::prelude::*;
use physics::{Flight, Paddle};
use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use super::scene::Scene;
use crate::rules::Powers;

/// Contact points that are tried on each side of the paddle's middle.
const OFFSETS: i8 = 6;
/// A spinning stroke moves steadily for this long, which gives the paddle so much of its speed as swing.
const RUN_UP_SECONDS: f32 = 0.15;
const SWING_SHARE: f32 = 0.92;
/// The quickest that a rival is taken to react.
const RIVAL_REACTION_SECONDS: f32 = 0.15;
/// Standard deviations of its own error that a bot keeps between the ball and the paddle's end.
const SAFETY: f32 = 2.2;
/// Units a second beyond which a ball is no harder to follow.
const STEEPEST: f32 = 900.0;

/// A return.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    /// Where on the paddle it is taken, from −1 to 1.
    pub offset: f32,
    /// Units a second at which the paddle is moving then.
    pub stroke: f32,
    pub path: Vec<Vec2>,
}

/// Units a second at which a bot moves its paddle for that share of a full swing.
#[inline]
pub(super) fn stroke(scene: &Scene, swing: f32) -> f32 {
    let speed = scene.profile.speed.min(scene.paddle.max_speed);
    (swing * scene.rules.tuning.full_swing / SWING_SHARE).min(speed)
}

/// How far from the place of contact the paddle should be, so long before it meets the ball.
#[inline]
pub(super) fn run_up(stroke: f32, seconds: f32) -> f32 {
    -stroke * seconds.clamp(-0.02, RUN_UP_SECONDS)
}

/// Of the returns that the paddle can get to in `seconds`, the one that the rival can least reach.
pub(super) fn best_shot(
    scene: &Scene,
    ball: Flight,
    seconds: f32,
    doubt: f32,
    weighed: &mut Vec<Vec2>,
) -> Option<Shot> {
    let Scene {
        rules,
        profile,
        paddle,
        ..
    } = *scene;
    let (rival, rival_centre) = scene.rival?;
    let reach = paddle.reach(ball.ball.radius);
    let speed = profile.speed.min(paddle.max_speed);
    let edge = profile.edge.min(1.0 - SAFETY * doubt / reach).max(0.0);
    let stroke = stroke(scene, profile.swing);
    let can_spin = stroke * rules.tuning.spin > 0.0;
    let strokes = [0.0, stroke, -stroke]
        .into_iter()
        .take(if can_spin { 3 } else { 1 });
    let pace = rules.pace(scene.powers, scene.sight.hits);

    weighed.clear();
    let mut best = (f32::MIN, None);
    for (stroke, offset) in
        strokes.flat_map(|stroke| offsets(edge).map(move |offset| (stroke, offset)))
    {
        let contact = ball.position.y - offset * reach;
        let run_up = if stroke == 0.0 { 0.0 } else { RUN_UP_SECONDS };
        let start = contact - stroke * run_up;
        if contact.abs().max(start.abs()) > paddle.travel()
            || (start - scene.centre.y).abs() > speed * (seconds - run_up)
        {
            continue;
        }
        let mut flight = ball;
        let mut swung = *paddle;
        swung.swing = stroke * SWING_SHARE;
        rules.tuning.send(&mut flight, &swung, offset, pace);
        let Some(forecast) = Forecast::of(rules, flight, rival, rival_centre, scene.pick_ups)
        else {
            continue;
        };

        let distance =
            (forecast.arrival.position.y - rival_centre.y).abs() - rival.reach(ball.ball.radius);
        let needed_speed = distance / (forecast.seconds - RIVAL_REACTION_SECONDS).max(0.02);
        let steepness = forecast.arrival.velocity.y.abs().min(STEEPEST);
        let worth =
            needed_speed + profile.steepness * steepness + profile.greed * forecast.gifts as f32;
        weighed.push(forecast.arrival.position);
        if worth > best.0 {
            let path = forecast.path;
            best = (
                worth,
                Some(Shot {
                    offset,
                    stroke,
                    path,
                }),
            );
        }
    }
    best.1
}

/// The height midway between the highest and the lowest reply to a ball that is leaving.
pub(super) fn middle_of_replies(scene: &Scene, path: &mut Vec<Vec2>) -> Option<f32> {
    let rules = scene.rules;
    let Some((rival, rival_centre)) = scene.rival else {
        let back = Forecast::of(rules, scene.sight.flight, scene.paddle, scene.centre, &[])?;
        *path = back.path;
        return Some(back.arrival.position.y);
    };
    let there = Forecast::of(rules, scene.sight.flight, rival, rival_centre, &[])?;
    let pace = rules.pace(&Powers::default(), scene.sight.hits);
    let still = Paddle {
        swing: 0.0,
        ..*rival
    };
    let heights = offsets(1.0).filter_map(|offset| {
        let mut flight = there.arrival;
        rules.tuning.send(&mut flight, &still, offset, pace);
        let reply = Forecast::of(rules, flight, scene.paddle, scene.centre, &[])?;
        Some(reply.arrival.position.y)
    });
    let (low, high) = heights
        .map(|height| (height, height))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    *path = there.path;
    Some(low.midpoint(high))
}

/// The offset that would send the ball straight at the newest pick-up, as far as the bot dares.
#[inline]
pub(super) fn lean_to_pick_up(scene: &Scene) -> Option<f32> {
    let pick_up = scene
        .pick_ups
        .last()
        .filter(|_| scene.profile.greed > 0.0)?;
    let way = pick_up.at - scene.centre;
    let offset = ops::atan2(way.y, way.x.abs()).to_degrees() / scene.rules.tuning.edge_degrees;
    Some(offset.clamp(-scene.profile.edge, scene.profile.edge))
}

fn offsets(edge: f32) -> impl Iterator<Item = f32> {
    (-OFFSETS..=OFFSETS).map(move |step| edge * f32::from(step) / f32::from(OFFSETS))
}
