//! How fast pieces fall.

use std::sync::LazyLock;

use sim::{Seat, TICKS_PER_SECOND, Ticks};

use super::{Tetris, Totals};

/// Gravity counts in these parts of a row.
pub(super) const PARTS_PER_ROW: u32 = 120_000;
/// The level from which a piece falls all the way at once.
const INSTANT_LEVEL: u32 = 19;

/// How fast a piece falls, in parts of a row each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gravity(pub(super) u32);

impl Gravity {
    const INSTANT: Self = Self(10 * PARTS_PER_ROW);

    pub(crate) fn of(rules: &Tetris, seat: Seat, totals: &Totals) -> Self {
        let percent = if rules.think_ms.is_some() {
            0
        } else {
            rules.handicaps[seat.index()].gravity
        };
        let slope = &rules.ruleset.rising.gravity;
        let usual = match totals.round {
            Some(round) if slope.start > 0.0 && rules.mode.is_fight() => {
                Self::from_rows_a_second(slope.at(round.time))
            }
            _ => Self::at_level(rules.level(totals)),
        };
        Self(usual.0 * percent / 100)
    }

    pub(super) fn from_rows_a_second(rows: f64) -> Self {
        let parts = rows * f64::from(PARTS_PER_ROW / TICKS_PER_SECOND);
        Self((parts.round() as u32).min(Self::INSTANT.0))
    }

    pub(super) fn at_level(level: u32) -> Self {
        static CURVE: LazyLock<[u32; INSTANT_LEVEL as usize - 1]> = LazyLock::new(|| {
            std::array::from_fn(|above_first| {
                let seconds_per_row =
                    libm::pow(0.8 - 0.007 * above_first as f64, above_first as f64);
                (f64::from(PARTS_PER_ROW / TICKS_PER_SECOND) / seconds_per_row).round() as u32
            })
        });
        CURVE
            .get(level as usize - 1)
            .map_or(Self::INSTANT, |&parts| Self(parts))
    }

    pub(crate) fn is_instant(self) -> bool {
        self.0 >= Self::INSTANT.0
    }

    /// The most rows that a piece falls in some time.
    pub(crate) fn rows_in(self, time: Ticks) -> u32 {
        self.0.saturating_mul(time.0).div_ceil(PARTS_PER_ROW)
    }
}
