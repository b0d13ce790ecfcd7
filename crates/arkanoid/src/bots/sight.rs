//! What a bot sees.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, Position, Velocity};
use sim::{ByEntity, InMatch, MembersWith, Seat, Ticks};

use super::profile::Profile;
use crate::levels::Bonus;
use crate::rules::{Arkanoid, BallState, Boosts, Court, Foes, OnCourt, Wall};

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
    matches: Query<&MembersWith<Ball>>,
    balls: Query<(Entity, &OnCourt, &BallState, &Ball, &Position, &Velocity)>,
    mut sights: Query<(&mut Sight, &Seat, &OnCourt, &InMatch)>,
    mut noted: Local<ByEntity<Option<(OnCourt, Option<Seat>, Flight)>>>,
) {
    if sights.is_empty() {
        return;
    }
    balls
        .iter()
        .for_each(|(entity, &on, state, ball, at, velocity)| {
            let holder = state.hold.map(|hold| hold.seat);
            noted[entity] = Some((on, holder, Flight::of(ball, at, velocity)));
        });
    sights.iter_mut().for_each(|(sight, seat, court, owner)| {
        let (sight, all) = (
            sight.into_inner(),
            matches.get(owner.0).map_or(&[][..], |all| all),
        );
        sight.flights.clear();
        sight.holds_ball = false;
        for (on, holder, flight) in all.iter().filter_map(|&ball| noted[ball].as_ref()) {
            match holder {
                Some(holder) => sight.holds_ball |= holder == seat,
                None if on == court => sight.flights.push(*flight),
                None => {}
            }
        }
    });
}
