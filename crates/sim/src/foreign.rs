//! Replays of other programs, which a game can turn into ours.

use std::path::{Path, PathBuf};

use storage::Error;

use crate::games::Games;

/// A kind of file that holds another program's matches.
#[derive(Clone, Copy)]
pub struct ForeignReplays {
    /// The endings of such files' names.
    pub extensions: &'static [&'static str],
    /// Reads a file, and writes its matches into a folder. Gives each one's path, or why it has none.
    pub import: fn(&Games, &Path, &Path) -> Result<Vec<Result<PathBuf, String>>, Error>,
}

impl ForeignReplays {
    pub(crate) fn has(&self, path: &Path) -> bool {
        let end = path.extension().unwrap_or_default();
        self.extensions
            .iter()
            .any(|it| end.eq_ignore_ascii_case(it))
    }
}
