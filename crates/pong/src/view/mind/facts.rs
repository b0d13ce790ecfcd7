//! What is true of a plan.

use bevy::prelude::*;
use physics::Paddle;

use crate::bots::{Plan, Stance};
use crate::rules::{Gift, HALF_FIELD, PICK_UP_RADIUS, PickUp};

/// The share of the half height from which a place is high or low, and from which it is a corner.
const OFF_MIDDLE: f32 = 0.25;
const CORNER: f32 = 0.68;
/// A paddle that is this far from a ball has a long way to go.
const LONG_WAY: f32 = 190.0;
/// A corner of a path that is within this of a wall or a pick-up is on it.
const TOUCHING: f32 = 0.5;

/// What anyone can see of the field, from one seat.
pub(super) struct Seen<'a> {
    pub paddle: &'a Paddle,
    pub height: f32,
    /// The other paddle, and its height.
    pub rival: Option<(&'a Paddle, f32)>,
    pub pick_ups: &'a [PickUp],
    pub ball_radius: f32,
    pub is_serving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Up,
    Down,
}

/// A fifth or so of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Zone {
    Corner(Way),
    Toward(Way),
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// It expects the ball so far to this side of its flight that it would miss it.
    Misreads(Way),
    /// Its shot goes through a pick-up.
    Collects(Gift),
    /// Its shot arrives a long way from where the rival is.
    Stretches(Zone),
    /// Its shot arrives on the rival's paddle, if that stays.
    Jams,
    /// Its shot comes off both walls.
    Zigzags(Zone),
    /// Its shot comes off this wall.
    Banks(Way, Zone),
    Curves(Zone),
    Aims(Zone),
    /// It has a long way to go to the ball.
    Dashes(Way),
    /// It has foreseen the ball off this wall, last.
    ReadsBounce(Way),
    Meets(Zone),
    /// It goes by the ball's height, and foresees nothing.
    Follows,
    /// It waits amid the rival's replies, or alone for the rebound.
    Covers(Option<Way>),
    AwaitsRebound,
    Waits(Option<Way>),
    AwaitsServe,
}

impl Way {
    fn of(height: f32) -> Self {
        if height > 0.0 { Self::Up } else { Self::Down }
    }
}

impl Zone {
    pub(super) fn of(height: f32) -> Self {
        match height.abs() / HALF_FIELD.y {
            CORNER.. => Self::Corner(Way::of(height)),
            OFF_MIDDLE.. => Self::Toward(Way::of(height)),
            _ => Self::Middle,
        }
    }

    pub(super) fn way(self) -> Option<Way> {
        match self {
            Self::Corner(way) | Self::Toward(way) => Some(way),
            Self::Middle => None,
        }
    }
}

/// All that is true of a plan, the most telling first.
pub(super) fn facts(plan: &Plan, seen: &Seen) -> impl Iterator<Item = Fact> + use<> {
    let mut all = [None; 11];
    let goal = plan
        .goal
        .max(-seen.paddle.travel())
        .min(seen.paddle.travel());
    let place = Zone::of(goal).way();
    match plan.stance {
        _ if seen.is_serving => all[0] = Some(Fact::AwaitsServe),
        Stance::Recentring => all[0] = Some(Fact::Waits(place)),
        Stance::Covering if seen.rival.is_none() => all[0] = Some(Fact::AwaitsRebound),
        Stance::Covering => all[0] = Some(Fact::Covers(place)),
        Stance::Following | Stance::Predicting | Stance::Attacking => {
            let shot = of_shot(plan, seen).unwrap_or_default();
            let [misreads, reads, meets] = of_forecast(plan, seen).unwrap_or_default();
            let way = goal - seen.height;
            let dashes = (way.abs() > LONG_WAY).then_some(Fact::Dashes(Way::of(way)));
            let meets = meets.or(Some(Fact::Follows));
            all[0] = misreads;
            all[1..8].copy_from_slice(&shot);
            all[8..].copy_from_slice(&[dashes, reads, meets]);
        }
    }
    all.into_iter().flatten()
}

fn of_shot(plan: &Plan, seen: &Seen) -> Option<[Option<Fact>; 7]> {
    let (shot, (rival, rival_height)) = (plan.shot.as_ref()?, seen.rival?);
    let arrival = shot.path.last()?.y;
    let (zone, gap) = (Zone::of(arrival), (arrival - rival_height).abs());
    let is_on_path = |pick_up: &&PickUp| {
        let reach = PICK_UP_RADIUS + seen.ball_radius + TOUCHING;
        (shot.path.iter()).any(|corner| corner.distance(pick_up.at) <= reach)
    };
    let mut walls = walls(&shot.path, seen);
    let first_wall = walls.next();
    let zigzags = walls.any(|wall| Some(wall) != first_wall);
    Some([
        (seen.pick_ups.iter().find(is_on_path)).map(|it| Fact::Collects(it.gift)),
        zigzags.then_some(Fact::Zigzags(zone)),
        (gap > LONG_WAY + rival.half_length).then_some(Fact::Stretches(zone)),
        first_wall.map(|wall| Fact::Banks(wall, zone)),
        (shot.stroke != 0.0).then_some(Fact::Curves(zone)),
        (gap < rival.half_length).then_some(Fact::Jams),
        Some(Fact::Aims(zone)),
    ])
}

fn of_forecast(plan: &Plan, seen: &Seen) -> Option<[Option<Fact>; 3]> {
    let (expected, landing) = (plan.expected_height()?, plan.path.last()?.y);
    let error = expected - landing;
    let misreads = error.abs() > seen.paddle.reach(seen.ball_radius);
    Some([
        misreads.then_some(Fact::Misreads(Way::of(error))),
        walls(&plan.path, seen).last().map(Fact::ReadsBounce),
        Some(Fact::Meets(Zone::of(expected))),
    ])
}

/// The walls that a path comes off, in order.
fn walls(path: &[Vec2], seen: &Seen) -> impl Iterator<Item = Way> {
    let corners = path.get(1..path.len().saturating_sub(1));
    let wall = HALF_FIELD.y - seen.ball_radius - TOUCHING;
    (corners.into_iter().flatten())
        .filter(move |corner| corner.y.abs() > wall)
        .map(|corner| Way::of(corner.y))
}
