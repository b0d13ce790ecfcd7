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
        Self::all().enumerate().map(|(index, brush)| {
            // The capsules start on a row of their own.
            let index = index
                + if let Self::Capsule(_) = brush {
                    BRICKS.len().next_multiple_of(COLUMNS) - BRICKS.len()
                } else {
                    0
                };
            let corner =
                CORNER + SWATCH * Vec2::new((index % COLUMNS) as f32, -((index / COLUMNS) as f32));
            (
                brush,
                Rect::from_corners(corner, corner + SWATCH * Vec2::new(1.0, -1.0)),
            )
        })
    }

    /// The brush so many places further on, going round at the ends.
    pub(super) fn next(self, by: isize) -> Self {
        let (index, count) = (
            Self::all().position(|brush| brush == self).unwrap_or(0),
            Self::all().count(),
        );
        Self::all()
            .nth((index as isize + by).rem_euclid(count as isize) as usize)
            .unwrap_or(self)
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
