//! Chooses where on the paddle to take a ball, by flying the shot from each place.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use physics::{Cell, Flight, PaddleIntent};
use serde::{Deserialize, Serialize};
use sim::Dice;

use super::forecast::Forecast;
use super::hunt::Searched;
use super::sight::Scene;
use crate::levels::Brick;
use crate::rules::{Edge, Wall, What};

/// How long a shot is followed.
pub(crate) const SHOT_SECONDS: f32 = 9.0;
/// When no shot does harm, so many more rounds of them are tried.
const MORE_ROUNDS: usize = 4;
/// With fewer bricks than this, a tunnel leads nowhere.
const WORTH_A_TUNNEL: u16 = 20;
const MOST_CORNERS: usize = 24;
const MOST_WEIGHED: usize = 24;

/// A return.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    /// Where the paddle's centre has to be.
    pub centre: f32,
    pub path: Vec<Vec2>,
    /// The middle of each brick that it damages.
    pub bricks: Vec<Vec2>,
    /// The first corner of some of the other shots that were weighed.
    pub weighed: Vec<Vec2>,
    /// A save from before this was kept has none.
    #[serde(default)]
    pub promise: Option<Promise>,
    /// What it was chosen for: the ball's place, the bricks left and the paddle's half length.
    premise: (f32, u16, f32),
}

/// What a shot does before the ball is back. No choice depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Promise {
    /// Its hits on bricks, those of them after the ceiling, and its hits on the boss.
    pub hits: u16,
    pub from_above: u16,
    pub on_boss: u16,
    /// Whether it leaves nothing of the level.
    pub finishes: bool,
    /// Whether a bot that likes tunnels deepens one with its first hit.
    pub tunnels: bool,
    /// Whether it meets a side wall before anything else.
    pub banks: bool,
    /// Where along the lane it arrives, if it does.
    pub arrival: Option<f32>,
}

impl Promise {
    pub(crate) fn of(scene: &Scene, before: &Wall, shot: &Forecast) -> Self {
        let radius = shot.flight.ball.radius;
        let first_edge = shot.incidents.first().and_then(|first| first.edge(radius));
        let mut promise = Self {
            finishes: shot.wall.bricks_left() == 0 && shot.foes.boss.is_none(),
            banks: first_edge == Some(Edge::Side),
            arrival: shot.arrival().map(|_| shot.flight.position.x),
            ..default()
        };
        let mut is_above = false;
        for incident in &shot.incidents {
            is_above |= incident.edge(radius) == Some(Edge::Ceiling);
            match incident.what {
                What::Broke(cell, _) | What::Cracked(cell, _) => {
                    promise.tunnels |= promise.hits == 0
                        && !is_above
                        && scene.profile.tunnel > 0.0
                        && is_in_tunnel(before, cell);
                    promise.hits = promise.hits.saturating_add(1);
                    promise.from_above = promise.from_above.saturating_add(is_above.into());
                }
                What::BossHit => promise.on_boss = promise.on_boss.saturating_add(1),
                _ => {}
            }
        }
        promise
    }
}

/// Whether a brick is at the head of a shaft that has bricks on both sides, and can be dug through.
fn is_in_tunnel(wall: &Wall, cell: Cell) -> bool {
    let below = Cell {
        row: cell.row + 1,
        ..cell
    };
    let mut beside = wall.extent().beside(below).filter(|it| it.row == below.row);
    below.row < wall.grid().rows
        && opening(wall, cell) > 0.1
        && wall.get(below).is_none()
        && beside.all(|it| wall.get(it).is_some())
}

impl Shot {
    pub(super) fn is_for(&self, scene: &Scene, arrival: &Forecast) -> bool {
        let (x, bricks, half_length) = premise(scene, arrival);
        (self.premise.0 - x).abs() < 0.05
            && (self.premise.1, self.premise.2) == (bricks, half_length)
    }
}

fn premise(scene: &Scene, arrival: &Forecast) -> (f32, u16, f32) {
    (
        arrival.flight.position.x,
        arrival.wall.bricks_left(),
        scene.paddle.half_length,
    )
}

/// The best return of the ball that `arrival` brings, with the paddle's centre `within` its range.
pub(super) fn best_shot(
    scene: &Scene,
    searched: &Searched,
    arrival: &Forecast,
    within: RangeInclusive<f32>,
    dice: &mut Dice,
) -> Option<Shot> {
    let (profile, paddle, ball) = (scene.profile, scene.paddle, arrival.flight);
    // Beyond its half length the ball meets a corner, later and elsewhere than foreseen.
    let spread = profile.edge * paddle.half_length;
    let low = (ball.position.x - spread)
        .max(-paddle.travel())
        .max(*within.start());
    let high = (ball.position.x + spread)
        .min(paddle.travel())
        .min(*within.end());
    if low > high {
        return None;
    }

    let (mut best, mut weighed): (Option<(f32, f32, Forecast)>, _) = (None, Vec::new());
    for _ in 0..=MORE_ROUNDS {
        let jitter = dice.unit();
        for step in 0..profile.shots {
            let centre = PaddleIntent::toward(
                low.lerp(high, (f32::from(step) + jitter) / f32::from(profile.shots)),
            )
            .place()?;
            let shot = fly(scene, arrival, centre);
            // Among shots that do nothing, chance decides, so that the ball tries new places.
            let worth =
                worth(scene, searched, &arrival.wall, &shot).unwrap_or_else(|| dice.unit() - 1e4);
            weighed.extend(
                shot.path()
                    .nth(1)
                    .filter(|_| step % profile.shots.div_ceil(MOST_WEIGHED as u16) == 0),
            );
            if best.as_ref().is_none_or(|best| worth > best.0) {
                best = Some((worth, centre, shot));
            }
        }
        if best.as_ref().is_some_and(|best| best.0 > -5e3) {
            break;
        }
    }
    let (_, centre, shot) = best?;
    weighed.truncate(MOST_WEIGHED);
    let bricks = shot
        .incidents
        .iter()
        .filter_map(|incident| match incident.what {
            What::Broke(cell, _) | What::Cracked(cell, _) => {
                Some(scene.wall.grid().rect(cell).center())
            }
            _ => None,
        });
    Some(Shot {
        centre,
        path: shot.path().take(MOST_CORNERS).collect(),
        bricks: bricks.take(MOST_CORNERS).collect(),
        weighed,
        promise: Some(Promise::of(scene, &arrival.wall, &shot)),
        premise: premise(scene, arrival),
    })
}

/// The return of the ball that `arrival` brings, off a paddle whose centre is at `centre`.
pub(crate) fn fly(scene: &Scene, arrival: &Forecast, centre: f32) -> Forecast {
    let (paddle, ball, tuning) = (scene.paddle, arrival.flight, &scene.rules.tuning);
    let offset = (ball.position.x - centre) / paddle.reach(ball.ball.radius);
    let velocity = tuning.send(paddle, offset, scene.boosts.ball_speed(scene.court, tuning));
    let flight = Flight {
        position: ball.position + paddle.facing.normal() * 0.01,
        velocity,
        ..ball
    };
    let mut foes = arrival.foes.clone();
    for enemy in &mut foes.enemies {
        enemy.at += enemy.velocity * arrival.arrival().unwrap_or(0.0);
    }
    Forecast::of(
        scene,
        flight,
        arrival.wall.clone(),
        foes,
        scene.rival.unwrap_or((paddle, scene.centre)),
        SHOT_SECONDS,
    )
}

/// In bricks, unless the shot does no harm at all.
fn worth(scene: &Scene, searched: &Searched, before: &Wall, shot: &Forecast) -> Option<f32> {
    let seconds = shot.arrival().unwrap_or(SHOT_SECONDS);
    if let Some((_, rival)) = scene.rival {
        return Some((shot.flight.position.x - rival.x).abs() / seconds.max(0.05));
    }
    let gain = |what| match what {
        What::Broke(cell, _) => 1.0 + scene.profile.tunnel * opening(before, cell),
        What::Cracked(_, Brick::Healing(_)) => 0.6,
        What::Cracked(cell, _) => 0.9 + scene.profile.tunnel * opening(before, cell) / 2.0,
        What::Grew(_) => -0.1,
        What::BossHit => 2.0,
        _ => 0.0,
    };
    let harm = match scene.profile.thorough {
        true => searched.harm(before, shot, gain),
        false => shot.incidents.iter().map(|it| gain(it.what)).sum(),
    };
    // Nothing counts after the last brick.
    let seconds = if shot.wall.bricks_left() == 0 && shot.foes.boss.is_none() {
        let last_harm = shot.incidents.iter().rfind(|it| gain(it.what) != 0.0);
        last_harm.map_or(0.0, |it| it.seconds) - 10.0
    } else {
        seconds
    };
    let mut worth = harm - scene.profile.haste * seconds;
    if scene.profile.thorough && worth < 0.0 {
        // Of shots that do not pay for their time, the quickest need not be the one that pays most.
        worth = harm / seconds - scene.profile.haste;
    }
    (harm > 0.0).then(|| worth + flair(scene, shot))
}

/// What a bot's habits add to a shot's worth.
fn flair(scene: &Scene, shot: &Forecast) -> f32 {
    let (habits, radius) = (&scene.profile.habits, shot.flight.ball.radius);
    let mut edges = shot.incidents.iter().map(|incident| incident.edge(radius));
    let banks = edges.clone().next() == Some(Some(Edge::Side));
    let climbs = habits.roof != 0.0 && edges.any(|edge| edge == Some(Edge::Ceiling));
    habits.bank * f32::from(banks) + habits.roof * f32::from(climbs)
}

/// From 0 to 1: how near the top of its column a brick is, if it is in a gap that leads up there.
fn opening(wall: &Wall, cell: Cell) -> f32 {
    let beside = wall
        .extent()
        .beside(cell)
        .filter(|next| next.row == cell.row && wall.get(*next).is_none());
    if wall.bricks_left() < WORTH_A_TUNNEL || beside.count() > 0 {
        return 0.0;
    }
    let above = (0..cell.row).filter_map(|row| wall.get(Cell { row, ..cell }));
    let hits: f32 = above
        .map(|it| {
            if it.brick.is_breakable() {
                it.hits.into()
            } else {
                99.0
            }
        })
        .sum();
    1.0 / (1.0 + hits)
}
