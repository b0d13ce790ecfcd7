//! Sets of levels: reading one in either format, and those that come with the game.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use sim::{Error, files};

use super::level::Level;
use super::parse::{LevelSet, ParseError};
use super::{lbreakout, text};

/// What `--levels` calls the set that comes with the game.
pub(crate) const CAMPAIGN: &str = "campaign";
/// What it calls the endless levels that are made from the seed.
pub(crate) const RANDOM: &str = "random";
/// The largest LBreakout set has 160 KiB.
pub(crate) const MAX_FILE_BYTES: u64 = 4 * 1024 * 1024;

/// Reads our format or LBreakout's.
pub(crate) fn parse(source: &str) -> Result<LevelSet, ParseError> {
    if lbreakout::recognises(source) {
        lbreakout::parse(source)
    } else {
        text::parse(source)
    }
}

/// Reads a level file in either format, or a code that is given in place of one.
pub(crate) fn read(path: &Path) -> Result<LevelSet, Error> {
    if let Some(level) = Level::from_code(&path.to_string_lossy()).filter(|_| !files::exists(path))
    {
        return Ok(LevelSet {
            levels: vec![level.map_err(|refusal| Error::Failed(refusal.to_string()))?],
            ..LevelSet::default()
        });
    }
    parse(&files::read_text(path, MAX_FILE_BYTES)?).map_err(|error| {
        let column = error.column.map(|column| format!("column {column}: "));
        Error::line(
            path,
            Some(error.line),
            format!("{}{}", column.unwrap_or_default(), error.cause),
        )
    })
}

/// The levels of the campaign, or of the file or the code that `source` is.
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
