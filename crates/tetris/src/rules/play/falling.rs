//! The falling piece: gravity, soft drop, lock delay and its resets.

use bevy::prelude::*;
use sim::Ticks;
use stacker::Step;

use super::well::{Matches, Moment, Well, WellItem};
use crate::rules::delays::ticks;
use crate::rules::gravity::PARTS_PER_ROW;
use crate::rules::{Gravity, KeyPresses, PieceState, Weightless};

pub(in crate::rules) fn lower_pieces(
    matches: Matches,
    mut wells: Query<(Well, &KeyPresses, Has<Weightless>)>,
) {
    for (mut well, keys, is_weightless) in &mut wells {
        if let Some(moment) = well.moment(&matches)
            && keys.cues(moment.rules).is_none()
        {
            if !is_weightless || well.held_keys.lowering {
                well.fall(moment);
            }
            if !is_weightless {
                well.rest(moment);
            }
        }
    }
}

impl WellItem<'_, '_> {
    /// Shifts or turns the piece, if it can. That restarts the lock delay, so many times.
    pub(super) fn steer(&mut self, step: Step, moment: Moment) -> bool {
        let PieceState::Falling(falling) = &mut *self.piece_state else {
            return false;
        };
        let (before, board) = (falling.placement, self.matrix.board());
        let ruleset = &moment.rules.ruleset;
        let Some(after) = ruleset.pieces.step(before, step, board) else {
            return false;
        };
        // A kick upward counts too, or a piece could be kept in the air for ever.
        let is_reset = ruleset.strict_resets
            || before.grounded(board)
            || falling.resting > Ticks(0)
            || after.location.y > before.location.y + 1;
        if is_reset && falling.resets < ruleset.lock_resets {
            (falling.resets, falling.resting) = (falling.resets + 1, Ticks(0));
        }
        falling.move_to(after);
        self.settle(moment);
        true
    }

    /// Drops the piece to rest, under instant gravity or an instant soft drop.
    pub(super) fn settle(&mut self, moment: Moment) {
        if self.gravity(moment.rules).is_instant() {
            self.lower(u32::MAX, false);
        } else if self.held_keys.lowering
            && self.handling.soft_drop == 0
            && moment.rules.corrections.drop_after_each_step
        {
            self.lower(u32::MAX, true);
        }
    }

    /// Moves the piece down by as many of `rows` as it can. A soft drop scores them.
    pub(super) fn lower(&mut self, rows: u32, is_soft_drop: bool) {
        let PieceState::Falling(falling) = &mut *self.piece_state else {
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
        let (Gravity(mut parts), lowering) = (self.gravity(moment.rules), self.held_keys.lowering);
        let PieceState::Falling(falling) = &mut *self.piece_state else {
            return;
        };
        if lowering {
            let factor = if self.handling.soft_drop == 0 {
                u32::MAX
            } else {
                self.handling.soft_drop.into()
            };
            let base = Gravity::from_rows_a_second(moment.rules.ruleset.soft_drop_base);
            parts = parts
                .max(Gravity::at_level(1).0)
                .max(base.0)
                .saturating_mul(factor);
        }
        parts = parts.saturating_add(falling.parts);
        falling.parts = parts % PARTS_PER_ROW;
        self.lower(parts / PARTS_PER_ROW, lowering);
    }

    /// Runs the lock delay. Once the resets are spent, it runs in the air too.
    fn rest(&mut self, moment: Moment) {
        let (PieceState::Falling(falling), ruleset) =
            (&mut *self.piece_state, &moment.rules.ruleset)
        else {
            return;
        };
        let is_spent = falling.has_spent_resets(ruleset);
        let rests = falling.placement.grounded(self.matrix.board());
        if is_spent || rests {
            falling.resting = falling.resting + Ticks(1);
            let is_forced = ruleset.strict_resets && is_spent && rests;
            if is_forced || falling.resting >= ticks(ruleset.lock_delay_ms) {
                self.raise_guard();
                self.lock(moment);
            }
        }
    }
}
