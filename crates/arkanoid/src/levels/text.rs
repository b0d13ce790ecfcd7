//! Our level format: reading it as people type it, and writing it back.

use std::fmt;

use super::bonus::Bonus;
use super::brick::Brick;
use super::dialect::Dialect;
use super::level::{
    DEFAULT_DROPS, Level, MAX_BOSS_HITS, MAX_COLUMNS, MAX_ENEMIES, MAX_ROWS, cell_at,
};
use super::parse::{Cause, LevelSet, ParseError, name, numbered_lines};
use super::title::is_title;

pub(super) fn parse(source: &str) -> Result<LevelSet, ParseError> {
    let mut set = LevelSet::default();
    let mut draft = Draft::new();
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    let mut lines = numbered_lines(source)
        .filter(|(_, line)| !is_comment(line) && !line.trim().is_empty())
        .peekable();
    let mut previous = 0;

    while let Some((number, line)) = lines.next() {
        let (text, after_gap) = (line.trim(), number > previous + 1);
        previous = number;
        let next_row = lines.peek().map_or("", |(_, next)| next.trim());

        if text.len() >= 3 && text.bytes().all(|byte| byte == b'-') {
            // Under a title, the dashes only underline it.
            if !draft.rows.is_empty() {
                draft.finish(&mut set)?;
            }
            continue;
        }
        let may_be_title = draft.rows.is_empty() || after_gap;
        let line_kind = match Setting::split(text) {
            Some(setting) => Some(setting),
            None if may_be_title && is_title(text, next_row) => Some((Setting::Heading, text)),
            None => None,
        };
        match line_kind {
            Some((setting, value)) => {
                if matches!(setting, Setting::Title | Setting::Heading) && !draft.rows.is_empty() {
                    draft.finish(&mut set)?;
                }
                draft.set(setting, value, number)?;
            }
            None => draft.add_row(line.trim_end(), number, after_gap)?,
        }
        draft.start.get_or_insert(number);
    }
    if draft.start.is_some() || set.levels.is_empty() {
        draft.finish(&mut set)?;
    }
    Ok(set)
}

#[derive(Clone, Copy)]
enum Setting {
    /// A line of words above a map.
    Heading,
    Title,
    Author,
    Enemies,
    Boss,
    Drops,
    Capsule,
    LBreakout,
}

impl Setting {
    fn split(line: &str) -> Option<(Self, &str)> {
        let (key, value) = line.split_once(':')?;
        let setting = match key.trim().to_ascii_lowercase().as_str() {
            "title" | "name" | "level" => Self::Title,
            "author" | "by" => Self::Author,
            "enemies" => Self::Enemies,
            "boss" => Self::Boss,
            "drops" => Self::Drops,
            "capsule" | "capsules" => Self::Capsule,
            "dialect" if value.trim().eq_ignore_ascii_case("lbreakout") => Self::LBreakout,
            _ => return None,
        };
        Some((setting, value.trim()))
    }
}

/// A level whose lines are still coming.
struct Draft<'a> {
    /// Its settings; the map is filled in at the end, when its size is known.
    level: Level,
    start: Option<usize>,
    rows: Vec<(usize, &'a str)>,
    /// The line, the column and row from 1, and the contents.
    capsules: Vec<(usize, usize, usize, Bonus)>,
    doubts: Vec<String>,
}

impl<'a> Draft<'a> {
    fn new() -> Self {
        Self {
            level: Level::empty(1, 1),
            start: None,
            rows: Vec::new(),
            capsules: Vec::new(),
            doubts: Vec::new(),
        }
    }

    fn set(&mut self, setting: Setting, value: &str, line: usize) -> Result<(), ParseError> {
        let number = |key, most: u8| {
            let number = value.trim_end_matches('%').trim_end().parse().ok();
            number
                .filter(|&number| number <= most)
                .ok_or(Cause::BadNumber(key, most).at(line))
        };
        match setting {
            Setting::Heading if self.level.title.is_empty() => {
                self.level.title = name(value.trim_matches(['#', '=', '-', '*', ' ']), line)?;
            }
            Setting::Heading => match value.split_once(':') {
                Some((key, _)) => return Err(Cause::UnknownSetting(excerpt(key)).at(line)),
                None => self.doubt(format!(
                    "line {line} is not a row of the map, and was skipped"
                )),
            },
            Setting::Title => self.level.title = name(value, line)?,
            Setting::Author => self.level.author = name(value, line)?,
            Setting::Enemies => self.level.enemies = number("enemies", MAX_ENEMIES)?,
            Setting::Boss => self.level.boss = number("boss", MAX_BOSS_HITS)?,
            Setting::Drops => self.level.drops = number("drops", 100)?,
            Setting::Capsule => self.add_capsules(value, line)?,
            Setting::LBreakout => self.level.dialect = Dialect::LBreakout,
        }
        Ok(())
    }

    fn add_capsules(&mut self, value: &str, line: usize) -> Result<(), ParseError> {
        let (name, places) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
        let bonus =
            Bonus::from_name(name).ok_or_else(|| Cause::UnknownCapsule(excerpt(name)).at(line))?;
        let numbers =
            places.split(|symbol: char| symbol.is_whitespace() || ",;()".contains(symbol));
        let numbers: Option<Vec<usize>> = numbers
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect();
        let numbers = numbers
            .filter(|numbers| !numbers.is_empty() && numbers.len() % 2 == 0)
            .ok_or_else(|| Cause::BadPlace(excerpt(places)).at(line))?;
        self.capsules.extend(
            numbers
                .chunks(2)
                .map(|place| (line, place[0], place[1], bonus)),
        );
        Ok(())
    }

    fn add_row(&mut self, row: &'a str, line: usize, after_gap: bool) -> Result<(), ParseError> {
        if self.rows.len() == MAX_ROWS {
            return Err(Cause::TooTall.at(line));
        }
        if after_gap && !self.rows.is_empty() {
            self.doubt(format!(
                "the map goes on after a gap, at line {line}; a row of dots is an empty row, and --- starts a new level"
            ));
        }
        self.rows.push((line, row));
        Ok(())
    }

    /// Keeps the first doubt only: the rest mostly repeat it.
    fn doubt(&mut self, doubt: String) {
        if self.doubts.is_empty() {
            self.doubts.push(doubt);
        }
    }

    /// Adds the level to `set`, and starts afresh.
    fn finish(&mut self, set: &mut LevelSet) -> Result<(), ParseError> {
        let Self {
            level,
            start,
            rows,
            capsules,
            doubts,
        } = std::mem::replace(self, Self::new());
        let start = start.unwrap_or(1);
        let indents = rows.iter().map(|(_, row)| {
            row.chars()
                .take_while(|symbol| symbol.is_whitespace())
                .count()
        });
        let indent = indents.min().ok_or(Cause::NoMap.at(start))?;
        let width = rows
            .iter()
            .map(|(_, row)| row.chars().count() - indent)
            .max()
            .unwrap_or(1);

        let mut level = level.resized(width, rows.len());
        for (row, &(line, text)) in rows.iter().enumerate() {
            for (column, symbol) in text.chars().skip(indent).enumerate() {
                let brick = Brick::from_symbol(symbol);
                if brick.is_none() && !matches!(symbol, Brick::EMPTY | ' ' | '\u{a0}') {
                    return Err(Cause::UnknownBrick(symbol).at_column(line, indent + column + 1));
                }
                if column == MAX_COLUMNS {
                    return Err(Cause::TooWide.at(line));
                }
                level.set_brick(cell_at(column, row), brick);
            }
        }
        for (line, column, row, bonus) in capsules {
            let on_map = (1..=width).contains(&column) && (1..=rows.len()).contains(&row);
            let cell = on_map
                .then(|| cell_at(column - 1, row - 1))
                .filter(|&cell| level.can_hold_capsule(cell));
            level.set_capsule(
                cell.ok_or(Cause::NoBrickForCapsule(column, row).at(line))?,
                Some(bonus),
            );
        }
        set.doubts
            .extend(doubts.into_iter().map(|doubt| (set.levels.len(), doubt)));
        set.push(level, start)
    }
}

/// As much of a bad value as a message should repeat.
fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

/// The text of a file that holds `levels`.
pub(crate) fn write(levels: &[Level]) -> String {
    levels
        .iter()
        .map(Level::to_string)
        .collect::<Vec<_>>()
        .join("---\n")
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (key, value) in [("title", &self.title), ("author", &self.author)] {
            if !value.is_empty() {
                writeln!(out, "{key}: {value}")?;
            }
        }
        let numbers = [
            ("enemies", self.enemies, 0),
            ("boss", self.boss, 0),
            ("drops", self.drops, DEFAULT_DROPS),
        ];
        for (key, value, _) in numbers
            .iter()
            .filter(|(_, value, default)| value != default)
        {
            writeln!(out, "{key}: {value}")?;
        }
        if self.dialect == Dialect::LBreakout {
            writeln!(out, "dialect: lbreakout")?;
        }
        for bonus in Bonus::all() {
            let cells = self.capsules().iter().filter(|(_, held)| **held == bonus);
            let places: Vec<_> = cells
                .map(|(cell, _)| format!("{},{}", cell.column + 1, cell.row + 1))
                .collect();
            for places in places.chunks(12) {
                writeln!(out, "capsule: {} {}", bonus.name(), places.join(" "))?;
            }
        }
        for row in 0..self.extent().rows {
            let symbol = |column| {
                self.brick(cell_at(column, row))
                    .map_or(Brick::EMPTY, Brick::symbol)
            };
            writeln!(
                out,
                "{}",
                (0..self.extent().columns).map(symbol).collect::<String>()
            )?;
        }
        Ok(())
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.to_string()
    }
}

impl TryFrom<String> for Level {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let levels = parse(&source)
            .map_err(|error| format!("in a level: {error}"))?
            .levels;
        let [level] = levels
            .try_into()
            .map_err(|_| "several levels in the place of one")?;
        Ok(level)
    }
}
