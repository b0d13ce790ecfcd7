//! What each tool does to a level, between where it came down and where it is now.

use physics::Cell;

use super::palette::Brush;
use crate::levels::{Level, cell_at};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Pencil,
    Line,
    Box,
    Frame,
    Fill,
    /// Marks an area, or moves the one that is marked.
    Select,
}

impl Tool {
    pub(super) const ALL: [Self; 6] = [
        Self::Pencil,
        Self::Line,
        Self::Box,
        Self::Frame,
        Self::Fill,
        Self::Select,
    ];

    /// Its name on screen, and that of its picture.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Pencil => ("Pencil", "tool.pencil"),
            Self::Line => ("Line", "tool.line"),
            Self::Box => ("Box", "tool.box"),
            Self::Frame => ("Frame", "tool.frame"),
            Self::Fill => ("Fill", "tool.fill"),
            Self::Select => ("Move", "tool.select"),
        }
    }

    /// Whether it has two ends, so that a key is pressed once for each.
    pub(super) fn spans(self) -> bool {
        !matches!(self, Self::Pencil | Self::Fill)
    }

    /// The cells that it paints.
    pub(super) fn cells(self, level: &Level, from: Cell, to: Cell) -> Vec<Cell> {
        let area = Area::between(from, to);
        match self {
            Self::Pencil | Self::Line => line(from, to),
            Self::Box => area.cells().collect(),
            Self::Frame => area
                .cells()
                .filter(|&cell| area.has_on_edge(cell))
                .collect(),
            Self::Fill => patch(level, to),
            Self::Select => Vec::new(),
        }
    }
}

/// Paints or erases some cells, and with a mirror those opposite them too.
pub(super) fn paint(
    level: &mut Level,
    cells: &[Cell],
    brush: Brush,
    paints: bool,
    has_mirror: bool,
) {
    let whole = Area::of(level);
    for &cell in cells {
        brush.apply(level, cell, paints);
        if has_mirror {
            brush.apply(level, whole.opposite(cell), paints);
        }
    }
}

fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = from
        .column
        .abs_diff(to.column)
        .max(from.row.abs_diff(to.row));
    let along = |from: u16, to: u16, step: u16| {
        let share = f32::from(step) / f32::from(steps.max(1));
        (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as usize
    };
    let cell = |step| {
        cell_at(
            along(from.column, to.column, step),
            along(from.row, to.row, step),
        )
    };
    (0..=steps).map(cell).collect()
}

/// The cells that hold what `start` does, and are joined to it side by side.
fn patch(level: &Level, start: Cell) -> Vec<Cell> {
    let (extent, mut found, mut done) = (level.extent(), vec![start], 0);
    let mut is_found = vec![false; extent.columns * extent.rows];
    is_found[extent.index(start)] = true;
    while let Some(&cell) = found.get(done) {
        let alike = extent
            .beside(cell)
            .filter(|&it| level.brick(it) == level.brick(start));
        found.extend(alike.filter(|&it| !std::mem::replace(&mut is_found[extent.index(it)], true)));
        done += 1;
    }
    found
}

/// A rectangle of cells, from its top left to its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area(pub Cell, pub Cell);

impl Area {
    pub(super) fn between(one: Cell, other: Cell) -> Self {
        let corner = |pick: fn(u16, u16) -> u16| Cell {
            row: pick(one.row, other.row),
            column: pick(one.column, other.column),
        };
        Self(corner(u16::min), corner(u16::max))
    }

    pub(super) fn of(level: &Level) -> Self {
        let extent = level.extent();
        Self(cell_at(0, 0), cell_at(extent.columns - 1, extent.rows - 1))
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.0.row..=self.1.row).contains(&cell.row)
            && (self.0.column..=self.1.column).contains(&cell.column)
    }

    fn has_on_edge(self, cell: Cell) -> bool {
        [self.0, self.1]
            .iter()
            .any(|it| it.row == cell.row || it.column == cell.column)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let Self(first, last) = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Cell { row, column })
        })
    }

    fn opposite(self, cell: Cell) -> Cell {
        let column = self.0.column + self.1.column - cell.column;
        Cell { column, ..cell }
    }

    pub(super) fn clear(self, level: &mut Level) {
        self.cells().for_each(|cell| level.set_brick(cell, None));
    }

    /// Turns what it holds left for right.
    pub(super) fn flip(self, level: &mut Level) {
        self.carry(level, |cell| self.opposite(cell));
    }

    /// Moves what it holds by as much as `to` lies from `from`, or as far as the map allows, and
    /// gives where it then is. Its empty cells cover nothing.
    pub(super) fn shift(self, level: &mut Level, from: Cell, to: Cell) -> Self {
        let end = Self::of(level).1;
        let by = |part: fn(Cell) -> u16| {
            let [from, to, first, last, end] =
                [from, to, self.0, self.1, end].map(|it| part(it) as i16);
            (to - from).clamp(-first, end - last)
        };
        let (extent, by) = (level.extent(), (by(|it| it.column), by(|it| it.row)));
        let moved = |cell| extent.step(cell, by).unwrap_or(cell);
        self.carry(level, moved);
        Self(moved(self.0), moved(self.1))
    }

    fn carry(self, level: &mut Level, moved: impl Fn(Cell) -> Cell) {
        let before = level.clone();
        self.clear(level);
        for (cell, brick) in before.bricks().filter(|&(cell, _)| self.contains(cell)) {
            level.set_brick(moved(cell), Some(brick));
            level.set_capsule(moved(cell), before.capsules().get(&cell).copied());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(rows: &str) -> Level {
        rows.replace(' ', "\n").try_into().unwrap()
    }

    fn drawn(tool: Tool, on: &str, [from, to]: [(usize, usize); 2], has_mirror: bool) -> Level {
        let mut level = level(on);
        let cells = tool.cells(&level, cell_at(from.0, from.1), cell_at(to.0, to.1));
        paint(&mut level, &cells, Brush::default(), true, has_mirror);
        level
    }

    #[test]
    fn lines_boxes_and_frames_run_between_their_ends_either_way() {
        let blank = "..... ..... .....";
        for ends in [[(0, 0), (2, 2)], [(2, 2), (0, 0)]] {
            assert_eq!(
                drawn(Tool::Line, blank, ends, false),
                level("#.... .#... ..#..")
            );
            assert_eq!(
                drawn(Tool::Line, blank, ends, true),
                level("#...# .#.#. ..#..")
            );
            assert_eq!(
                drawn(Tool::Box, blank, ends, false),
                level("###.. ###.. ###..")
            );
            assert_eq!(
                drawn(Tool::Frame, blank, ends, false),
                level("###.. #.#.. ###..")
            );
        }
    }

    #[test]
    fn a_fill_does_not_leak_through_a_corner() {
        let filled = drawn(Tool::Fill, "..=. .=.. =...", [(0, 0); 2], false);
        assert_eq!(filled, level("##=. #=.. =..."));
    }

    #[test]
    fn an_area_takes_its_capsules_along_and_stops_at_the_edge() {
        let mut moved = Level::try_from("capsule: laser 1,1\n#2..\n...=".to_owned()).unwrap();
        let area =
            Area(cell_at(0, 0), cell_at(1, 1)).shift(&mut moved, cell_at(0, 0), cell_at(3, 1));
        assert_eq!(moved.to_string(), "capsule: laser 3,1\n..#2\n...=\n");
        area.flip(&mut moved);
        assert_eq!(moved.to_string(), "capsule: laser 4,1\n..2#\n..=.\n");
    }
}
