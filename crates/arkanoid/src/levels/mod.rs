//! Levels: what they hold, their text formats, and the sets that come with the game.

mod bonus;
mod brick;
mod code;
mod dialect;
mod lbreakout;
mod level;
mod parse;
mod random;
mod sealed;
mod sets;
#[cfg(test)]
mod tests;
mod text;
mod title;

pub(crate) use bonus::{Bonus, Temper};
pub(crate) use brick::{Brick, Hue};
pub(crate) use dialect::{Dialect, LBREAKOUT_HUES};
pub(crate) use level::{Extent, Level, MAX_COLUMNS, MAX_ENEMIES, MAX_NAME, MAX_ROWS, cell_at};
pub(crate) use parse::{LevelSet, MAX_LEVELS};
pub(crate) use random::random_level;
pub(crate) use sealed::Reach;
pub(crate) use sets::{CAMPAIGN, MAX_FILE_BYTES, RANDOM, forts, named, parse, read};
pub(crate) use text::write;
