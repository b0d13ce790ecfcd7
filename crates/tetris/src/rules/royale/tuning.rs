//! The numbers of a royale.

use serde::{Deserialize, Serialize};
use sim::{Ticks, check_ranges, ensure};

use super::Contender;
use crate::rules::delays::ticks;

const LONGEST_TABLE: usize = 8;

/// The `[royale]` table of a rules file. `assets/rules/guideline.toml` explains it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoyaleRules {
    pub badges: Vec<u8>,
    pub badge_percent: u16,
    pub attacker_lines: Vec<u8>,
    pub delay_ms: u16,
    pub delay_per_player_ms: u16,
    pub most_waiting: u16,
    pub retarget_ms: u16,
    pub credit_seconds: u16,
    pub longest_seconds: u16,
}

impl RoyaleRules {
    pub(in crate::rules) fn check(&self) -> Result<(), String> {
        ensure(
            self.badges.len().max(self.attacker_lines.len()) <= LONGEST_TABLE,
            &format!("a table of `royale` has {LONGEST_TABLE} entries at most"),
        )?;
        check_ranges([
            ("badge_percent", self.badge_percent.into(), 0.0..=400.0),
            ("most_waiting", self.most_waiting.into(), 1.0..=1000.0),
            ("retarget_ms", self.retarget_ms.into(), 100.0..=60_000.0),
            ("credit_seconds", self.credit_seconds.into(), 0.0..=3600.0),
            ("longest_seconds", self.longest_seconds.into(), 1.0..=3600.0),
        ])
    }

    /// How long garbage waits while so many are `left`.
    pub(super) fn delay(&self, left: usize) -> Ticks {
        let more = ticks(self.delay_per_player_ms).0 * left.saturating_sub(2) as u32;
        ticks(self.delay_ms) + Ticks(more)
    }

    pub(crate) fn badges_of(&self, contender: &Contender) -> u32 {
        let earned = self.badges.iter().filter(|&&it| it <= contender.spoils);
        earned.count() as u32
    }

    /// What its badges add to a seat's attacks, in percent.
    pub(crate) fn boost(&self, contender: &Contender) -> u32 {
        self.badges_of(contender) * u32::from(self.badge_percent)
    }

    /// The lines that a clear sends from this seat, where it would send `lines` in `versus`.
    pub(in crate::rules) fn strengthen(&self, lines: u32, contender: &Contender) -> u32 {
        if lines == 0 {
            return 0;
        }
        let table = &self.attacker_lines;
        let more = table.get(contender.attackers.count()).or(table.last());
        let lines = lines.saturating_add(more.copied().unwrap_or(0).into());
        lines.saturating_mul(100 + self.boost(contender)) / 100
    }
}
