//! Levels: what they hold, their text formats, and the sets that come with the game.

mod bonus;
mod brick;
mod dialect;
mod lbreakout;
mod level;
mod parse;
mod random;
mod sealed;
#[cfg(test)]
mod tests;
mod text;
mod title;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use physics::Cell;
use sim::{Error, files};

pub(crate) use bonus::{Bonus, Temper};
pub(crate) use brick::{Brick, Hue};
pub(crate) use dialect::{Dialect, LBREAKOUT_HUES};
pub(crate) use level::{
    DEFAULT_DROPS, Extent, Level, MAX_BOSS_HITS, MAX_COLUMNS, MAX_ENEMIES, MAX_NAME, MAX_ROWS,
    cell_at,
};
pub(crate) use parse::{LevelSet, MAX_LEVELS, parse};
pub(crate) use random::random_level;
pub(crate) use sealed::Reach;
pub(crate) use text::write;

/// What `--levels` calls the set that comes with the game.
pub(crate) const CAMPAIGN: &str = "campaign";
/// What it calls the endless levels that are made from the seed.
pub(crate) const RANDOM: &str = "random";
/// The largest LBreakout set has 160 KiB.
pub(crate) const MAX_FILE_BYTES: u64 = 4 * 1024 * 1024;

/// Reads a level file in either format.
pub(crate) fn read(path: &Path) -> Result<LevelSet, Error> {
    parse(&files::read_text(path, MAX_FILE_BYTES)?).map_err(|error| {
        let column = error.column.map(|column| format!("column {column}: "));
        Error::line(
            path,
            Some(error.line),
            format!("{}{}", column.unwrap_or_default(), error.cause),
        )
    })
}

/// The levels of the campaign, or of the file that `source` names.
pub(crate) fn named(source: &str) -> Result<Arc<[Level]>, Error> {
    if source.eq_ignore_ascii_case(CAMPAIGN) {
        return Ok(campaign());
    }
    Ok(read(Path::new(source))?.levels.into())
}

pub(crate) fn campaign() -> Arc<[Level]> {
    static LEVELS: LazyLock<Arc<[Level]>> =
        LazyLock::new(|| built_in(include_str!("../../../../assets/levels/campaign.txt")));
    LEVELS.clone()
}

/// The forts of a duel, one a round.
pub(crate) fn forts() -> Arc<[Level]> {
    built_in(include_str!("../../../../assets/levels/duel.txt"))
}

fn built_in(text: &str) -> Arc<[Level]> {
    parse(text)
        .expect("the tests read every built-in set")
        .levels
        .into()
}
