//! What a clear is worth: combos, back-to-back, lines sent and points.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Lock, Spin};

/// A table of `guideline.toml`. It is read a field at a time, since reading it whole would ask for
/// the default that it is to become.
macro_rules! guideline {
    ($name:literal as $table:ident: $($field:ident),+) => {{
        static TABLE: LazyLock<$table> = LazyLock::new(|| {
            let text = include_str!("../../../assets/rules/guideline.toml");
            let file: toml::Table = text.parse().expect("guideline.toml is TOML");
            let field = |name| file[$name][name].clone();
            $table {
                $($field: field(stringify!($field)).try_into().expect("guideline.toml is sound")),+
            }
        });
        TABLE.clone()
    }};
}

/// The runs of clears that a player has going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Streak {
    /// Pieces in a row that cleared a line.
    pub combo: u32,
    /// Tetrises and spin clears since the last plain clear.
    pub back_to_back: u32,
}

/// A locked piece as the tables see it. It may have cleared nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clear {
    /// Rows cleared.
    pub lines: u32,
    /// The piece's spin.
    pub spin: Spin,
    /// It left the board empty.
    pub perfect: bool,
    /// Clears in a row before this one; 0 if it cleared nothing.
    pub combo: u32,
    /// Difficult clears in a row before this one; 0 unless it is difficult too.
    pub back_to_back: u32,
}

impl Clear {
    /// A tetris or a spin that cleared lines: what back-to-back counts.
    pub fn is_difficult(self) -> bool {
        self.lines >= 4 || self.lines > 0 && self.spin != Spin::None
    }
}

impl Streak {
    /// Counts a locked piece, and says what it was.
    pub fn advance(&mut self, lock: Lock) -> Clear {
        let mut clear = Clear {
            lines: lock.lines(),
            spin: lock.spin,
            perfect: lock.perfect,
            ..Clear::default()
        };
        if clear.lines == 0 {
            self.combo = 0;
            return clear;
        }
        clear.combo = self.combo;
        self.combo = self.combo.saturating_add(1);
        if clear.is_difficult() {
            clear.back_to_back = self.back_to_back;
            self.back_to_back = self.back_to_back.saturating_add(1);
        } else {
            self.back_to_back = 0;
        }
        clear
    }
}

/// A number for each kind of clear. Each list is indexed by lines cleared, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClearTable {
    /// Without a spin.
    pub plain: [u32; 5],
    /// With a mini spin. One of more lines counts as a plain clear.
    pub mini: [u32; 3],
    /// With a full T-spin.
    pub spin: [u32; 4],
}

impl ClearTable {
    fn get(&self, clear: Clear) -> u64 {
        let row: &[u32] = match clear.spin {
            Spin::Mini if (clear.lines as usize) < self.mini.len() => &self.mini,
            Spin::None | Spin::Mini => &self.plain,
            Spin::Full => &self.spin,
        };
        entry(row, clear.lines)
    }
}

/// A table's last entry stands for all that follow.
fn entry(table: &[u32], index: u32) -> u64 {
    table
        .get(index as usize)
        .or(table.last())
        .map_or(0, |&value| value.into())
}

/// The bonus of a back-to-back chain, from some length on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainBonus {
    /// The least [`Clear::back_to_back`] that earns it.
    pub from: u32,
    /// Lines added.
    pub lines: u32,
}

/// How many lines of garbage a clear sends. The default is the guideline's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    /// Lines for the clear itself.
    pub clears: ClearTable,
    /// Lines added for back-to-back; the largest bonus that is earned counts.
    pub back_to_back: Vec<ChainBonus>,
    /// Percent by which each step of a combo raises the two above, rounded down.
    pub combo_percent: u32,
    /// Lines added, by [`Clear::combo`]. The last entry repeats.
    pub combo: Vec<u32>,
    /// The least that a clear sends, by [`Clear::combo`]. The last entry repeats.
    pub combo_minimum: Vec<u32>,
    /// Lines for a perfect clear.
    pub perfect_clear: u32,
    /// Whether those come on top of the rest, or in place of it.
    pub perfect_clear_adds: bool,
}

impl Default for Attack {
    fn default() -> Self {
        guideline!("attack" as Attack: clears, back_to_back, combo_percent, combo, combo_minimum, perfect_clear, perfect_clear_adds)
    }
}

impl Attack {
    /// The lines that a clear sends, before any cancelling.
    pub fn lines(&self, clear: Clear) -> u32 {
        if clear.lines == 0 {
            return 0;
        }
        let [lines, perfect] = self.parts(clear, 0.0);
        (lines as u32).saturating_add(perfect as u32)
    }

    /// The lines of the clear itself and of a perfect clear, before rounding. `chained` adds to the
    /// bonus for back-to-back.
    pub(crate) fn parts(&self, clear: Clear, chained: f64) -> [f64; 2] {
        let earned = self
            .back_to_back
            .iter()
            .filter(|bonus| clear.back_to_back >= bonus.from.max(1));
        let base =
            self.clears.get(clear) + earned.map(|bonus| bonus.lines.into()).max().unwrap_or(0);
        let percent = 100 + u64::from(self.combo_percent) * u64::from(clear.combo);
        let lines = (base as f64 + chained) * percent as f64 / 100.0;
        let lines = (lines + entry(&self.combo, clear.combo) as f64)
            .max(entry(&self.combo_minimum, clear.combo) as f64);
        match (clear.perfect, self.perfect_clear_adds) {
            (false, _) => [lines, 0.0],
            (true, false) => [0.0, self.perfect_clear.into()],
            (true, true) => [lines, self.perfect_clear.into()],
        }
    }
}

/// How many points a clear scores at level 1. The default is the guideline's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    /// Points for the clear itself.
    pub clears: ClearTable,
    /// Percent of those that a back-to-back clear scores.
    pub back_to_back_percent: u32,
    /// Points added for each step of a combo.
    pub combo: u32,
    /// Points added for a perfect clear, by lines cleared.
    pub perfect_clear: [u32; 5],
    /// Points added in their place when it is a back-to-back tetris.
    pub perfect_back_to_back: u32,
}

impl Default for Scoring {
    fn default() -> Self {
        guideline!("scoring" as Scoring: clears, back_to_back_percent, combo, perfect_clear, perfect_back_to_back)
    }
}

impl Scoring {
    /// The points of a clear, to be multiplied by the level.
    pub fn points(&self, clear: Clear) -> u32 {
        let chained = clear.back_to_back > 0;
        let percent = if chained {
            self.back_to_back_percent
        } else {
            100
        };
        let perfect = match clear.perfect {
            false => 0,
            true if chained && clear.lines >= 4 => self.perfect_back_to_back.into(),
            true => entry(&self.perfect_clear, clear.lines),
        };
        let combo = u64::from(self.combo.saturating_mul(clear.combo));
        saturate(self.clears.get(clear) * u64::from(percent) / 100 + combo + perfect)
    }
}

fn saturate(value: u64) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(locks: &[(u32, Spin)]) -> Vec<Clear> {
        let mut streak = Streak::default();
        let lock = |lines: u32, spin| Lock {
            rows: (1 << lines) - 1,
            spin,
            ..Lock::default()
        };
        locks
            .iter()
            .map(|&(lines, spin)| streak.advance(lock(lines, spin)))
            .collect()
    }

    #[test]
    fn back_to_back_outlasts_a_piece_without_a_clear_but_not_a_plain_clear() {
        use Spin::{Full, Mini, None};
        let clears = play(&[
            (4, None),
            (0, Full),
            (2, Full),
            (1, Mini),
            (1, None),
            (4, None),
        ]);
        let lines: Vec<_> = clears
            .iter()
            .map(|&clear| Attack::default().lines(clear))
            .collect();
        let points: Vec<_> = clears
            .iter()
            .map(|&clear| Scoring::default().points(clear))
            .collect();
        assert_eq!(lines, [4, 0, 5, 1, 1, 5]);
        assert_eq!(points, [800, 400, 1800, 350, 200, 950]);
    }

    #[test]
    fn a_guideline_perfect_clear_sends_ten_in_all() {
        let clear = Clear {
            lines: 4,
            perfect: true,
            back_to_back: 1,
            ..Clear::default()
        };
        assert_eq!(Attack::default().lines(clear), 10);
        assert_eq!(Scoring::default().points(clear), 1200 + 3200);
    }
}
