//! Spin, which curves a ball's flight.
//!
//! A curve is a chain of short straight legs, with bends at fixed times. So the path is the same
//! whether it is flown tick by tick or in one go, and every sweep is of a straight line.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Short enough for the chain to look like a curve.
const LEG_SECONDS: f32 = 0.05;
/// The share of the turning rate that one bend passes on to the next.
const FADE: f32 = 0.94;
/// The share of the turning rate that survives a bounce.
const KEPT_BY_BOUNCE: f32 = 0.5;
/// Radians a second below which the flight counts as straight.
const SLOWEST_RATE: f32 = 0.03;

/// How a ball's heading is turning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spin {
    rate: f32,
    seconds_to_bend: f32,
}

impl Spin {
    /// A straight flight.
    pub const NONE: Self = Self {
        rate: 0.0,
        seconds_to_bend: 0.0,
    };

    /// Turns the heading at `rate` radians a second, anticlockwise, halving every 0.56 s.
    pub fn new(rate: f32) -> Self {
        if rate.abs() < SLOWEST_RATE {
            return Self::NONE;
        }
        Self {
            rate,
            seconds_to_bend: LEG_SECONDS,
        }
    }

    /// Radians a second, anticlockwise.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// The same spin, `factor` times as strong.
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            rate: self.rate * factor,
            ..self
        }
    }

    /// How long the flight stays straight.
    #[inline]
    pub(crate) fn seconds_to_bend(&self) -> f32 {
        if self.rate == 0.0 {
            f32::INFINITY
        } else {
            self.seconds_to_bend.max(0.0)
        }
    }

    #[inline]
    pub(crate) fn age(&mut self, seconds: f32) {
        self.seconds_to_bend = (self.seconds_to_bend - seconds).max(0.0);
    }

    /// Turns `velocity` onto the next leg.
    pub(crate) fn bend(&mut self, velocity: Vec2) -> Vec2 {
        // The half-angle form is a true rotation for any `t`, and `tan t` is `t` at these sizes.
        let t = self.rate * LEG_SECONDS / 2.0;
        *self = Self::new(self.rate * FADE);
        (Vec2::new(1.0 - t * t, 2.0 * t) / (1.0 + t * t)).rotate(velocity)
    }

    pub(crate) fn after_bounce(self) -> Self {
        self.scaled(KEPT_BY_BOUNCE)
    }
}
