//! The folder of replays.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use sim::{Error, files};
use storage::Document;
use tape::{Head, Replay};

use super::disk::Disk;
use super::records::Records;

pub(super) fn plugin(_app: &mut App) {
    #[cfg(target_family = "wasm")]
    {
        let folder = _app.world().resource::<sim::DataFolder>().clone();
        files::when_full(move || {
            let records = Records::load(&folder).unwrap_or_default();
            let mut spare = records.spare().map(|name| path(&folder, name));
            let oldest = spare.find(|path| files::exists(path));
            oldest.is_some_and(|path| files::remove(&path).is_ok())
        });
    }
}

/// How many of its own replays a data folder keeps, beside those with a star or a record.
pub(crate) const RECENT: usize = 100;

pub(crate) fn folder(data: &Path) -> PathBuf {
    data.join("replays")
}

/// The path of a replay, whatever a file of records says its name is.
pub(crate) fn path(folder: &Path, name: &str) -> PathBuf {
    let name = Path::new(name).file_name().unwrap_or_default();
    self::folder(folder).join(name)
}

pub(crate) fn names(folder: &Path) -> Vec<String> {
    let paths = files::list(&self::folder(folder));
    let replays = paths.iter().filter(|path| is_replay(path));
    replays.map(|path| name_of(path)).collect()
}

pub(crate) fn is_replay(path: &Path) -> bool {
    (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case(Replay::EXTENSION))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The same all through a match, so that one which is continued replaces its own replay.
pub(crate) fn usual_name(Head { notes, report, .. }: &Head) -> String {
    let digits = notes.date.chars().filter(char::is_ascii_digit);
    let (date, game) = (digits.take(17).collect::<String>(), escape(&report.game));
    format!("match-{date}-{game}.{}", Replay::EXTENSION)
}

impl Disk<'_> {
    /// Writes the replay of a match that was played here, and deletes the oldest that nobody has a
    /// use for. Gives the name that it takes, once it is written.
    pub(crate) fn keep_replay(&mut self, replay: Replay) -> Arc<OnceLock<String>> {
        let (usual, taken) = (usual_name(&replay.head), Arc::new(OnceLock::new()));
        let name = taken.clone();
        self.write(format!("the replay {usual}"), move |folder| {
            let kept = name_of(&replay.keep(&path(folder, &usual))?);
            name.get_or_init(|| kept.clone());
            Records::update(folder, |records| prune(folder, records, kept))
        });
        taken
    }
}

fn prune(folder: &Path, records: &mut Records, latest: String) {
    records.recorded.retain(|name| *name != latest);
    records.recorded.push(latest);
    for name in records.spare().rev().skip(RECENT) {
        files::remove(&path(folder, name)).ok();
    }
    (records.recorded).retain(|name| files::exists(&path(folder, name)));
}

/// Copies someone's replay into the folder, from which nothing but a person deletes it.
pub(crate) fn import(folder: &Path, from: &Path, replay: &Replay) -> Result<PathBuf, Error> {
    replay.keep(&path(folder, &name_of(from)).with_extension(Replay::EXTENSION))
}

/// A name as part of a file's, on any system.
pub(super) fn escape(name: &str) -> String {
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
            path(Path::new("data"), "../../x.replay"),
            Path::new("data/replays/x.replay")
        );
    }
}
