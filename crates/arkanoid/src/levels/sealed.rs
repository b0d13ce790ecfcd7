//! Finds the bricks that walls seal in, and the cheapest way to open them.

use std::collections::VecDeque;

use physics::Cell;

use super::brick::Brick;
use super::level::{Extent, Level, cell_at};

/// For each cell of a map, the fewest walls that stand between it and the paddle.
pub(crate) struct Reach {
    extent: Extent,
    /// The walls crossed, this cell included, and the cell before it on the way.
    ways: Vec<(u16, Option<Cell>)>,
}

impl Reach {
    /// A ball passes between cells that share a side, and breaks all but walls on its way.
    pub(crate) fn new(extent: Extent, brick: impl Fn(Cell) -> Option<Brick>) -> Self {
        let mut ways = vec![(u16::MAX, None); extent.columns * extent.rows];
        let bottom = (0..extent.columns).map(|column| (cell_at(column, extent.rows - 1), 0, None));
        let mut queue: VecDeque<_> = bottom.collect();
        while let Some((cell, walls_before, from)) = queue.pop_front() {
            let is_wall = brick(cell).is_some_and(|brick| !brick.is_breakable());
            let walls = walls_before + u16::from(is_wall);
            let way = &mut ways[extent.index(cell)];
            if walls < way.0 {
                *way = (walls, from);
                for next in extent.beside(cell).map(|next| (next, walls, Some(cell))) {
                    if is_wall {
                        queue.push_back(next)
                    } else {
                        queue.push_front(next)
                    }
                }
            }
        }
        Self { extent, ways }
    }

    fn walls_before(&self, cell: Cell) -> u16 {
        self.ways[self.extent.index(cell)].0
    }

    /// The outermost wall on the cheapest way to `cell`, if there is any.
    pub(crate) fn first_wall(&self, cell: Cell) -> Option<Cell> {
        std::iter::successors(Some(cell), |&cell| self.ways[self.extent.index(cell)].1)
            .take_while(|&cell| self.walls_before(cell) > 0)
            .last()
    }
}

impl Level {
    /// How many breakable bricks no ordinary ball can get to.
    pub(super) fn sealed_bricks(&self) -> usize {
        let reach = Reach::new(self.extent(), |cell| self.brick(cell));
        self.bricks()
            .filter(|&(cell, brick)| brick.is_breakable() && reach.walls_before(cell) > 0)
            .count()
    }

    /// What a player should know before playing it. None of these keeps it from being finished.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.boss == 0 && !self.bricks().any(|(_, brick)| brick.is_breakable()) {
            warnings.push("nothing to break: the level ends at the launch".into());
        }
        match self.sealed_bricks() {
            0 => {}
            1 => warnings.push("1 brick is sealed behind walls: help will open the way".into()),
            sealed => warnings.push(format!(
                "{sealed} bricks are sealed behind walls: help will open the way"
            )),
        }
        warnings
    }
}
