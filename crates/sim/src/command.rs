//! What a command leaves the program to do.

use std::path::PathBuf;

use crate::tournament::Tournament;

/// What the program does after a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Next {
    /// It exits.
    Exit,
    /// It opens the window on one of a game's [own screens](crate::GameInfo::screens).
    Screen {
        /// The screen's name.
        name: &'static str,
        /// A file for it to open.
        file: Option<PathBuf>,
    },
    /// It opens the window on a tournament.
    Tournament(Box<WatchTournament>),
}

/// What `arcade tournament --watch` asks for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WatchTournament {
    /// What to play.
    pub tournament: Tournament,
    /// Whether the seed was named. If not, the same tournament with any seed will do to go on with.
    pub has_seed: bool,
    /// A folder for every replay.
    pub record: Option<PathBuf>,
}

impl WatchTournament {
    /// From its parts.
    pub fn new(tournament: Tournament, has_seed: bool, record: Option<PathBuf>) -> Self {
        Self {
            tournament,
            has_seed,
            record,
        }
    }
}
