//! Limits on a ball's heading, which keep a rally from stalling.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::body::Axis;

/// How near to the axis of play a ball may fly, and how far from it. A rules file gives it as
/// `{ axis = "X", min_degrees = 2, max_degrees = 58 }`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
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

    /// Refuses limits that are not round `axis`, or that let a ball fly over `degrees` from it.
    pub fn check(&self, axis: Axis, degrees: f32) -> Result<(), String> {
        let widest = Self::new(axis, 0.0, degrees);
        let is_within = self.axis == axis
            && (0.0..=self.max_slope).contains(&self.min_slope)
            && self.max_slope <= widest.max_slope;
        let otherwise = format!(
            "`limits` takes the axis \"{axis:?}\", and angles from 0 to {degrees} degrees, the lesser first"
        );
        sim::ensure(is_within, &otherwise)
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

/// People write degrees. A save keeps the slopes, which degrees would not give back to the bit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    axis: Axis,
    min_degrees: Option<f32>,
    max_degrees: Option<f32>,
    min_slope: Option<f32>,
    max_slope: Option<f32>,
}

impl TryFrom<Written> for AngleLimits {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let slope = |slope: Option<f32>, degrees: Option<f32>| {
            let degrees = degrees.filter(|degrees| (0.0..90.0).contains(degrees));
            slope
                .or(degrees.map(|degrees| libm::tanf(degrees.to_radians())))
                .ok_or("`min_degrees` and `max_degrees` each take a number from 0 to under 90")
        };
        Ok(Self {
            axis: written.axis,
            min_slope: slope(written.min_slope, written.min_degrees)?,
            max_slope: slope(written.max_slope, written.max_degrees)?,
        })
    }
}
