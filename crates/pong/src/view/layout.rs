//! What all parts of a view share: its measures, its colours and its memory.

use bevy::prelude::*;
use sim::Seat;
use stage::Trails;
use stage::theme::{self, TEXT};

use crate::info::PONG;
use crate::rules::{HALF_FIELD, Mode, Pong};

pub(super) const FIELD: Rect = Rect {
    min: Vec2::new(-HALF_FIELD.x, -HALF_FIELD.y),
    max: HALF_FIELD,
};
pub(super) const SIZE: Vec2 = Vec2::new(876.0, 648.0);
/// The height of the scores, above the field's middle.
pub(super) const HEADER: f32 = HALF_FIELD.y + 46.0;

/// What a view remembers from frame to frame.
#[derive(Component, Default)]
pub(super) struct PongView {
    pub trails: Trails,
    /// How hard each paddle was just hit, from 1 down to 0.
    pub recoil: [f32; 2],
}

pub(super) fn colour_of(rules: &Pong, seat: Seat) -> Color {
    match (rules.mode, seat) {
        (Mode::Classic, _) => TEXT,
        (_, Seat(0)) => PONG.accent,
        _ => theme::RIVAL,
    }
}
