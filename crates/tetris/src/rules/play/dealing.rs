//! Brings the next piece, from the previews or from hold.

use bevy::prelude::*;
use sim::{Seats, Ticks};
use stacker::Piece;

use super::well::{Matches, Moment, Well, WellItem};
use crate::rules::{Falling, KeyPresses, PREVIEWS, PieceState, Round, Tetris, WellIncident};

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

/// Starts a new match with its first pieces already out.
pub(crate) fn skip_countdown(world: &mut World, match_id: Entity) {
    let skipped = world.run_system_cached_with(bring_first_pieces, match_id);
    skipped.expect("it needs nothing that can be missing");
}

fn bring_first_pieces(
    In(match_id): In<Entity>,
    mut matches: Query<(&Tetris, &Seats, &mut Round)>,
    mut wells: Query<Well>,
) {
    if let Ok((rules, seats, mut round)) = matches.get_mut(match_id) {
        round.countdown = Ticks(0);
        let mut wells = wells.iter_many_mut(seats.iter());
        while let Some(mut well) = wells.fetch_next() {
            well.bring_piece(Moment {
                rules,
                now: Ticks(0),
            });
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
