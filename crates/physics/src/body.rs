//! The components that everything on a field is made of, and the field's directions.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::spin::Spin;

/// The centre of a thing, in its field's units.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
#[require(Previous)]
pub struct Position(pub Vec2);

/// Where a thing was before the latest tick, so that a view can draw it between ticks. Everything
/// with a [`Position`] has one. It is no part of the match's state.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Previous {
    pub(crate) place: Option<Vec2>,
    /// How far from its place it is drawn, since a correction.
    pub(crate) offset: Vec2,
}

impl Previous {
    /// The place that is `share` of the way to `position`: the clock's
    /// [overstep](sim::Clock::overstep), or 1 once the match is over.
    #[inline]
    pub fn toward(&self, position: &Position, share: f32) -> Vec2 {
        self.place.unwrap_or(position.0).lerp(position.0, share) + self.offset
    }
}

/// Units a second. A paddle's is that of its latest tick.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
pub struct Velocity(pub Vec2);

/// A round ball.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Position, Velocity, Name::new("Ball"))]
pub struct Ball {
    /// In units.
    pub radius: f32,
    /// What curves its flight.
    pub spin: Spin,
}

impl Ball {
    /// A ball with no spin.
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            spin: Spin::NONE,
        }
    }
}

/// One of the field's two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    /// Left to right.
    X,
    /// Bottom to top.
    Y,
}

impl Axis {
    /// The part of `vector` along this axis.
    #[inline]
    pub fn of(self, vector: Vec2) -> f32 {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }

    /// The axis at right angles to this one.
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The vector with `along` on this axis and `across` on the other.
    #[inline]
    pub fn vector(self, along: f32, across: f32) -> Vec2 {
        match self {
            Self::X => Vec2::new(along, across),
            Self::Y => Vec2::new(across, along),
        }
    }
}

/// The way that a paddle or a wall looks into the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// As the left wall does.
    Right,
    /// As the right wall does.
    Left,
    /// As the floor does.
    Up,
    /// As the ceiling does.
    Down,
}

impl Facing {
    /// The axis that it looks along.
    #[inline]
    pub fn axis(self) -> Axis {
        match self {
            Self::Right | Self::Left => Axis::X,
            Self::Up | Self::Down => Axis::Y,
        }
    }

    /// 1 if it looks up its axis, −1 if down.
    #[inline]
    pub fn sign(self) -> f32 {
        match self {
            Self::Right | Self::Up => 1.0,
            Self::Left | Self::Down => -1.0,
        }
    }

    /// The unit vector.
    #[inline]
    pub fn normal(self) -> Vec2 {
        self.axis().vector(self.sign(), 0.0)
    }
}
