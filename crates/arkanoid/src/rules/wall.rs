//! The bricks of a level in play: the wall that players see, and what it hides from them.

use bevy::prelude::*;
use physics::{Cell, Grid};
use serde::{Deserialize, Serialize};
use sim::Ticks;

use super::tuning::HALF_FIELD;
use crate::levels::{Bonus, Brick, Dialect, Extent, Level, MAX_COLUMNS, MAX_ROWS};

/// A brick in the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub brick: Brick,
    /// Hits still to take.
    pub hits: u8,
}

impl From<Brick> for Standing {
    fn from(brick: Brick) -> Self {
        Self {
            brick,
            hits: brick.hits(),
        }
    }
}

/// The bricks that can be seen. It is cheap to clone, which is how a bot tries a shot.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wall {
    grid: Grid,
    cells: Vec<Option<Standing>>,
    breakable: u16,
    /// How many invisible bricks there are. Players are told that much.
    unseen: u16,
    /// Wounded healing bricks, each with the tick of its last change, oldest first.
    wounds: Vec<(Cell, Ticks)>,
    #[serde(default, skip_serializing_if = "Dialect::is_own")]
    pub dialect: Dialect,
}

/// What a level keeps from its players. No bot queries it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Secrets {
    /// What later levels, and their drops, come from.
    seed: u64,
    /// Invisible bricks that nothing has hit yet, in order.
    invisible: Vec<Cell>,
    /// The capsules still inside bricks, in order of cell.
    capsules: Vec<(Cell, Bonus)>,
}

impl Wall {
    /// The visible bricks of `level`, laid on `grid`.
    pub(crate) fn new(level: &Level, grid: Grid) -> Self {
        let cells = vec![None; level.extent().cells().count()];
        let mut wall = Self {
            grid,
            cells,
            breakable: 0,
            unseen: 0,
            wounds: Vec::new(),
            dialect: level.dialect,
        };
        for (cell, brick) in level.bricks() {
            match brick {
                Brick::Invisible => wall.unseen += 1,
                _ => wall.set(cell, Some(brick.into())),
            }
        }
        wall
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub(crate) fn extent(&self) -> Extent {
        Extent {
            columns: self.grid.columns.into(),
            rows: self.grid.rows.into(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<Standing> {
        *self.cells.get(self.extent().index(cell))?
    }

    /// Whether a brick is there, seen or not. A bot has no secrets.
    #[inline]
    pub(super) fn is_solid(&self, secrets: Option<&Secrets>, cell: Cell) -> bool {
        self.get(cell).is_some() || secrets.is_some_and(|secrets| secrets.is_invisible(cell))
    }

    /// Row by row.
    pub(crate) fn cells(&self) -> &[Option<Standing>] {
        &self.cells
    }

    pub(crate) fn bricks(&self) -> impl Iterator<Item = (Cell, Standing)> {
        self.extent()
            .cells()
            .zip(&self.cells)
            .filter_map(|(cell, standing)| Some((cell, (*standing)?)))
    }

    /// How many bricks must still be broken, the invisible ones included.
    #[inline]
    pub(crate) fn bricks_left(&self) -> u16 {
        self.breakable.saturating_add(self.unseen)
    }

    /// How many of those are invisible.
    pub(crate) fn unseen(&self) -> u16 {
        self.unseen
    }

    pub(crate) fn set(&mut self, cell: Cell, standing: Option<Standing>) {
        let count = |standing: Option<Standing>| {
            u16::from(standing.is_some_and(|it| it.brick.is_breakable()))
        };
        let index = self.extent().index(cell);
        if let Some(slot) = self.cells.get_mut(index) {
            self.breakable = self
                .breakable
                .saturating_add(count(standing))
                .saturating_sub(count(*slot));
            *slot = standing;
        }
    }

    /// Starts a healing brick's wait afresh.
    pub(super) fn wound(&mut self, cell: Cell, now: Ticks) {
        self.wounds.retain(|&(wounded, _)| wounded != cell);
        self.wounds.push((cell, now));
    }

    #[inline]
    pub(super) fn has_wounds(&self) -> bool {
        !self.wounds.is_empty()
    }

    /// Gives a hit back to each healing brick that has waited for `wait`.
    #[inline]
    pub(super) fn heal(&mut self, now: Ticks, wait: Ticks) {
        while self
            .wounds
            .first()
            .is_some_and(|&(_, since)| now - since >= wait)
        {
            let (cell, _) = self.wounds.remove(0);
            if let Some(Standing { brick, hits }) = self
                .get(cell)
                .filter(|it| it.hits < self.dialect.most_hits(it.brick))
            {
                self.set(
                    cell,
                    Some(Standing {
                        brick,
                        hits: hits + 1,
                    }),
                );
                self.wounds.push((cell, now));
            }
        }
    }

    /// Whether it, and what `secrets` hides in it, could have come from a level.
    pub(super) fn is_sound(&self, secrets: &Secrets) -> bool {
        let (extent, grid) = (self.extent(), &self.grid);
        let breakable = self
            .bricks()
            .filter(|(_, standing)| standing.brick.is_breakable());
        (1..=MAX_COLUMNS).contains(&extent.columns)
            && (1..=MAX_ROWS).contains(&extent.rows)
            && grid.cell_size.min_element() >= 10.0
            && grid
                .bounds()
                .min
                .abs()
                .max(grid.bounds().max.abs())
                .cmple(HALF_FIELD + 1.0)
                .all()
            && self.cells.len() == extent.columns * extent.rows
            && self.wounds.len() <= self.cells.len()
            && self.bricks().all(|(_, standing)| {
                (1..=self.dialect.most_hits(standing.brick)).contains(&standing.hits)
            })
            && breakable.count() == usize::from(self.breakable)
            && secrets.invisible.len() == usize::from(self.unseen)
            && secrets.invisible.is_sorted_by(|a, b| a < b)
            && secrets.invisible.iter().all(|&cell| extent.contains(cell))
    }
}

impl Secrets {
    /// The invisible bricks and fixed capsules of `level`, and what `drop` hides in its other bricks.
    pub(super) fn new(seed: u64, level: &Level, mut drop: impl FnMut() -> Option<Bonus>) -> Self {
        let invisible = level
            .bricks()
            .filter(|&(_, brick)| brick == Brick::Invisible);
        let capsule = |cell| {
            let fixed = level.capsules().get(&cell).copied();
            Some((
                cell,
                fixed.or_else(|| level.brick(cell)?.is_breakable().then(&mut drop)?)?,
            ))
        };
        Self {
            seed,
            invisible: invisible.map(|(cell, _)| cell).collect(),
            capsules: level.extent().cells().filter_map(capsule).collect(),
        }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    #[inline]
    pub(crate) fn is_invisible(&self, cell: Cell) -> bool {
        !self.invisible.is_empty() && self.invisible.binary_search(&cell).is_ok()
    }

    /// Moves the invisible brick at `cell`, if there is one, into the wall.
    pub(super) fn reveal(&mut self, cell: Cell, wall: &mut Wall) {
        if let Ok(index) = self.invisible.binary_search(&cell) {
            self.invisible.remove(index);
            wall.unseen = wall.unseen.saturating_sub(1);
            wall.set(cell, Some(Brick::Invisible.into()));
        }
    }

    pub(super) fn reveal_all(&mut self, wall: &mut Wall) {
        while let Some(&cell) = self.invisible.last() {
            self.reveal(cell, wall);
        }
    }

    pub(super) fn take_capsule(&mut self, cell: Cell) -> Option<Bonus> {
        let index = self
            .capsules
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .ok()?;
        Some(self.capsules.remove(index).1)
    }
}
