//! The tables and delays that a rules file sets.

use serde::{Deserialize, Serialize};
use sim::{RulesFile, Ticks, check_ranges, ensure};
use stacker::{Attack, Bonuses, PieceRules, Scoring};

use super::rising::Rising;
use super::royale::RoyaleRules;
use super::totals::is_default;

const LONGEST_TABLE: usize = 100;

/// What a rules file holds. `assets/rules/guideline.toml` explains it, and holds the defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruleset {
    pub half_turn: bool,
    pub lock_delay_ms: u16,
    pub lock_resets: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strict_resets: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft_drop_base: f64,
    pub entry_delay_ms: u16,
    pub clear_delay_ms: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pieces: PieceRules,
    pub garbage: GarbageRules,
    pub attack: Attack,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonuses: Bonuses,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rising: Rising,
    pub scoring: Scoring,
    /// A match has it only if it is a royale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub royale: Option<RoyaleRules>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GarbageRules {
    pub delay_ms: u16,
    pub cap: u32,
    pub messiness: f32,
    pub pressure_after_seconds: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hole_per_part: bool,
}

impl Ruleset {
    /// Makes garbage travel for at least so long.
    pub(crate) fn slow_garbage_to(&mut self, least: Ticks) {
        let royale = self.royale.as_mut().map(|it| &mut it.delay_ms);
        for delay_ms in royale.into_iter().chain([&mut self.garbage.delay_ms]) {
            *delay_ms = (*delay_ms).max((least.seconds() * 1000.0).ceil() as u16);
        }
    }

    /// Whether any of it depends on how far the round has got.
    pub(super) fn counts_rounds(&self) -> bool {
        !is_default(&self.rising) || self.bonuses.opener_pieces > 0
    }
}

impl RulesFile for Ruleset {
    const BUILT_IN: &[(&str, &str, &str)] = &[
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
            "league",
            "TETR.IO league",
            include_str!("../../../../assets/rules/league.toml"),
        ),
        (
            "tetrio",
            "Old TETR.IO season",
            include_str!("../../../../assets/rules/tetrio.toml"),
        ),
    ];
    const FOLDER: &str = "rules";

    fn check(&self) -> Result<(), String> {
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
        self.royale.as_ref().map_or(Ok(()), RoyaleRules::check)?;
        self.rising.check()?;
        let bonuses = &self.bonuses;
        check_ranges([
            ("soft_drop_base", self.soft_drop_base as f32, 0.0..=1200.0),
            (
                "combo_logarithm",
                bonuses.combo_logarithm as f32,
                0.0..=1000.0,
            ),
            (
                "chain_logarithm",
                bonuses.chain_logarithm as f32,
                0.0..=1000.0,
            ),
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

    fn named(source: &str) -> Ruleset {
        Ruleset::read(Some(source), "versus").unwrap()
    }

    fn file(text: &str) -> Result<Ruleset, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Ruleset::read(file.path().to_str(), "versus").map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_needs_only_the_lines_that_differ_at_any_depth() {
        let mut expected = named("Guideline");
        expected.attack.clears.mini = [0, 1, 2];
        expected.scoring.clears.spin = [1, 2, 3, 4];
        expected.garbage.cap = 8;
        let text = "garbage.cap = 8
            scoring = { clears = { spin = [1, 2, 3, 4] } }
            [attack.clears]
            mini = [0, 1, 2]";
        assert_eq!(file(text), Ok(expected));
    }

    #[test]
    fn a_wrong_key_or_number_is_refused() {
        for (text, words) in [
            ("[attack.clears]\nmega = [1]", "line 2"),
            ("lock_delay_ms = 0", "from 10 to 60000"),
            ("pieces.kicks = 'ars'", r#""srs" or "srs+""#),
            ("rising.attack.per_second = -1", "from 0 to 1200"),
            ("bonuses.combo_logarithm = inf", "from 0 to 1000"),
            ("garbage.messiness = nan", "from 0 to 1"),
        ] {
            let refusal = file(text).unwrap_err();
            assert!(refusal.contains(words), "{refusal}");
        }
    }

    #[test]
    fn the_older_rules_are_stored_with_no_later_field() {
        for name in ["guideline", "jstris", "tetrio"] {
            let stored = serde_json::to_string(&named(name)).unwrap();
            let later = [
                "strict_resets",
                "soft_drop_base",
                "pieces",
                "hole_per",
                "bonuses",
                "rising",
            ];
            assert!(
                !later.iter().any(|field| stored.contains(field)),
                "{stored}"
            );
        }
    }

    fn sent(rules: &str, lines: u32, change: impl FnOnce(&mut Clear)) -> u32 {
        let mut clear = Clear {
            lines,
            ..Clear::default()
        };
        change(&mut clear);
        named(rules).attack.lines(clear)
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
