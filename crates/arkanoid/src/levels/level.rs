//! One level as its author drew it, and the limits on its size.

use std::collections::BTreeMap;

use physics::Cell;
use serde::{Deserialize, Serialize};

use super::bonus::Bonus;
use super::brick::Brick;
use super::dialect::Dialect;

/// The widest map. Its cells are still wider than the ball.
pub(crate) const MAX_COLUMNS: usize = 40;
/// The tallest map. Its cells are still taller than the ball.
pub(crate) const MAX_ROWS: usize = 32;
/// The longest title or author, in characters.
pub(crate) const MAX_NAME: usize = 200;
pub(crate) const MAX_ENEMIES: u8 = 3;
pub(crate) const MAX_BOSS_HITS: u8 = 99;
/// The share of bricks that hold a random capsule, in percent, unless the level says otherwise.
pub(crate) const DEFAULT_DROPS: u8 = 12;

/// The place in a map with these indices, counted from 0 at the top left.
pub(crate) fn cell_at(column: usize, row: usize) -> Cell {
    Cell {
        row: row as u16,
        column: column as u16,
    }
}

/// The columns and rows of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub columns: usize,
    pub rows: usize,
}

impl Extent {
    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| cell_at(column, row)))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        usize::from(cell.column) < self.columns && usize::from(cell.row) < self.rows
    }

    /// The cell's place in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    /// The cell `right` columns and `down` rows away, if the map has one.
    pub(crate) fn step(self, cell: Cell, (right, down): (i16, i16)) -> Option<Cell> {
        let next = Cell {
            row: cell.row.checked_add_signed(down)?,
            column: cell.column.checked_add_signed(right)?,
        };
        self.contains(next).then_some(next)
    }

    /// The cells that share a side with `cell`: where a ball can go next.
    pub(crate) fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)]
            .into_iter()
            .filter_map(move |by| self.step(cell, by))
    }

    /// The cells that share a side or a corner with `cell`: what a blast reaches.
    pub(crate) fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ]
        .into_iter()
        .filter_map(move |by| self.step(cell, by))
    }
}

/// A level. It is saved as its text, so that whatever loads has passed the reader's checks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Level {
    pub title: String,
    pub author: String,
    /// How many enemies drift about at a time.
    pub enemies: u8,
    /// The hits that the boss takes; 0 for a level without one.
    pub boss: u8,
    /// The share of bricks that hold a random capsule, in percent.
    pub drops: u8,
    pub dialect: Dialect,
    extent: Extent,
    bricks: Vec<Option<Brick>>,
    /// Only in cells that [can hold one](Self::can_hold_capsule).
    capsules: BTreeMap<Cell, Bonus>,
}

impl Level {
    pub(crate) fn empty(columns: usize, rows: usize) -> Self {
        let extent = Extent {
            columns: columns.clamp(1, MAX_COLUMNS),
            rows: rows.clamp(1, MAX_ROWS),
        };
        Self {
            title: String::new(),
            author: String::new(),
            enemies: 0,
            boss: 0,
            drops: DEFAULT_DROPS,
            dialect: Dialect::Own,
            extent,
            bricks: vec![None; extent.columns * extent.rows],
            capsules: BTreeMap::new(),
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        self.extent
    }

    pub(crate) fn brick(&self, cell: Cell) -> Option<Brick> {
        if !self.extent.contains(cell) {
            return None;
        }
        self.bricks[self.extent.index(cell)]
    }

    /// Every brick, walls included, in reading order.
    pub(crate) fn bricks(&self) -> impl Iterator<Item = (Cell, Brick)> {
        self.extent
            .cells()
            .zip(&self.bricks)
            .filter_map(|(cell, brick)| Some((cell, (*brick)?)))
    }

    /// Fills or empties a cell. An emptied cell loses its capsule.
    pub(crate) fn set_brick(&mut self, cell: Cell, brick: Option<Brick>) {
        if self.extent.contains(cell) {
            self.bricks[self.extent.index(cell)] = brick;
        }
        if brick.is_none() {
            self.capsules.remove(&cell);
        }
    }

    pub(crate) fn capsules(&self) -> &BTreeMap<Cell, Bonus> {
        &self.capsules
    }

    /// Whether `cell` has a brick. In LBreakout, a capsule can also wait for one to grow there.
    pub(super) fn can_hold_capsule(&self, cell: Cell) -> bool {
        self.brick(cell).is_some() || (!self.dialect.is_own() && self.extent.contains(cell))
    }

    /// Hides a capsule at `cell`, or takes it out.
    pub(crate) fn set_capsule(&mut self, cell: Cell, bonus: Option<Bonus>) {
        match bonus.filter(|_| self.can_hold_capsule(cell)) {
            Some(bonus) => self.capsules.insert(cell, bonus),
            None => self.capsules.remove(&cell),
        };
    }

    /// The same level cut or padded at the right and the bottom.
    pub(crate) fn resized(&self, columns: usize, rows: usize) -> Self {
        let Self {
            extent,
            bricks,
            capsules,
            ..
        } = Self::empty(columns, rows);
        let mut resized = Self {
            extent,
            bricks,
            capsules,
            ..self.clone()
        };
        for (cell, brick) in self.bricks() {
            resized.set_brick(cell, Some(brick));
        }
        for (&cell, &bonus) in &self.capsules {
            resized.set_capsule(cell, Some(bonus));
        }
        resized
    }
}
