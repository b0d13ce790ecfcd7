//! High scores and best times, and the replays that are kept for good.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sim::Best;
use storage::{Document, files};

use crate::flow::IN_BROWSER;

const PLACES: usize = 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    /// By game, and then by the mode with any settings after it. Each has its best first.
    pub tables: BTreeMap<String, BTreeMap<String, Vec<Record>>>,
    /// Names of replays.
    pub starred: BTreeSet<String>,
    /// Names of the replays that this data folder has recorded, oldest first. No other is pruned.
    pub recorded: Vec<String>,
}

impl Document for Records {
    const FILE: &str = "records.json";
    const VERSION: u32 = 2;

    /// Format 1 did not say which replays were its own. Only in a browser could there be no others.
    fn migrate(&mut self, older: u32, folder: &Path) {
        if IN_BROWSER && older < 2 {
            let paths = files::list(&folder.join("replays"));
            let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
            self.recorded = names.map(Into::into).collect();
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Points, a statistic or milliseconds, as the mode's [`Best`] says.
    pub figure: u64,
    pub name: String,
    pub date: String,
    /// The name of its replay.
    pub replay: String,
}

impl Records {
    /// Enters a result, and gives its place from 0 if it is good enough. The earlier wins a tie.
    pub(crate) fn enter(
        &mut self,
        game: &str,
        table: &str,
        best: Best,
        record: Record,
    ) -> Option<usize> {
        let table = self
            .tables
            .entry(game.into())
            .or_default()
            .entry(table.into())
            .or_default();
        let is_entered = |old: &Record| (&old.date, &old.name) == (&record.date, &record.name);
        if let Some(place) = table.iter().position(is_entered) {
            return Some(place);
        }
        let is_beaten = |old: &Record| {
            if best == Best::Time {
                record.figure < old.figure
            } else {
                record.figure > old.figure
            }
        };
        let place = table.iter().position(is_beaten).unwrap_or(table.len());
        table.insert(place, record);
        table.truncate(PLACES);
        (place < PLACES).then_some(place)
    }

    /// The entries of a replay, each with its place from 0.
    pub(crate) fn entries<'a>(
        &'a self,
        replay: &'a str,
    ) -> impl Iterator<Item = (usize, &'a Record)> {
        let tables = self.tables.values().flat_map(BTreeMap::values);
        let entries = tables.flat_map(|table| table.iter().enumerate());
        entries.filter(move |(_, record)| record.replay == replay)
    }

    /// The replays that may be deleted to make room, oldest first.
    pub(crate) fn spare(&self) -> impl DoubleEndedIterator<Item = &String> {
        let is_spare =
            |name: &&String| !self.starred.contains(*name) && self.entries(name).next().is_none();
        self.recorded.iter().filter(is_spare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(best: Best, figures: impl IntoIterator<Item = u64>) -> Vec<Option<usize>> {
        let mut records = Records::default();
        let record = |(day, figure): (usize, u64)| Record {
            figure,
            name: String::new(),
            date: day.to_string(),
            replay: String::new(),
        };
        (figures.into_iter().enumerate())
            .map(|entry| records.enter("game", "mode", best, record(entry)))
            .collect()
    }

    #[test]
    fn a_higher_score_or_a_lower_time_goes_first_and_a_tie_goes_after() {
        assert_eq!(places(Best::Score, [5, 9, 5]), [Some(0), Some(0), Some(2)]);
        assert_eq!(places(Best::Time, [5, 9, 2]), [Some(0), Some(1), Some(0)]);
    }

    #[test]
    fn a_table_has_ten_places() {
        assert_eq!(places(Best::Time, 0..11)[9..], [Some(9), None]);
    }
}
