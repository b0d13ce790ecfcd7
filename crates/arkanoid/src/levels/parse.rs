//! What the readers of both formats share: lines, names, and the set or the error that they give.

use super::bonus::Bonus;
use super::level::{Level, MAX_COLUMNS, MAX_NAME, MAX_ROWS};

/// The most levels in one file.
pub(crate) const MAX_LEVELS: usize = 2000;

/// What a level file holds.
#[derive(Debug, Default)]
pub(crate) struct LevelSet {
    /// Never empty.
    pub levels: Vec<Level>,
    /// Doubts about how the text was meant, each with the index of its level.
    pub doubts: Vec<(usize, String)>,
    /// Whether it is an LBreakout set, which we read but never write.
    pub foreign: bool,
}

impl LevelSet {
    /// Adds the level that starts at `line`.
    pub(super) fn push(&mut self, level: Level, line: usize) -> Result<(), ParseError> {
        if self.levels.len() == MAX_LEVELS {
            return Err(Cause::TooManyLevels.at(line));
        }
        self.levels.push(level);
        Ok(())
    }
}

/// Why a text is not a set of levels, and where. Lines and columns count from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {cause}", column.map(|column| format!(", column {column}")).unwrap_or_default())]
pub(crate) struct ParseError {
    pub line: usize,
    pub column: Option<usize>,
    pub cause: Cause,
}

/// What is wrong with a line. Text from the file is quoted with its control characters escaped.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error(
        "unknown character {0:?}; a map is made of . # 1-9 w o c g r b p y & ~ h i j ? * + = % @"
    )]
    UnknownBrick(char),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("unknown capsule {0:?}; the capsules are {names}", names = capsule_names())]
    UnknownCapsule(String),
    #[error("{0:?} is not a place; write the column and the row, as in `capsule: laser 3,5`")]
    BadPlace(String),
    #[error("there is no brick at column {0}, row {1} to hold the capsule")]
    NoBrickForCapsule(usize, usize),
    #[error("`{0}` takes a whole number from 0 to {1}")]
    BadNumber(&'static str, u8),
    #[error(
        "unknown setting {0:?}; the settings are title, author, enemies, boss, drops, capsule and dialect"
    )]
    UnknownSetting(String),
    #[error("this level has no map; draw one with # for a brick and . for an empty cell")]
    NoMap,
    #[error("the row is wider than the limit of {MAX_COLUMNS} cells")]
    TooWide,
    #[error(
        "the map is taller than the limit of {MAX_ROWS} rows; a line of --- starts a new level"
    )]
    TooTall,
    #[error("the title or author is longer than the limit of {MAX_NAME} characters")]
    NameTooLong,
    #[error("the file has more than the limit of {MAX_LEVELS} levels")]
    TooManyLevels,
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ParseError {
        ParseError {
            line,
            column: None,
            cause: self,
        }
    }

    pub(super) fn at_column(self, line: usize, column: usize) -> ParseError {
        ParseError {
            column: Some(column),
            ..self.at(line)
        }
    }
}

/// The lines with their numbers, whether they end in LF, CRLF or CR.
pub(super) fn numbered_lines(source: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(
        source
            .lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r')),
    )
}

/// A title or an author, on one line and with nothing that a terminal would obey.
pub(super) fn name(text: &str, line: usize) -> Result<String, ParseError> {
    if text.trim().chars().count() > MAX_NAME {
        return Err(Cause::NameTooLong.at(line));
    }
    Ok(text.replace(char::is_control, " ").trim().to_owned())
}

fn capsule_names() -> String {
    Bonus::all().map(Bonus::name).collect::<Vec<_>>().join(", ")
}
