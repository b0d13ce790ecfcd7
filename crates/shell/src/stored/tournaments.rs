//! The tournaments that have been begun, and the files of their matches.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sim::{Tournament, files};
use storage::Document;

use super::disk::Disk;
use super::kept::Kept;
use super::replays::{escape, name_of};

const FOLDER: &str = "tournaments";
/// As one begins, the finished ones before the latest so many are discarded.
const FINISHED_KEPT: usize = 5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tournaments {
    /// By when each began.
    pub begun: BTreeMap<String, Begun>,
}

impl Document for Tournaments {
    const FILE: &str = "tournaments.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Begun {
    pub tournament: Tournament,
    /// Who was playing, and so has its seat for a person.
    pub player: String,
    /// The folder of `--record`. It is only compared with a later command's, and never written to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<PathBuf>,
}

impl Begun {
    pub(crate) fn is_over(&self) -> bool {
        self.tournament.check().is_ok() && self.tournament.to_play().is_empty()
    }
}

/// The replay or the save of a match of the tournament that began at `date`.
pub(crate) fn match_file(folder: &Path, date: &str, number: u64, ending: &str) -> PathBuf {
    (folder.join(FOLDER)).join(format!("{}{number}.{ending}", prefix(date)))
}

fn prefix(date: &str) -> String {
    escape(&date.replace(['-', ' ', ':', '.'], "")) + "-"
}

impl Kept<Tournaments> {
    pub(crate) fn begin(&mut self, disk: &mut Disk, date: String, begun: Begun) {
        let finished = self.begun.iter().rev().filter(|(_, it)| it.is_over());
        let old = finished.skip(FINISHED_KEPT).map(|(date, _)| date.clone());
        for date in old.collect::<Vec<_>>() {
            self.discard(disk, date);
        }
        self.edit(move |all| _ = all.begun.entry(date.clone()).or_insert(begun.clone()));
    }

    /// Moves a player's to another name, or with none discards them.
    pub(super) fn hand_over(&mut self, disk: &mut Disk, from: &str, to: Option<String>) {
        let own = self.begun.iter().filter(|(_, it)| it.player == from);
        for date in own.map(|(date, _)| date.clone()).collect::<Vec<_>>() {
            match to.clone() {
                Some(to) => self.edit(move |all| {
                    _ = all.begun.get_mut(&date).map(|it| it.player.clone_from(&to))
                }),
                None => self.discard(disk, date),
            }
        }
    }

    pub(crate) fn discard(&mut self, disk: &mut Disk, date: String) {
        let prefix = prefix(&date);
        disk.write(
            format!("discarding the tournament of {date}"),
            move |folder| {
                (files::list(&folder.join(FOLDER)).iter())
                    .filter(|path| name_of(path).starts_with(&prefix))
                    .try_for_each(|path| files::remove(path))
            },
        );
        self.edit(move |all| _ = all.begun.remove(&date));
    }
}
