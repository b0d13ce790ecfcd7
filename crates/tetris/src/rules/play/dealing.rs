//! Brings the next piece, from the previews or from hold.

use bevy::prelude::*;
use sim::Ticks;
use stacker::Piece;

use super::well::{Matches, Moment, Well, WellItem};
use crate::rules::{Falling, KeyPresses, PREVIEWS, PieceState, WellIncident};

pub(in crate::rules) fn bring_pieces(matches: Matches, mut wells: Query<(Well, &KeyPresses)>) {
    for (mut well, keys) in &mut wells {
        if let PieceState::Waiting(left) = *well.piece_state
            && let Some(moment) = well.moment(&matches)
            && keys.cues(moment.rules).is_none()
        {
            *well.piece_state = PieceState::Waiting(left - Ticks(1));
            if left <= Ticks(1) {
                well.bring_piece(moment);
            }
        }
    }
}

impl WellItem<'_, '_> {
    /// Begins a turn with the next piece.
    pub(super) fn bring_piece(&mut self, moment: Moment) {
        let piece = self.next_piece(moment);
        self.spawn(piece, moment.now, moment);
        self.greet_piece(moment);
        self.settle(moment);
    }

    pub(super) fn hold(&mut self, moment: Moment) {
        let Some(&falling) = self
            .piece_state
            .falling()
            .filter(|_| !self.queue.hold_spent)
        else {
            return;
        };
        let held = self.queue.held.replace(falling.placement.location.piece);
        let piece = held.unwrap_or_else(|| self.next_piece(moment));
        self.queue.hold_spent = true;
        self.counts.holds = self.counts.holds.saturating_add(1);
        self.log.push(WellIncident::Held);
        self.spawn(piece, falling.born, moment);
        self.greet_piece(moment);
        self.settle(moment);
    }

    fn next_piece(&mut self, moment: Moment) -> Piece {
        let rules = moment.rules;
        if rules.is_imported
            && let Some(&piece) = rules.queue.get(self.queue.shown as usize)
        {
            self.queue.bag = self.queue.bag.after(piece);
        }
        if self.queue.previews.len() <= PREVIEWS {
            self.queue.show_another(&mut self.dealer, &rules.queue);
        }
        self.queue
            .previews
            .pop_front()
            .expect("a piece was just added")
    }

    fn spawn(&mut self, piece: Piece, born: Ticks, moment: Moment) {
        let (pieces, after_clear) = (moment.rules.ruleset.pieces, self.totals.streak.combo > 0);
        match pieces.spawn(self.matrix.board(), piece, after_clear) {
            Some(placement) => {
                *self.piece_state = PieceState::Falling(Falling::new(placement, born))
            }
            None => self.top_out(),
        }
    }
}
