//! The laser: a pair of bolts from the paddle's ends.

use bevy::prelude::*;
use physics::{Ball, Paddle, PaddleIntent, Position, Sweep};
use serde::{Deserialize, Serialize};
use sim::{Elapsed, InMatch};

use super::balls::Terrain;
use super::boosts::Boosts;
use super::foes::Mover;
use super::incidents::{Log, What};
use super::lineup::Lineup;
use super::terms::{Arkanoid, OnCourt};
use super::tuning::HALF_FIELD;
use crate::levels::Bonus;

const BOLT_RADIUS: f32 = 1.5;

/// The bolts in flight on a court.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub(crate) struct Bolts(Vec<Mover>);

/// How far to the right of a paddle's centre each of its two guns is.
pub(crate) fn muzzles(paddle: &Paddle) -> [f32; 2] {
    [-1.0, 1.0].map(|side| side * (paddle.half_length - 7.0))
}

pub(super) fn fire_lasers(
    matches: Query<(&Arkanoid, Lineup)>,
    mut seats: Query<(
        &mut Boosts,
        &PaddleIntent,
        &Paddle,
        &Position,
        &OnCourt,
        &InMatch,
    )>,
    mut courts: Query<(&mut Bolts, &mut Log)>,
) {
    seats
        .iter_mut()
        .for_each(|(mut boosts, intent, paddle, centre, &on, owner)| {
            if intent.fire
                && boosts.reload.0 == 0
                && boosts.has(Bonus::Laser)
                && let Ok((rules, lineup)) = matches.get(owner.0)
                && let Ok((mut bolts, mut log)) = courts.get_mut(lineup.court(on))
            {
                boosts.reload = rules.tuning.waits.reload;
                let (face, velocity) = (
                    paddle.face(centre.0),
                    paddle.facing.normal() * rules.tuning.capsules.bolt_speed,
                );
                bolts.extend(muzzles(paddle).map(|x| Mover {
                    at: face + Vec2::X * x,
                    velocity,
                }));
                // In a duel both may fire in one tick, in whichever order the query has them.
                bolts.sort_by(|a, b| a.velocity.y.total_cmp(&b.velocity.y));
                log.push(What::LaserFired.at(face));
            }
        });
}

pub(super) fn fly_bolts(
    matches: Query<(&Arkanoid, Lineup, &Elapsed)>,
    mut courts: Query<(&mut Bolts, Terrain, &OnCourt, &InMatch)>,
    paddles: Query<(&Paddle, &Position), Without<Ball>>,
) {
    courts
        .iter_mut()
        .for_each(|(mut bolts, mut terrain, &on, owner)| {
            if bolts.is_empty() {
                return;
            }
            let Ok((rules, lineup, now)) = matches.get(owner.0) else {
                return;
            };
            let mut field = terrain.playfield(rules, now.0);
            bolts.retain_mut(|bolt| {
                let sweep = Sweep::of_tick(bolt.at, bolt.velocity, BOLT_RADIUS);
                let mut shields = paddles.iter_many(lineup.seats_on(on));
                let is_blocked = shields
                    .any(|(paddle, centre)| paddle.hit(centre.0, Vec2::ZERO, &sweep).is_some());
                bolt.advance();
                !is_blocked && !field.shoot(&sweep) && bolt.at.y.abs() < HALF_FIELD.y
            });
        });
}
