//! What a bot sees.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, Position, Velocity};
use sim::{ByEntity, Seat, Ticks};

use super::profile::Profile;
use crate::levels::Bonus;
use crate::rules::{Arkanoid, BallState, Boosts, Court, Foes, Lineup, OnCourt, Wall};

/// All that a bot knows at one tick.
pub(crate) struct Scene<'a> {
    pub rules: &'a Arkanoid,
    pub profile: &'a Profile,
    pub now: Ticks,
    pub court: &'a Court,
    pub wall: &'a Wall,
    pub foes: &'a Foes,
    pub paddle: &'a Paddle,
    pub centre: Vec2,
    pub boosts: &'a Boosts,
    /// In a duel, the other paddle and its centre.
    pub rival: Option<(&'a Paddle, Vec2)>,
    pub flights: &'a [Flight],
    pub capsules: &'a [(Bonus, Vec2)],
}

/// The balls on a bot's court. It is filled anew each tick, and so is never saved.
#[derive(Component, Default)]
pub(crate) struct Sight {
    /// Those in the air, oldest first.
    pub flights: Vec<Flight>,
    pub holds_ball: bool,
}

pub(super) fn watch_balls(
    matches: Query<Lineup, With<Arkanoid>>,
    balls: Query<(Entity, &OnCourt, &BallState, &Ball, &Position, &Velocity)>,
    mut sights: Query<(Entity, &mut Sight)>,
    mut noted: Local<ByEntity<Option<(OnCourt, Option<Seat>, Flight)>>>,
    mut seen: Local<ByEntity<Sight>>,
) {
    balls
        .iter()
        .for_each(|(entity, &on, state, ball, at, velocity)| {
            noted[entity] = Some((
                on,
                state.hold.map(|hold| hold.seat),
                Flight::of(ball, at, velocity),
            ));
        });
    matches.iter().for_each(|lineup| {
        for &seat in lineup.seats() {
            seen[seat].flights.clear();
            seen[seat].holds_ball = false;
        }
        for (on, holder, flight) in lineup.balls().iter().filter_map(|&ball| noted[ball]) {
            match holder {
                Some(holder) => seen[lineup.seat(holder)].holds_ball = true,
                None => {
                    (lineup.seats_on(on).iter()).for_each(|&seat| seen[seat].flights.push(flight))
                }
            }
        }
    });
    (sights.iter_mut()).for_each(|(seat, mut sight)| std::mem::swap(&mut *sight, &mut seen[seat]));
}
