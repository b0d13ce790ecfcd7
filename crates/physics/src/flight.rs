//! A ball's flight through a game's obstacles, contact by contact in order of time.

use std::ops::ControlFlow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::angle::AngleLimits;
use crate::body::{Ball, Position, Velocity};
use crate::sweep::{Hit, Sweep};

/// Contacts in a row that get the ball nowhere, after which it counts as wedged.
const MAX_IDLE_CONTACTS: u32 = 32;
/// Contacts and bends in one flight. No real one comes near, and an impossible ball cannot hang.
const MAX_LEGS: u32 = 4096;
/// Units that a ball must cover between two contacts to be getting somewhere.
const PROGRESS: f32 = 0.01;

/// What a ball can meet, and what happens when it does. Each game has its own.
pub trait Course {
    /// The game's name for a thing that can be touched.
    type Obstacle: Copy;

    /// The headings that a curving ball keeps to.
    fn limits(&self) -> AngleLimits;

    /// The first obstacle on `sweep`. Join the candidates with [`Hit::earlier`].
    fn first_hit(&self, sweep: &Sweep) -> Option<Hit<Self::Obstacle>>;

    /// Deals with a contact; `flight` is at the place of it. To go on, either turn the ball away
    /// ([`Flight::bounce`]) or remove the obstacle and let the ball through. `Break` ends the flight.
    fn touch(&mut self, flight: &mut Flight, contact: Contact<Self::Obstacle>) -> ControlFlow<()>;

    /// Hears of each bend of a curving flight. With the contacts, these are the path's corners.
    fn bent(&mut self, _flight: &Flight) {}
}

/// A ball touching an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<T> {
    /// From the start of the flight.
    pub seconds: f32,
    /// The unit vector from the obstacle to the ball.
    pub normal: Vec2,
    /// What was touched.
    pub obstacle: T,
}

/// Why a flight ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop<T> {
    /// It flew for all the time that it was given.
    TimeUp,
    /// The course ended it at this contact.
    At(Contact<T>),
    /// It has no room to move.
    Wedged,
}

/// A ball's three components as one value, for the rules to move and for a bot to copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// Its size and spin.
    pub ball: Ball,
    /// Its centre.
    pub position: Vec2,
    /// Units a second.
    pub velocity: Vec2,
}

impl Flight {
    /// Gathers a ball's components.
    #[inline]
    pub fn of(ball: &Ball, position: &Position, velocity: &Velocity) -> Self {
        Self {
            ball: *ball,
            position: position.0,
            velocity: velocity.0,
        }
    }

    /// The components of a ball in this state.
    #[inline]
    pub fn components(self) -> (Ball, Position, Velocity) {
        (self.ball, Position(self.position), Velocity(self.velocity))
    }

    /// Flies for `seconds`, or until the course stops it. The cost goes by contacts, not by time.
    #[inline]
    pub fn fly<C: Course>(&mut self, seconds: f32, course: &mut C) -> Stop<C::Obstacle> {
        let mut left = seconds;
        let mut idle_contacts = 0;
        for _ in 0..MAX_LEGS {
            let to_bend = self.ball.spin.seconds_to_bend();
            let sweep = Sweep {
                from: self.position,
                velocity: self.velocity,
                radius: self.ball.radius,
                seconds: left.min(to_bend),
                elapsed: seconds - left,
            };
            let hit = course.first_hit(&sweep);
            let flown = hit.map_or(sweep.seconds, |hit| hit.seconds);
            self.position = sweep.at(flown);
            self.ball.spin.age(flown);
            left -= flown;

            if let Some(Hit {
                normal, obstacle, ..
            }) = hit
            {
                let moved = self.position.distance_squared(sweep.from) > PROGRESS * PROGRESS;
                idle_contacts = if moved { 0 } else { idle_contacts + 1 };
                let contact = Contact {
                    seconds: seconds - left,
                    normal,
                    obstacle,
                };
                if course.touch(self, contact).is_break() {
                    return Stop::At(contact);
                }
                if idle_contacts == MAX_IDLE_CONTACTS {
                    break;
                }
            } else if flown == to_bend {
                self.velocity = course.limits().apply(self.ball.spin.bend(self.velocity));
                course.bent(self);
            } else {
                return Stop::TimeUp;
            }
        }
        Stop::Wedged
    }

    /// Takes one tick in a straight line, if it does not bend and its way is clear, and says whether
    /// it did. Most ticks are like that, and need no [`Course`]. The result is that of [`Self::fly`].
    #[inline]
    pub fn coast(&mut self, is_clear: impl FnOnce(&Sweep) -> bool) -> bool {
        let sweep = Sweep::of_tick(self.position, self.velocity, self.ball.radius);
        let coasts = self.ball.spin.seconds_to_bend() > sweep.seconds && is_clear(&sweep);
        if coasts {
            self.position = sweep.at(sweep.seconds);
            self.ball.spin.age(sweep.seconds);
        }
        coasts
    }

    /// Reflects off a surface at the same speed, within `limits` and always away from the surface.
    pub fn bounce(&mut self, normal: Vec2, limits: AngleLimits) {
        let into = self.velocity.dot(normal).min(0.0);
        self.deflect(self.velocity - 2.0 * into * normal, normal, limits);
    }

    /// Leaves a surface as near to `velocity` as `limits` and the surface allow.
    pub fn deflect(&mut self, velocity: Vec2, normal: Vec2, limits: AngleLimits) {
        self.velocity = limits.apply(velocity);
        if self.velocity.dot(normal) <= 0.0 {
            // Off a corner, the limit can turn the ball back into it.
            let outward = self.velocity.copysign(normal);
            self.velocity = Vec2::select(normal.cmpeq(Vec2::ZERO), self.velocity, outward);
        }
        self.ball.spin = self.ball.spin.after_bounce();
    }
}
