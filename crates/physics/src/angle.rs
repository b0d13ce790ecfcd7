//! Limits on a ball's heading, which keep a rally from stalling.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Axis;

/// How near to the axis of play a ball may fly, and how far from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AngleLimits {
    /// From paddle to paddle, or from paddle to bricks.
    axis: Axis,
    /// Tangents of the two angles, so that applying them needs no trigonometry.
    min_slope: f32,
    max_slope: f32,
}

impl AngleLimits {
    /// Headings between `min_degrees` and `max_degrees` (under 90) to either side of `axis`.
    pub fn new(axis: Axis, min_degrees: f32, max_degrees: f32) -> Self {
        Self {
            axis,
            min_slope: libm::tanf(min_degrees.to_radians()),
            max_slope: libm::tanf(max_degrees.to_radians()),
        }
    }

    /// The nearest allowed velocity of the same speed. No component changes sign.
    #[inline]
    pub fn apply(&self, velocity: Vec2) -> Vec2 {
        let along = self.axis.of(velocity);
        let across = self.axis.other().of(velocity);
        let slope = if across.abs() > along.abs() * self.max_slope {
            self.max_slope
        } else if across.abs() < along.abs() * self.min_slope {
            self.min_slope
        } else {
            return velocity;
        };
        let forward = velocity.length() / (1.0 + slope * slope).sqrt();
        self.axis
            .vector(forward.copysign(along), (forward * slope).copysign(across))
    }
}
