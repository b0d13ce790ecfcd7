//! A seat's current piece, and the time that it has left.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Ticks;
use stacker::{Board, Placement, Step};

use super::delays::ticks;
use super::gravity::PARTS_PER_ROW;
use super::{Gravity, Ruleset};

/// On a seat whose piece neither falls nor locks by itself.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Weightless;

/// What a seat has to steer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PieceState {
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
    pub(super) parts: u32,
    pub(super) resets: u8,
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
    pub(crate) fn after(&self, time: Ticks, gravity: Gravity, board: &Board) -> Placement {
        let rows = self.parts.saturating_add(gravity.0.saturating_mul(time.0)) / PARTS_PER_ROW;
        let path =
            std::iter::successors(Some(self.placement), |piece| piece.step(Step::Down, board));
        path.take(rows as usize + 1)
            .last()
            .unwrap_or(self.placement)
    }

    /// The ticks after which it will have locked if no key is pressed, unless it never lands.
    pub(crate) fn time_left(
        &self,
        gravity: Gravity,
        board: &Board,
        ruleset: &Ruleset,
    ) -> Option<Ticks> {
        let delay = ticks(ruleset.lock_delay_ms);
        let rows = self.placement.location.y - self.placement.dropped(board).location.y;
        if rows == 0 || self.has_spent_resets(ruleset) {
            return Some(delay - self.resting);
        }
        let parts = (rows as u32 * PARTS_PER_ROW).saturating_sub(self.parts);
        // It rests in the tick in which it lands.
        (gravity.0 > 0).then(|| Ticks(parts.div_ceil(gravity.0)) + delay - Ticks(1))
    }

    /// Whether its lock delay runs in the air too.
    pub(super) fn has_spent_resets(&self, ruleset: &Ruleset) -> bool {
        self.resets > 0 && self.resets >= ruleset.lock_resets
    }

    pub(super) fn move_to(&mut self, placement: Placement) {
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

impl PieceState {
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
