//! Reads the level sets of LBreakout2 and LBreakoutHD.

use physics::Cell;

use super::bonus::Bonus;
use super::brick::Brick;
use super::dialect::{Dialect, LBREAKOUT_HUES};
use super::level::{Level, MAX_NAME, cell_at};
use super::parse::{Cause, LevelSet, ParseError, name, numbered_lines};

const COLUMNS: usize = 14;
const ROWS: usize = 18;
const LEVEL: &str = "Level:";
const BRICKS: &str = "Bricks:";
const BONUS: &str = "Bonus:";

/// Whether the text has the headings that every such set has, and ours never.
pub(super) fn recognises(source: &str) -> bool {
    let has = |heading, lines| {
        numbered_lines(source)
            .take(lines)
            .any(|(_, line)| is(line, heading))
    };
    let is_bare = |(_, line): (_, &str)| line.trim().eq_ignore_ascii_case(BRICKS);
    let has_bricks = numbered_lines(source).take(12).any(is_bare);
    has(LEVEL, 12) && (has_bricks || (has(BRICKS, 12) && has(BONUS, 13 + ROWS)))
}

pub(super) fn parse(source: &str) -> Result<LevelSet, ParseError> {
    let mut set = LevelSet {
        foreign: true,
        ..LevelSet::default()
    };
    let mut lines = Lines {
        rest: numbered_lines(source),
        number: 0,
        doubt: None,
    };
    // Above the first level stands the version, and anything may follow the last.
    let mut stray = None;
    while let Ok(line) = lines.next("") {
        let start = lines.number;
        if let Some(stray) = stray.filter(|_| is_heading(line)) {
            return Err(Cause::Expected("`Level:`").at(stray));
        } else if is(line, LEVEL) {
            let level = level(&mut lines)?;
            set.doubts
                .extend(lines.doubt.take().map(|doubt| (set.levels.len(), doubt)));
            set.push(level, start)?;
        } else if !line.trim().is_empty() && !set.levels.is_empty() {
            stray.get_or_insert(start);
        }
    }
    let skipped = stray.map(|line| format!("the text from line {line} on is no level"));
    set.doubts
        .extend(skipped.map(|doubt| (set.levels.len() - 1, doubt)));
    Ok(set)
}

fn level<'a>(
    lines: &mut Lines<impl Iterator<Item = (usize, &'a str)>>,
) -> Result<Level, ParseError> {
    let mut level = Level::empty(COLUMNS, ROWS);
    (level.drops, level.dialect) = (0, Dialect::LBreakout);
    level.author = lines.name("the author")?;
    level.title = lines.name("the title")?;
    lines.heading(BRICKS, "`Bricks:`")?;
    lines.grid("brick", brick, |cell, brick| {
        level.set_brick(cell, Some(brick))
    })?;
    lines.heading(BONUS, "`Bonus:` after 18 rows of bricks")?;
    lines.grid("bonus", bonus, |cell, bonus| {
        let mut around = level.extent().around(cell);
        let may_grow = around.any(|next| level.brick(next) == Some(Brick::Growing));
        if may_grow || level.brick(cell).is_some() {
            level.set_capsule(cell, Some(bonus));
        }
    })?;
    Ok(level)
}

/// LBreakout reads no further than the colon.
fn is(line: &str, heading: &str) -> bool {
    let start = line.trim_start().get(..heading.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(heading))
}

fn is_heading(line: &str) -> bool {
    [LEVEL, BRICKS, BONUS].iter().any(|it| is(line, it))
}

struct Lines<I> {
    rest: I,
    /// The number of the line last read.
    number: usize,
    /// The first about the level that is being read.
    doubt: Option<String>,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<I> {
    fn next(&mut self, expected: &'static str) -> Result<&'a str, ParseError> {
        self.number += 1;
        self.rest
            .next()
            .map(|(_, line)| line)
            .ok_or(Cause::Expected(expected).at(self.number))
    }

    /// A long one is cut, as LBreakout cuts it.
    fn name(&mut self, expected: &'static str) -> Result<String, ParseError> {
        let start: String = self.next(expected)?.trim().chars().take(MAX_NAME).collect();
        name(&start, self.number)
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

    /// LBreakout ignores what follows a row's 14th character, and leaves an unknown one's cell empty.
    fn grid<T>(
        &mut self,
        what: &'static str,
        read: fn(char) -> Option<T>,
        mut place: impl FnMut(Cell, T),
    ) -> Result<(), ParseError> {
        const WHOLE: &str = "18 rows of 14 cells";
        for row in 0..ROWS {
            let line = self.next(WHOLE)?;
            if is_heading(line) {
                return Err(Cause::Expected(WHOLE).at(self.number));
            }
            for (column, symbol) in line.trim_end().chars().take(COLUMNS).enumerate() {
                if let Some(known) = read(symbol) {
                    place(cell_at(column, row), known);
                } else if !matches!(symbol, '.' | ' ') {
                    let (line, column) = (self.number, column + 1);
                    self.doubt.get_or_insert_with(|| {
                        format!("line {line}, column {column}: {symbol:?} is no LBreakout {what}, and was left out")
                    });
                }
            }
        }
        Ok(())
    }
}

fn brick(symbol: char) -> Option<Brick> {
    let after = |first: u8| symbol.to_ascii_lowercase() as u8 - first;
    Some(match symbol {
        'a'..='c' => Brick::Silver(after(b'a') + 1),
        // The capitals mark bricks that have grown.
        'd'..='k' | 'F'..='K' => Brick::Coloured(LBREAKOUT_HUES[usize::from(after(b'd'))]),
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
