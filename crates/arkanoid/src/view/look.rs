//! What every part of a view shares: the field's outline, the seats' colours, and its memory.

use bevy::prelude::*;
use sim::Seat;
use stage::{Trails, theme};

use crate::info::ARKANOID;
use crate::rules::HALF_FIELD;

pub(super) const FIELD: Rect = Rect {
    min: Vec2::new(-HALF_FIELD.x, -HALF_FIELD.y),
    max: HALF_FIELD,
};

/// What a view remembers from frame to frame.
#[derive(Component, Default)]
pub(super) struct ArkanoidView {
    pub trails: Trails,
    /// How hard each paddle was just hit, from 1 down to 0.
    pub recoil: [f32; 2],
    /// The same for each court's boss.
    pub flinch: [f32; 2],
    /// The bricks that each court's balls have hit since they left a paddle.
    pub runs: [u8; 2],
}

pub(super) fn accent(seat: Seat) -> Color {
    if seat.0 == 0 {
        ARKANOID.accent
    } else {
        theme::RIVAL
    }
}
