//! High scores and best times, and the replays that are kept for good.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Best;
use stage::theme::{clock_text, number_text};
use storage::Document;

const PLACES: usize = 10;

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    /// By game, and then by the mode with any settings after it. Each has its best first.
    pub tables: BTreeMap<String, BTreeMap<String, Vec<Record>>>,
    /// Names of replays.
    pub starred: BTreeSet<String>,
}

impl Document for Records {
    const FILE: &str = "records.json";
    const VERSION: u32 = 1;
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

impl Record {
    pub(crate) fn figure_text(&self, best: Best) -> String {
        match best {
            Best::Time => format!(
                "{}.{:03}",
                clock_text((self.figure / 1000) as f32),
                self.figure % 1000
            ),
            _ => number_text(self.figure),
        }
    }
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

    /// Whether a replay holds a place in a table.
    pub(crate) fn holds(&self, replay: &str) -> bool {
        self.tables
            .values()
            .flat_map(BTreeMap::values)
            .flatten()
            .any(|record| record.replay == replay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(best: Best, figures: impl IntoIterator<Item = u64>) -> Vec<Option<usize>> {
        let mut records = Records::default();
        let record = |figure| Record {
            figure,
            name: default(),
            date: default(),
            replay: default(),
        };
        figures
            .into_iter()
            .map(|figure| records.enter("game", "mode", best, record(figure)))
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
