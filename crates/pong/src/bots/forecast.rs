//! Where a ball is going, by the physics that the rules run.

use bevy::prelude::*;
use physics::{Flight, Paddle, Stop};

use crate::rules::{Court, PickUp, Pong, What};

/// Longer than any flight across the field and back.
const HORIZON_SECONDS: f32 = 10.0;

/// A ball's flight to a paddle's lane.
pub(crate) struct Forecast {
    /// The ball as it gets there.
    pub arrival: Flight,
    pub seconds: f32,
    /// The walls that it meets, and the pick-ups that it goes through.
    pub bounces: usize,
    pub gifts: usize,
    /// The corners of its path.
    pub path: Vec<Vec2>,
}

impl Forecast {
    /// Flies `flight` to the lane of the paddle whose centre is at `centre`, if it gets there.
    pub(crate) fn of(
        rules: &Pong,
        mut flight: Flight,
        paddle: &Paddle,
        centre: Vec2,
        pick_ups: &[PickUp],
    ) -> Option<Self> {
        let start = flight.position;
        let mut court = Court::new(rules);
        court.lane = Some((paddle.face(centre), paddle.facing));
        court.pick_ups = pick_ups.to_vec();
        let Stop::At(contact) = flight.fly(HORIZON_SECONDS, &mut court) else {
            return None;
        };
        (court.log.last()?.what == What::Arrived).then(|| Self {
            arrival: flight,
            seconds: contact.seconds,
            bounces: court
                .log
                .iter()
                .filter(|incident| incident.what == What::Bounced)
                .count(),
            gifts: court.gifts().count(),
            path: [start]
                .into_iter()
                .chain(court.log.iter().map(|incident| incident.at))
                .collect(),
        })
    }
}
