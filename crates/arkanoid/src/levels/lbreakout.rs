//! Reads the level sets of LBreakout2 and LBreakoutHD.

use super::parse::{Cause, LevelSet, ParseError, name, numbered_lines};
use super::{Bonus, Brick, Cell, Hue, Level, cell_at};

const COLUMNS: usize = 14;
const ROWS: usize = 18;

/// Whether the text has the two headings that every such set has, and ours never.
pub(super) fn recognises(source: &str) -> bool {
    let has = |heading| {
        numbered_lines(source)
            .take(12)
            .any(|(_, line)| is(line, heading))
    };
    has("Level:") && has("Bricks:")
}

pub(super) fn parse(source: &str) -> Result<LevelSet, ParseError> {
    let mut set = LevelSet {
        foreign: true,
        ..LevelSet::default()
    };
    let mut lines = Lines {
        rest: numbered_lines(source),
        number: 0,
    };
    while let Ok(line) = lines.next("") {
        let start = lines.number;
        if is(line, "Level:") {
            set.push(level(&mut lines)?, start)?;
        } else if !line.trim().is_empty() && !set.levels.is_empty() {
            // Above the first level stands the version, which changes nothing.
            return Err(Cause::Expected("`Level:`").at(start));
        }
    }
    Ok(set)
}

fn level<'a>(
    lines: &mut Lines<impl Iterator<Item = (usize, &'a str)>>,
) -> Result<Level, ParseError> {
    let mut level = Level::empty(COLUMNS, ROWS);
    level.drops = 0;
    level.author = name(lines.next("the author")?, lines.number)?;
    level.title = name(lines.next("the title")?, lines.number)?;
    lines.heading("Bricks:", "`Bricks:`")?;
    lines.grid("brick", brick, |cell, brick| {
        level.set_brick(cell, Some(brick))
    })?;
    lines.heading("Bonus:", "`Bonus:` after 18 rows of bricks")?;
    lines.grid("bonus", bonus, |cell, bonus| {
        level.set_capsule(cell, Some(bonus))
    })?;
    Ok(level)
}

fn is(line: &str, heading: &str) -> bool {
    line.trim().eq_ignore_ascii_case(heading)
}

struct Lines<I> {
    rest: I,
    /// The number of the line last read.
    number: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<I> {
    fn next(&mut self, expected: &'static str) -> Result<&'a str, ParseError> {
        self.number += 1;
        self.rest
            .next()
            .map(|(_, line)| line)
            .ok_or(Cause::Expected(expected).at(self.number))
    }

    fn heading(&mut self, heading: &str, expected: &'static str) -> Result<(), ParseError> {
        loop {
            match self.next(expected)?.trim() {
                "" => {}
                line if is(line, heading) => return Ok(()),
                _ => return Err(Cause::Expected(expected).at(self.number)),
            }
        }
    }

    fn grid<T>(
        &mut self,
        what: &'static str,
        read: fn(char) -> Option<T>,
        mut place: impl FnMut(Cell, T),
    ) -> Result<(), ParseError> {
        const WHOLE: &str = "18 rows of 14 cells";
        for row in 0..ROWS {
            let line = self.next(WHOLE)?;
            if line.trim_end().ends_with(':') {
                return Err(Cause::Expected(WHOLE).at(self.number));
            }
            // Some sets have a 15th character in a row, which LBreakout ignores.
            for (column, symbol) in line.trim_end().chars().take(COLUMNS).enumerate() {
                if !matches!(symbol, '.' | ' ') {
                    let unknown =
                        || Cause::UnknownLBreakout(symbol, what).at_column(self.number, column + 1);
                    place(cell_at(column, row), read(symbol).ok_or_else(unknown)?);
                }
            }
        }
        Ok(())
    }
}

fn brick(symbol: char) -> Option<Brick> {
    use Hue::*;
    const HUES: [Hue; 8] = [Red, Orange, Yellow, Green, Cyan, Blue, Pink, White];
    let after = |first: u8| symbol as u8 - first;
    Some(match symbol {
        'a'..='c' => Brick::Silver(after(b'a') + 1),
        'd'..='k' => Brick::Coloured(HUES[usize::from(after(b'd'))]),
        'v' => Brick::Invisible,
        'x'..='z' => Brick::Healing(after(b'x') + 1),
        '*' => Brick::Explosive,
        '!' => Brick::Growing,
        'E' => Brick::Gold,
        '#' => Brick::Steel,
        '@' => Brick::Chaotic,
        _ => return None,
    })
}

fn bonus(symbol: char) -> Option<Bonus> {
    Some(match symbol {
        '0' => Bonus::Points200,
        '1' => Bonus::Points500,
        '2' => Bonus::Points1000,
        '3' => Bonus::Points2000,
        '4' => Bonus::Points5000,
        '5' => Bonus::Points10000,
        'g' => Bonus::GoldRush,
        '+' => Bonus::Enlarge,
        '-' => Bonus::Shrink,
        'l' => Bonus::Life,
        's' => Bonus::Catch,
        'p' => Bonus::Laser,
        'b' => Bonus::Ball,
        'w' => Bonus::Floor,
        'm' => Bonus::Energy,
        '*' => Bonus::Explosive,
        'W' => Bonus::Weak,
        'c' => Bonus::Chaos,
        '>' => Bonus::Fast,
        '<' => Bonus::Slow,
        'f' => Bonus::Freeze,
        '~' => Bonus::Ghost,
        'd' => Bonus::Darkness,
        '}' => Bonus::Magnet,
        '{' => Bonus::Curse,
        'j' => Bonus::Joker,
        '!' => Bonus::Reset,
        '&' => Bonus::Extend,
        '?' => Bonus::Random,
        _ => return None,
    })
}
