//! What can be painted.

use physics::Cell;

use crate::levels::{Bonus, Brick, Level};

const BRICKS: &str = "#wocgrbpy&23459hij?*+=%@";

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
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        BRICKS
            .chars()
            .filter_map(Brick::from_symbol)
            .map(Self::Brick)
            .chain(Bonus::all().map(Self::Capsule))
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
            Self::Capsule(bonus) => format!("{}: a capsule to hide in a brick", bonus.title()),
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
