//! Paddles: how an intent moves one, and how one meets a ball.
//!
//! A paddle slides in a lane. A ball that touches it anywhere is set clear of the lane, so it
//! bounces once, and no paddle can carry it or pin it against a wall.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Intent;

use crate::body::{Axis, Facing, Position, Velocity};
use crate::flight::{Contact, Flight};
use crate::sweep::{Hit, Sweep, TICK_SECONDS};

/// Steps of [`PaddleIntent::target`] in one unit.
const STEPS_PER_UNIT: f32 = 16.0;
/// The share of the way that `swing` moves to the paddle's speed each tick: about a 60 ms average.
const SWING_RESPONSE: f32 = 0.13;
/// Units a second below which a swing is over.
const SLOWEST_SWING: f32 = 0.5;
/// Units between a paddle and a ball that was set clear of it, well above rounding error.
const CLEARANCE: f32 = 0.01;

/// The most by which two steps of a held key differ, in steps of a target.
const EVEN_STEPS: u32 = 8;
/// The ticks for which a distant player's key is guessed to stay down.
const LONGEST_PUSH: u32 = 24;

/// What a player wants of a paddle this tick. Keys, mice, bots and replays all write this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaddleIntent {
    /// Where in its lane the paddle's centre should go, in sixteenths of a unit. `None` stays put.
    pub target: Option<i16>,
    /// Whether the button that launches and fires is down.
    pub fire: bool,
}

impl PaddleIntent {
    /// Go to `place`, in units along the lane.
    #[inline]
    pub fn toward(place: f32) -> Self {
        let steps = place * STEPS_PER_UNIT;
        Self {
            target: Some((steps + 0.5_f32.copysign(steps)) as i16),
            fire: false,
        }
    }

    /// The target in units.
    #[inline]
    pub fn place(&self) -> Option<f32> {
        self.target.map(|steps| f32::from(steps) / STEPS_PER_UNIT)
    }
}

impl Intent for PaddleIntent {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.push(self.fire.into());
        numbers.extend(self.target.map(i32::from));
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        let (fire, target) = match *numbers {
            [fire @ (0 | 1)] => (fire, None),
            [fire @ (0 | 1), target] => (fire, Some(target.try_into().ok()?)),
            _ => return None,
        };
        let fire = fire == 1;
        Some(Self { target, fire })
    }

    /// A mouse or a bot keeps its target. A key's target moves by even steps, and goes on.
    fn guess(latest: [Self; 3], ahead: u32) -> Self {
        let [.., last] = latest;
        let [Some(first), Some(second), Some(third)] = latest.map(|it| it.target.map(i32::from))
        else {
            return last;
        };
        let (before, step) = (second - first, third - second);
        if before.signum() != step.signum() || before.abs_diff(step) > EVEN_STEPS {
            return last;
        }
        let target = third + step * ahead.min(LONGEST_PUSH) as i32;
        Self {
            target: Some(target.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
            ..last
        }
    }
}

/// A paddle. It stops balls that come at its face or ends; one from behind goes through.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Position, Velocity)]
pub struct Paddle {
    /// The way that it sends balls.
    pub facing: Facing,
    /// From its centre to an end.
    pub half_length: f32,
    /// From its centre to its face.
    pub half_thickness: f32,
    /// From the middle of its lane, which is at 0, to a wall.
    pub half_lane: f32,
    /// Units a second that nobody's paddle exceeds. At 0 it is frozen.
    pub max_speed: f32,
    /// Its speed along the lane, averaged so that a mouse's steps do not show. Start it at 0.
    pub swing: f32,
}

/// How a paddle met a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaddleTouch {
    /// The ball is now in front of it, for the game to send on its way.
    Return {
        /// Where it met the paddle, from −1 at the lower or left end to 1 at the other.
        offset: f32,
    },
    /// The ball was already past, and only clipped the back of an end.
    Glance,
}

impl Paddle {
    /// The axis that it slides along.
    #[inline]
    pub fn lane(&self) -> Axis {
        self.facing.axis().other()
    }

    /// How far from the middle its centre can go.
    #[inline]
    pub fn travel(&self) -> f32 {
        (self.half_lane - self.half_length).max(0.0)
    }

    /// Its outline when its centre is at `centre`.
    #[inline]
    pub fn rect(&self, centre: Vec2) -> Rect {
        let half_size = self.lane().vector(self.half_length, self.half_thickness);
        Rect {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    /// Its centre once it has gone from `centre` as near to `place` as the walls allow.
    pub fn moved(&self, centre: Vec2, place: f32) -> Vec2 {
        let (lane, travel) = (self.lane(), self.travel());
        lane.vector(place.clamp(-travel, travel), lane.other().of(centre))
    }

    /// The middle of its face.
    #[inline]
    pub fn face(&self, centre: Vec2) -> Vec2 {
        centre + self.facing.normal() * self.half_thickness
    }

    /// Moves for one tick, as near to the intent's target as its speed and the walls allow.
    #[inline]
    pub fn slide(&mut self, position: &mut Position, intent: PaddleIntent) -> Velocity {
        let (lane, travel) = (self.lane(), self.travel());
        let step = self.max_speed * TICK_SECONDS;
        let from = lane.of(position.0);
        let wanted = intent.place().unwrap_or(from);
        let to = wanted
            .min(from + step)
            .max(from - step)
            .min(travel)
            .max(-travel);
        let speed = (to - from) / TICK_SECONDS;
        position.0 = lane.vector(to, lane.other().of(position.0));
        self.swing += (speed - self.swing) * SWING_RESPONSE;
        if self.swing.abs() < SLOWEST_SWING {
            self.swing = 0.0;
        }
        Velocity(lane.vector(speed, 0.0))
    }

    /// Where it began the tick in which it slid to `position`. Balls fly after paddles have moved,
    /// so this is the `start` for [`Self::hit`] and [`Self::meet`].
    #[inline]
    pub fn start_of_tick(position: &Position, velocity: &Velocity) -> Vec2 {
        position.0 - velocity.0 * TICK_SECONDS
    }

    /// When the ball touches it, if it was at `start` as the flight began and moves at `velocity`.
    #[inline]
    pub fn hit(&self, start: Vec2, velocity: Vec2, sweep: &Sweep) -> Option<Hit> {
        let normal = self.facing.normal();
        // Nearly every tick ends here: the ball is leaving, or is still short of the lane.
        sweep.wall(self.face(start), normal)?;
        self.hit_in_lane(self.rect(start), &sweep.relative_to(velocity))
    }

    fn hit_in_lane(&self, rect: Rect, sweep: &Sweep) -> Option<Hit> {
        let gap = sweep.from - sweep.from.clamp(rect.min, rect.max);
        if gap.length_squared() < sweep.radius * sweep.radius {
            // It grew, or was put, round the ball.
            return Some(Hit {
                seconds: 0.0,
                normal: self.facing.normal(),
                obstacle: (),
            });
        }
        sweep.rect(rect)
    }

    /// Sets a ball that [hit](Self::hit) it clear of the lane. After a `Return`, the game must give
    /// the ball a velocity away from the face, or stop it.
    pub fn meet<T>(
        &self,
        start: Vec2,
        velocity: Vec2,
        flight: &mut Flight,
        contact: &Contact<T>,
    ) -> PaddleTouch {
        let (lane, normal) = (self.lane(), self.facing.normal());
        let from_centre = flight.position - (start + velocity * contact.seconds);
        let ahead = from_centre.dot(normal);
        let clear = self.half_thickness + flight.ball.radius + CLEARANCE;
        if ahead < -self.half_thickness {
            flight.position -= normal * (clear + ahead);
            let sideways = lane.of(flight.velocity).copysign(lane.of(from_centre));
            flight.velocity = lane.vector(sideways, lane.other().of(flight.velocity));
            return PaddleTouch::Glance;
        }
        flight.position += normal * (clear - ahead);
        let offset = lane.of(from_centre) / self.reach(flight.ball.radius);
        PaddleTouch::Return {
            offset: offset.clamp(-1.0, 1.0),
        }
    }

    /// How far from its centre a ball of `radius` can be and still be returned: an offset of 1.
    #[inline]
    pub fn reach(&self, radius: f32) -> f32 {
        self.half_length + radius
    }

    /// The unit vector that is `radians` from straight ahead, toward the upper or right end.
    pub fn heading(&self, radians: f32) -> Vec2 {
        let (sin, cos) = libm::sincosf(radians);
        self.lane().vector(sin, cos * self.facing.sign())
    }
}
