//! What the judge reads of a match, from one seat's side.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, Position, Stop, Velocity};
use sim::{InMatch, MembersWith, Score, Seat};

use crate::rules::{Court, HALF_FIELD, Hits, Pong, Powers, Rally, What};

/// Longer than any flight across the field.
const HORIZON_SECONDS: f32 = 5.0;
/// The time in which a player notices where a ball is going.
const NOTICE_SECONDS: f32 = 0.1;

sim::signs! {
    /// How a seat stands.
    pub(crate) struct Signs {
        /// Its points, those that win, and the lead that a winner needs.
        won,
        goal,
        margin,
        /// 1 while a serve is awaited.
        between,
        /// Its returns in the match.
        hits,
        /// The hits by both sides in this rally, and in the longest.
        rally,
        longest,
        /// The balls that are coming to it.
        incoming,
        /// How far the worst of them will land beyond its paddle's end, in heights of the field.
        stretch,
        /// The share of the paddle's top speed that it takes to get there, up to 1.
        haste,
        /// The balls that are past its paddle, with no shield to stop them.
        beaten,
        /// Its paddle's length, as a share of the usual.
        length,
        /// 1 with each of these powers.
        shield,
        fast_shot,
    }
}

pub(crate) fn read(world: &World, seat: Entity) -> Option<Signs> {
    let match_id = world.get::<InMatch>(seat)?.0;
    let (rules, rally) = (world.get::<Pong>(match_id)?, world.get::<Rally>(match_id)?);
    let (paddle, powers) = (world.get::<Paddle>(seat)?, world.get::<Powers>(seat)?);
    let won = world.get::<Score>(seat)?.0;
    let goal = rules.goal.unwrap_or(0);
    let mut signs = Signs {
        won: won as f32,
        goal: goal as f32,
        margin: margin(rules, world, match_id) as f32,
        between: rally.serve.is_some().into(),
        hits: world.get::<Hits>(seat)?.0 as f32,
        rally: rally.hits as f32,
        longest: rally.longest as f32,
        length: paddle.half_length / rules.tuning.half_length,
        shield: powers.shield.into(),
        fast_shot: powers.fast_shot.into(),
        ..default()
    };
    for &ball in world.get::<MembersWith<Ball>>(match_id)?.iter() {
        let flight = Flight::of(
            world.get(ball)?,
            world.get(ball)?,
            world.get::<Velocity>(ball)?,
        );
        signs.face(rules, flight, paddle, world.get::<Position>(seat)?.0);
    }
    signs.beaten = (signs.beaten - signs.shield).max(0.0);
    Some(signs)
}

/// The next point wins once a seat is one short of the end of overtime.
fn margin(rules: &Pong, world: &World, match_id: Entity) -> u64 {
    let points = |seat: Seat| {
        let &seat = sim::Seats::of(world, match_id).get(seat.index())?;
        Some(world.get::<Score>(seat)?.0)
    };
    let level = points(Seat(0)).min(points(Seat(1))).unwrap_or(0);
    if rules.wins(level.saturating_add(1), level) {
        1
    } else {
        (rules.tuning.clear_points).min(rules.goal.unwrap_or(0).into())
    }
}

impl Signs {
    /// Counts a ball, if it is coming to the paddle whose centre is at `centre`.
    fn face(&mut self, rules: &Pong, mut flight: Flight, paddle: &Paddle, centre: Vec2) {
        let outward = paddle.facing.normal();
        if flight.velocity.dot(outward) >= 0.0 {
            return;
        }
        if (flight.position - paddle.face(centre)).dot(outward) < 0.0 {
            self.beaten += 1.0;
            return;
        }
        self.incoming += 1.0;
        let mut court = Court::new(rules);
        court.lane = Some((paddle.face(centre), paddle.facing));
        if let Stop::At(contact) = flight.fly(HORIZON_SECONDS, &mut court)
            && court.log.last().is_some_and(|it| it.what == What::Arrived)
        {
            let way = (flight.position.y - centre.y).abs() - paddle.reach(flight.ball.radius);
            let reach = paddle.max_speed * (contact.seconds + NOTICE_SECONDS);
            self.stretch = self.stretch.max(way / (2.0 * HALF_FIELD.y));
            self.haste = self.haste.max(way / reach).min(1.0);
        }
    }
}
