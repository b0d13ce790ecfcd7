//! What a ball can meet, and how it comes off each thing.
//!
//! The rules fly each ball through a [`Court`] for one tick. A bot flies a copy for seconds.

use std::ops::ControlFlow;

use bevy::prelude::*;
use physics::{
    AngleLimits, Contact, Course, Facing, Flight, Hit, Paddle, PaddleTouch, Sweep, Walls,
};
use sim::Seat;

use super::powers::PICK_UP_RADIUS;
use super::rally::{Gift, Incident, PickUp, What};
use super::setup::{Mode, Pong};
use super::tuning::HALF_FIELD;

pub(super) const WALLS: Walls = Walls {
    half_size: HALF_FIELD,
};

/// A paddle during one tick.
#[derive(Clone, Copy)]
pub(crate) struct Bat {
    pub paddle: Paddle,
    pub start: Vec2,
    pub velocity: Vec2,
    /// Units a second at which it sends the ball across.
    pub pace: f32,
}

/// The field as a ball finds it.
pub(crate) struct Court<'a> {
    rules: &'a Pong,
    pub bats: [Option<Bat>; 2],
    /// Whether each seat's goal bounces a ball.
    pub shields: [bool; 2],
    /// Those that the ball can win.
    pub pick_ups: Vec<PickUp>,
    /// For a bot: the middle of a paddle's face and the way that it looks. A flight ends there.
    pub lane: Option<(Vec2, Facing)>,
    pub log: Vec<Incident>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Edge(Facing),
    Paddle(Seat),
    PickUp(usize),
    Lane,
}

impl<'a> Court<'a> {
    /// With nothing on it.
    #[inline]
    pub(crate) fn new(rules: &'a Pong) -> Self {
        Self {
            rules,
            bats: [None; 2],
            shields: [false; 2],
            pick_ups: Vec::new(),
            lane: None,
            log: Vec::new(),
        }
    }

    /// The gifts that the ball has gone through.
    pub(crate) fn gifts(&self) -> impl Iterator<Item = Gift> {
        self.log.iter().filter_map(|incident| match incident.what {
            What::Won(pick_up) => Some(pick_up.gift),
            _ => None,
        })
    }

    fn goal_at(&self, edge: Facing) -> Option<Seat> {
        match edge {
            Facing::Right => Some(Seat(0)),
            Facing::Left if self.rules.mode != Mode::Wall => Some(Seat(1)),
            _ => None,
        }
    }

    fn touch_edge(&mut self, flight: &mut Flight, edge: Facing) -> What {
        let what = match self.goal_at(edge) {
            Some(seat) if std::mem::take(&mut self.shields[seat.index()]) => What::Saved(seat),
            Some(seat) => return What::Missed(seat),
            None => What::Bounced,
        };
        flight.bounce(edge.normal(), self.limits());
        // A mirror turns a curve the other way, so spin never presses the ball along a wall.
        flight.ball.spin = flight.ball.spin.scaled(-1.0);
        what
    }

    fn touch_paddle(
        &self,
        flight: &mut Flight,
        contact: &Contact<Obstacle>,
        seat: Seat,
    ) -> Option<What> {
        let bat = self.bats[seat.index()]?;
        let PaddleTouch::Return { offset } =
            bat.paddle.meet(bat.start, bat.velocity, flight, contact)
        else {
            return None;
        };
        self.rules
            .tuning
            .send(flight, &bat.paddle, offset, bat.pace);
        Some(What::Returned(seat))
    }
}

impl Course for Court<'_> {
    type Obstacle = Obstacle;

    fn limits(&self) -> AngleLimits {
        self.rules.tuning.limits
    }

    #[inline]
    fn first_hit(&self, sweep: &Sweep) -> Option<Hit<Obstacle>> {
        let edge = WALLS.first_hit(sweep);
        let mut first = edge.map(|hit| hit.on(Obstacle::Edge(hit.obstacle)));
        let mut consider = |hit: Option<Hit>, obstacle| {
            if let Some(hit) = hit {
                first = Hit::earlier(first, Some(hit.on(obstacle)));
            }
        };
        for (seat, bat) in (0..).map(Seat).zip(&self.bats) {
            consider(
                bat.as_ref()
                    .and_then(|bat| bat.paddle.hit(bat.start, bat.velocity, sweep)),
                Obstacle::Paddle(seat),
            );
        }
        if let Some((face, facing)) = self.lane {
            consider(sweep.wall(face, facing.normal()), Obstacle::Lane);
        }
        for (index, pick_up) in self.pick_ups.iter().enumerate() {
            consider(
                sweep.disc(pick_up.at, PICK_UP_RADIUS),
                Obstacle::PickUp(index),
            );
        }
        first
    }

    fn touch(&mut self, flight: &mut Flight, contact: Contact<Obstacle>) -> ControlFlow<()> {
        let what = match contact.obstacle {
            Obstacle::Edge(edge) => self.touch_edge(flight, edge),
            Obstacle::Paddle(seat) => self
                .touch_paddle(flight, &contact, seat)
                .unwrap_or(What::Bounced),
            Obstacle::PickUp(index) => What::Won(self.pick_ups.remove(index)),
            Obstacle::Lane => What::Arrived,
        };
        self.log.push(Incident {
            at: flight.position,
            what,
        });
        match what {
            What::Missed(_) | What::Arrived => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn bent(&mut self, flight: &Flight) {
        if self.lane.is_some() {
            self.log.push(Incident {
                at: flight.position,
                what: What::Bent,
            });
        }
    }
}
