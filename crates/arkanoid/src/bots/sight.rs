//! What a bot sees.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, Position, Velocity};
use sim::Ticks;

use super::profile::Profile;
use crate::levels::Bonus;
use crate::rules::{Arkanoid, BallState, Boosts, Court, Foes, Lineup, OnCourt, Wall};

/// All that a bot knows at one tick.
pub(super) struct Scene<'a> {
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
    balls: Query<(&OnCourt, &BallState, &Ball, &Position, &Velocity)>,
    mut sights: Query<&mut Sight>,
) {
    for mut sight in &mut sights {
        sight.flights.clear();
        sight.holds_ball = false;
    }
    for lineup in &matches {
        for (&on, state, ball, at, velocity) in balls.iter_many(lineup.balls()) {
            for &seat in lineup.seats_on(on) {
                let Ok(mut sight) = sights.get_mut(seat) else {
                    continue;
                };
                match state.hold {
                    Some(hold) => sight.holds_ball |= lineup.seat(hold.seat) == seat,
                    None => sight.flights.push(Flight::of(ball, at, velocity)),
                }
            }
        }
    }
}
