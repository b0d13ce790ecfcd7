//! The tables and delays that a rules file sets.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sim::{Choice, DataFolder, Error, Setup, Ticks, check_ranges, ensure, files};
use stacker::{Attack, Scoring};

const MOST_BYTES: u64 = 64 * 1024;
const LONGEST_TABLE: usize = 100;
const BUILT_IN: [(&str, &str, &str); 3] = [
    (
        "guideline",
        "Guideline",
        include_str!("../../../../assets/rules/guideline.toml"),
    ),
    (
        "jstris",
        "As Jstris",
        include_str!("../../../../assets/rules/jstris.toml"),
    ),
    (
        "tetrio",
        "As TETR.IO",
        include_str!("../../../../assets/rules/tetrio.toml"),
    ),
];

/// What a rules file holds. `assets/rules/guideline.toml` explains it, and is the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ruleset {
    pub half_turn: bool,
    pub lock_delay_ms: u16,
    pub lock_resets: u8,
    pub entry_delay_ms: u16,
    pub clear_delay_ms: u16,
    pub garbage: GarbageRules,
    pub attack: Attack,
    pub scoring: Scoring,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GarbageRules {
    pub delay_ms: u16,
    pub cap: u32,
    pub messiness: f32,
    pub pressure_after_seconds: u16,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self {
            half_turn: true,
            lock_delay_ms: 500,
            lock_resets: 15,
            entry_delay_ms: 0,
            clear_delay_ms: 0,
            garbage: GarbageRules::default(),
            attack: Attack::default(),
            scoring: Scoring::default(),
        }
    }
}

impl Default for GarbageRules {
    fn default() -> Self {
        Self {
            delay_ms: 500,
            cap: 40,
            messiness: 0.0,
            pressure_after_seconds: 120,
        }
    }
}

/// The nearest number of ticks to some milliseconds.
pub(super) fn ticks(milliseconds: u16) -> Ticks {
    Ticks::from_seconds(f32::from(milliseconds) / 1000.0)
}

impl Ruleset {
    /// One of the sets that come with the game, or else a file.
    pub(super) fn named(source: &str) -> Result<Self, Error> {
        let path = Path::new(source);
        let text = match BUILT_IN
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(source))
        {
            Some(&(.., text)) => text.into(),
            None => files::read_text(path, MOST_BYTES)?,
        };
        let ruleset: Self = files::parse_toml(path, &text)?;
        ruleset.check().map_err(|cause| Error::file(path, cause))?;
        Ok(ruleset)
    }

    /// The sets that come with the game, and those in the user's `rules` folder.
    pub(super) fn choices(_: &Setup, folder: &DataFolder) -> Vec<Choice> {
        let built_in = BUILT_IN
            .iter()
            .map(|&(name, label, _)| Choice::new(name, label));
        built_in
            .chain(
                files::list(&folder.join("rules"))
                    .iter()
                    .map(|path| Choice::file(path)),
            )
            .collect()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Attack {
            back_to_back,
            combo,
            combo_minimum,
            ..
        } = &self.attack;
        let longest = back_to_back.len().max(combo.len()).max(combo_minimum.len());
        ensure(
            longest <= LONGEST_TABLE,
            &format!("a table has {LONGEST_TABLE} entries at most"),
        )?;
        check_ranges([
            ("lock_delay_ms", self.lock_delay_ms.into(), 10.0..=60_000.0),
            ("cap", self.garbage.cap as f32, 1.0..=1000.0),
            ("messiness", self.garbage.messiness, 0.0..=1.0),
        ])
    }
}

#[cfg(test)]
mod tests {
    use stacker::{Clear, Spin};

    use super::*;

    #[test]
    fn the_guideline_file_spells_out_the_defaults() {
        assert_eq!(Ruleset::named("Guideline").unwrap(), Ruleset::default());
    }

    fn sent(rules: &str, lines: u32, change: impl FnOnce(&mut Clear)) -> u32 {
        let mut clear = Clear {
            lines,
            ..Clear::default()
        };
        change(&mut clear);
        Ruleset::named(rules).unwrap().attack.lines(clear)
    }

    #[test]
    fn each_game_counts_a_combo_of_singles_in_its_own_way() {
        let combo = |rules| std::array::from_fn(|n| sent(rules, 1, |it| it.combo = n as u32));
        assert_eq!(
            combo("guideline"),
            [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
        );
        assert_eq!(combo("jstris"), [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
        assert_eq!(combo("tetrio"), [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]);
    }

    #[test]
    fn tetrio_multiplies_a_chained_tetris_by_its_combo() {
        let chained = |it: &mut Clear| (it.combo, it.back_to_back) = (2, 3);
        assert_eq!(sent("tetrio", 4, chained), 9);
    }

    #[test]
    fn jstris_adds_a_perfect_clear_to_the_rest_and_pays_a_mini_double_in_full() {
        let perfect = |it: &mut Clear| (it.perfect, it.back_to_back) = (true, 1);
        assert_eq!(sent("jstris", 4, perfect), 15);
        assert_eq!(sent("jstris", 2, |it| it.spin = Spin::Mini), 4);
    }
}
