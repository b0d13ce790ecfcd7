//! Where replays and saved matches lie, and how they are written.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use sim::{DataFolder, Error, files};
use storage::{Document, Writer, set_aside};
use tape::{Head, Replay};

use super::{Records, Settings};

/// How many replays are kept, beside those that are starred or hold a record.
pub(crate) const RECENT_REPLAYS: usize = 100;
/// Begins the name of each replay that the window writes. No other file is ever deleted.
const OWN_PREFIX: &str = "match-";

/// The same all through a match, so that one which is continued replaces its own replay.
pub(crate) fn replay_name(Head { notes, report, .. }: &Head) -> String {
    let date: String = notes
        .date
        .chars()
        .filter(char::is_ascii_digit)
        .take(17)
        .collect();
    format!(
        "{OWN_PREFIX}{date}-{}.{}",
        escape(&report.game),
        Replay::EXTENSION
    )
}

/// The path of a replay, whatever a file of records says its name is.
pub(crate) fn replay_path(folder: &Path, name: &str) -> PathBuf {
    folder
        .join("replays")
        .join(Path::new(name).file_name().unwrap_or_default())
}

/// The names of the replays, those of the window last and by age.
pub(crate) fn replay_names(folder: &Path) -> Vec<String> {
    let paths = files::list(&folder.join("replays"));
    let replays = paths
        .iter()
        .filter(|path| path.extension().is_some_and(|end| end == Replay::EXTENSION));
    let mut names: Vec<_> = replays
        .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        .collect();
    names.sort_by_key(|name| name.starts_with(OWN_PREFIX));
    names
}

/// Writes a replay, and deletes the oldest that nobody has a use for.
pub(crate) fn keep_replay(world: &mut World, replay: Replay) {
    let folder = world.resource::<DataFolder>().clone();
    world.resource_mut::<Writer>().write(move || {
        let name = replay_name(&replay.head);
        replay.write(&replay_path(&folder, &name))?;
        prune(&folder, &name)
    });
}

/// Spares the `latest`, whose name is an old one if its match was begun long ago.
fn prune(folder: &Path, latest: &str) -> Result<(), Error> {
    // Nobody can tell which replays a table that has been set aside would keep.
    let set_aside = format!("{}.", Records::FILE);
    let is_set_aside = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with(&set_aside)
    };
    if files::list(folder).iter().any(is_set_aside) {
        return Ok(());
    }
    let records = Records::load(folder)?;
    let is_spare = |name: &String| {
        name.starts_with(OWN_PREFIX) && !records.starred.contains(name) && !records.holds(name)
    };
    let newest_first = replay_names(folder).into_iter().rev();
    for name in newest_first.filter(is_spare).skip(RECENT_REPLAYS) {
        let path = replay_path(folder, &name);
        // One that does not open may be from a newer version.
        if name != latest && Head::read(&path).is_ok() {
            files::remove(&path)?;
        }
    }
    Ok(())
}

/// Where the current player's unfinished match of a game is kept.
pub(crate) fn save_path(world: &World, game: &str) -> PathBuf {
    let name = format!(
        "{}-{}.save",
        escape(game),
        escape(&world.resource::<Settings>().player)
    );
    world.resource::<DataFolder>().join("saves").join(name)
}

/// The file in which one match is saved, time after time.
#[derive(Clone)]
pub(crate) struct SaveFile {
    path: PathBuf,
    /// Whether this match has written it, so that it need not be read before it is replaced.
    is_own: Arc<AtomicBool>,
}

impl SaveFile {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            is_own: default(),
        }
    }

    /// Replaces the save, or deletes it. One that is corrupt or from a newer version survives.
    pub(crate) fn replace(self, world: &mut World, save: Option<Replay>) {
        let Self { path, is_own } = self;
        world.resource_mut::<Writer>().write(move || {
            let mut complaint = Ok(());
            if !is_own.load(Ordering::Relaxed)
                && files::exists(&path)
                && let Err(error) = Replay::read(&path)
            {
                if Replay::is_newer(&path) {
                    return Err(error);
                }
                complaint = Err(refuse(&path, error));
            }
            match save {
                Some(save) => save.write(&path)?,
                None => files::remove(&path)?,
            }
            is_own.store(true, Ordering::Relaxed);
            complaint
        });
    }
}

/// Sets a save that does not open aside, unless it is from a newer version.
pub(crate) fn refuse(path: &Path, error: Error) -> Error {
    match error {
        Error::File { cause, .. } if !Replay::is_newer(path) => set_aside(path, &cause),
        error => error,
    }
}

/// A name as part of a file's, on any system.
fn escape(name: &str) -> String {
    let spell = |byte: u8| {
        if byte.is_ascii_alphanumeric() {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    name.bytes().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_folder() {
        assert_eq!(escape("../Zoë"), "%2E%2E%2FZo%C3%AB");
        assert_eq!(
            replay_path(Path::new("data"), "../../x.replay"),
            Path::new("data/replays/x.replay")
        );
    }
}
