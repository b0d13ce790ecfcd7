//! The falling piece: gravity, soft drop, lock delay and its resets.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Seat, TICKS_PER_SECOND, Ticks};
use stacker::{Placement, Step};

use super::ruleset::ticks;
use super::well::{Matches, Moment, Well, WellItem};
use super::{Tally, Tetris};

/// Gravity counts in these parts of a row.
const PARTS_PER_ROW: u32 = 120_000;
/// The level from which a piece falls all the way at once.
const INSTANT_LEVEL: u32 = 19;

/// How fast a piece falls, in parts of a row each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gravity(u32);

impl Gravity {
    const INSTANT: Self = Self(10 * PARTS_PER_ROW);

    pub(crate) fn of(rules: &Tetris, seat: Seat, tally: &Tally) -> Self {
        let percent = if rules.think_ms.is_some() {
            0
        } else {
            rules.handicaps[seat.index()].gravity
        };
        Self(Self::at_level(rules.level(tally)).0 * percent / 100)
    }

    fn at_level(level: u32) -> Self {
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

/// What a seat has to steer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hand {
    /// The next piece comes after this long.
    Waiting(Ticks),
    Falling(Falling),
    ToppedOut,
    /// It has reached the goal, or its round is over.
    Done,
}

/// A piece on its way down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Falling {
    pub placement: Placement,
    /// When this turn began. Hold does not change it.
    pub born: Ticks,
    /// For how long it has rested.
    pub resting: Ticks,
    /// Parts of the next row that it has fallen.
    parts: u32,
    resets: u8,
    lowest_row: i32,
    /// Shifts and turns that were pressed, unless it was lowered and finesse does not apply.
    pub(super) presses: Option<u8>,
}

impl Falling {
    pub(super) fn new(placement: Placement, born: Ticks) -> Self {
        Self {
            placement,
            born,
            resting: Ticks(0),
            parts: 0,
            resets: 0,
            lowest_row: bottom(placement),
            presses: Some(0),
        }
    }

    /// Where it will be after some more time, if no key is pressed.
    pub(crate) fn after(&self, time: Ticks, gravity: Gravity, board: &stacker::Board) -> Placement {
        let rows = self.parts.saturating_add(gravity.0.saturating_mul(time.0)) / PARTS_PER_ROW;
        let path =
            std::iter::successors(Some(self.placement), |piece| piece.step(Step::Down, board));
        path.take(rows as usize + 1)
            .last()
            .unwrap_or(self.placement)
    }

    fn move_to(&mut self, placement: Placement) {
        self.placement = placement;
        if bottom(placement) < self.lowest_row {
            (self.lowest_row, self.resets, self.resting) = (bottom(placement), 0, Ticks(0));
        }
    }
}

fn bottom(placement: Placement) -> i32 {
    placement
        .location
        .cells()
        .iter()
        .fold(i32::MAX, |lowest, &(_, y)| lowest.min(y))
}

impl Hand {
    pub(crate) fn falling(&self) -> Option<&Falling> {
        if let Self::Falling(falling) = self {
            Some(falling)
        } else {
            None
        }
    }

    pub(super) fn count_press(&mut self) {
        if let Self::Falling(Falling {
            presses: Some(presses),
            ..
        }) = self
        {
            *presses = presses.saturating_add(1);
        }
    }
}

pub(super) fn lower_pieces(matches: Matches, mut wells: Query<Well>) {
    for mut well in &mut wells {
        if let Some(moment) = well.moment(&matches) {
            well.fall(moment);
            well.rest(moment);
        }
    }
}

impl WellItem<'_, '_> {
    /// Shifts or turns the piece, if it can. That restarts the lock delay, so many times.
    pub(super) fn steer(&mut self, step: Step, moment: Moment) -> bool {
        let Hand::Falling(falling) = &mut *self.hand else {
            return false;
        };
        let (before, board) = (falling.placement, self.matrix.board());
        let Some(after) = before.step(step, board) else {
            return false;
        };
        // A kick upward counts too, or a piece could be kept in the air for ever.
        let is_reset = before.grounded(board)
            || falling.resting > Ticks(0)
            || after.location.y > before.location.y + 1;
        if is_reset && falling.resets < moment.rules.ruleset.lock_resets {
            (falling.resets, falling.resting) = (falling.resets + 1, Ticks(0));
        }
        falling.move_to(after);
        self.settle(moment);
        true
    }

    /// Drops the piece to rest, under instant gravity.
    pub(super) fn settle(&mut self, moment: Moment) {
        if self.gravity(moment.rules).is_instant() {
            self.lower(u32::MAX, false);
        }
    }

    /// Moves the piece down by as many of `rows` as it can. A soft drop scores them.
    pub(super) fn lower(&mut self, rows: u32, is_soft_drop: bool) {
        let Hand::Falling(falling) = &mut *self.hand else {
            return;
        };
        for _ in 0..rows {
            let Some(lower) = falling.placement.step(Step::Down, self.matrix.board()) else {
                return;
            };
            falling.move_to(lower);
            if is_soft_drop {
                falling.presses = None;
                self.score.0 = self.score.saturating_add(1);
            }
        }
    }

    fn fall(&mut self, moment: Moment) {
        let (Gravity(mut parts), lowering) = (self.gravity(moment.rules), self.fingers.lowering);
        let Hand::Falling(falling) = &mut *self.hand else {
            return;
        };
        if lowering {
            let factor = if self.handling.soft_drop == 0 {
                u32::MAX
            } else {
                self.handling.soft_drop.into()
            };
            parts = parts.max(Gravity::at_level(1).0).saturating_mul(factor);
        }
        parts = parts.saturating_add(falling.parts);
        falling.parts = parts % PARTS_PER_ROW;
        self.lower(parts / PARTS_PER_ROW, lowering);
    }

    /// Runs the lock delay. Once the resets are spent, it runs in the air too.
    fn rest(&mut self, moment: Moment) {
        let (Hand::Falling(falling), ruleset) = (&mut *self.hand, &moment.rules.ruleset) else {
            return;
        };
        let is_spent = falling.resets > 0 && falling.resets >= ruleset.lock_resets;
        if is_spent || falling.placement.grounded(self.matrix.board()) {
            falling.resting = falling.resting + Ticks(1);
            if falling.resting >= ticks(ruleset.lock_delay_ms) {
                self.raise_guard();
                self.lock(moment);
            }
        }
    }
}
