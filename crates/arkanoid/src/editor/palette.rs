//! What can be painted, and where each swatch is.

use bevy::prelude::*;
use physics::Cell;

use crate::levels::{Bonus, Brick, Level};

const BRICKS: &str = "#wocgrbpy23459hij?*+=%@";
const COLUMNS: usize = 8;
const SWATCH: Vec2 = Vec2::new(50.0, 32.0);
/// The top left corner of the swatches.
pub(super) const CORNER: Vec2 = Vec2::new(100.0, 110.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Brick(Brick),
    /// Hides a capsule in a brick.
    Capsule(Bonus),
}

impl Default for Brush {
    fn default() -> Self {
        Self::Brick(Brick::Plain)
    }
}

impl Brush {
    fn all() -> impl Iterator<Item = Self> + Clone {
        BRICKS
            .chars()
            .filter_map(Brick::from_symbol)
            .map(Self::Brick)
            .chain(Bonus::all().map(Self::Capsule))
    }

    /// Each brush, with its place on the canvas.
    pub(super) fn swatches() -> impl Iterator<Item = (Self, Rect)> {
        // The capsules start on a row of their own.
        let gap = BRICKS.len().next_multiple_of(COLUMNS) - BRICKS.len();
        Self::all().enumerate().map(move |(index, brush)| {
            let slot = match brush {
                Self::Brick(_) => index,
                Self::Capsule(_) => index + gap,
            };
            let step = SWATCH * Vec2::new(1.0, -1.0);
            let corner =
                CORNER + step * Vec2::new((slot % COLUMNS) as f32, (slot / COLUMNS) as f32);
            (brush, Rect::from_corners(corner, corner + step))
        })
    }

    /// The brush whose swatch is at a point of the canvas.
    pub(super) fn at(point: Vec2) -> Option<Self> {
        Self::swatches().find_map(|(brush, place)| place.contains(point).then_some(brush))
    }

    /// The brush so many places further on, going round at the ends.
    pub(super) fn next(self, by: isize) -> Self {
        let index = Self::all().position(|brush| brush == self).unwrap_or(0) as isize;
        let next = (index + by).rem_euclid(Self::all().count() as isize);
        Self::all().nth(next as usize).unwrap_or(self)
    }

    pub(super) fn describe(self) -> String {
        match self {
            Self::Brick(brick) => brick.describe(),
            Self::Capsule(bonus) => format!("Capsule: {}. Paint it on a brick", bonus.name()),
        }
    }

    /// Paints a cell, or takes from it the kind of thing that this brush paints.
    pub(super) fn apply(self, level: &mut Level, cell: Cell, paints: bool) {
        match self {
            Self::Brick(brick) => level.set_brick(cell, paints.then_some(brick)),
            Self::Capsule(bonus) => level.set_capsule(cell, paints.then_some(bonus)),
        }
    }
}
