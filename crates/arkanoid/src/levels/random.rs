//! Makes levels from a seed: a mirrored figure, coloured in bands, that hardens as play goes on.

use physics::Cell;
use sim::Dice;

use super::brick::{Brick, Hue};
use super::level::{Level, MAX_ENEMIES, cell_at};
use super::sealed::Reach;

const COLUMNS: usize = 13;
/// Empty rows under the ceiling, for the ball to get into.
const HEADROOM: usize = 3;
/// The level from which they get no harder.
const HARDEST: u32 = 20;
const FEWEST_BRICKS: usize = 24;

/// Whether a figure has a brick `x` columns from the middle in row `y`, given a small `size`.
type Figure = fn(x: usize, y: usize, rows: usize, size: usize) -> bool;

const FIGURES: [(&str, Figure); 9] = [
    ("Diamond", |x, y, rows, size| {
        x + y.abs_diff(rows / 2) <= 3 + size
    }),
    ("Pyramid", |x, y, _, size| x <= y + size - 2),
    ("Funnel", |x, y, rows, size| x + y < rows + size - 2),
    ("Chevrons", |x, y, _, size| (x + y) % (size + 1) < size),
    ("Pillars", |x, _, _, size| x % (size + 1) < size),
    ("Terraces", |x, y, _, size| y % size != 1 && x < 6),
    ("Rings", |x, y, rows, size| {
        x.max(y.abs_diff(rows / 2)) % size != 1
    }),
    ("Quilt", |x, y, _, size| (x.div_ceil(size) + y / 2) % 2 == 0),
    ("Arch", |x, y, rows, size| {
        x * x + (rows - y) * (rows - y) > 6 * size && x + 2 <= y + 6
    }),
];

/// Level `number` (from 0) of the endless set with this seed.
pub(crate) fn random_level(seed: u64, number: u32) -> Level {
    // Inverted, so that no level shares a stream with the match's rules or bots.
    let mut dice = Dice::new(!seed, number.into());
    loop {
        let level = attempt(&mut dice, number.min(HARDEST) as f32 / HARDEST as f32);
        if level
            .bricks()
            .filter(|(_, brick)| brick.is_breakable())
            .count()
            >= FEWEST_BRICKS
        {
            return level;
        }
    }
}

fn attempt(dice: &mut Dice, hardness: f32) -> Level {
    let rows = 5 + (4.0 * hardness) as usize + dice.below(3) as usize;
    let (name, figure) = FIGURES[dice.below(FIGURES.len() as u32) as usize];
    let size = 2 + dice.below(2) as usize;
    let first_hue = dice.below(7) as usize;
    let banding = dice.below(3);
    let silver = Brick::Silver(2 + (2.0 * hardness * dice.unit()) as u8);
    let silver_band = (dice.unit() < 0.3 + hardness).then(|| dice.below(rows as u32) as usize);
    let accents = [
        Brick::Explosive,
        silver,
        Brick::Gold,
        Brick::Healing(2),
        Brick::Growing,
        Brick::Invisible,
    ];
    let accent = accents[dice.below(2 + (4.0 * hardness) as u32) as usize];

    let mut level = Level::empty(COLUMNS, HEADROOM + rows);
    level.title = name.into();
    level.enemies = (hardness * f32::from(MAX_ENEMIES) + dice.unit() * 0.9) as u8;
    for (x, y) in (0..=COLUMNS / 2).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        let band = match banding {
            0 => y,
            1 => x + y,
            _ => x.max(y.abs_diff(rows / 2)),
        };
        let brick = match dice.unit() {
            luck if luck < 0.04 => Brick::Explosive,
            luck if luck < 0.09 + 0.06 * hardness => accent,
            _ if silver_band == Some(band) => silver,
            _ => Brick::Coloured(Hue::of_row(first_hue + band)),
        };
        if figure(x, y, rows, size) {
            set_pair(&mut level, cell_at(COLUMNS / 2 + x, HEADROOM + y), brick);
        }
    }
    while let Some(wall) = sealing_wall(&level) {
        set_pair(&mut level, wall, silver);
    }
    level
}

/// Sets `cell` and its mirror image.
fn set_pair(level: &mut Level, cell: Cell, brick: Brick) {
    level.set_brick(cell, Some(brick));
    level.set_brick(
        Cell {
            column: COLUMNS as u16 - 1 - cell.column,
            ..cell
        },
        Some(brick),
    );
}

fn sealing_wall(level: &Level) -> Option<Cell> {
    let reach = Reach::new(level.extent(), |cell| level.brick(cell));
    level
        .bricks()
        .filter(|(_, brick)| brick.is_breakable())
        .find_map(|(cell, _)| reach.first_wall(cell))
}
