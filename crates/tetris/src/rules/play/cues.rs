//! What cues do to a well. One that does not fit the well as it stands does nothing.

use sim::Ticks;
use stacker::Placement;

use super::well::{Moment, WellItem};
use crate::rules::delays::ticks;
use crate::rules::{Cue, PieceState, WellIncident};

impl WellItem<'_, '_> {
    pub(super) fn follow(&mut self, cues: &[Cue], moment: Moment) {
        let mut risen = 0;
        for &cue in cues {
            match (cue, *self.piece_state) {
                (_, PieceState::ToppedOut | PieceState::Done) => {}
                (Cue::Move(to), _) => self.move_to(to),
                (Cue::Hold, _) => self.hold(moment),
                (Cue::Lock, PieceState::Falling(_)) => {
                    self.drop_piece();
                    self.place(moment);
                    if !self.finish_at_goal(moment) {
                        *self.piece_state = PieceState::Waiting(Ticks(1));
                    }
                }
                (Cue::Receive(lines), _) => {
                    let ready = moment.now + ticks(moment.rules.ruleset.garbage.delay_ms);
                    self.garbage.receive(lines.into(), 100, ready);
                }
                (Cue::Rise(hole), PieceState::Waiting(_)) => {
                    self.garbage.cancel(1);
                    self.matrix.raise(hole.into());
                    risen += 1;
                }
                (Cue::Deal, PieceState::Waiting(_)) => self.bring_piece(moment),
                (Cue::TopOut, _) => self.top_out(),
                (Cue::Lock | Cue::Rise(_) | Cue::Deal, _) => {}
            }
        }
        self.log
            .extend((risen > 0).then_some(WellIncident::Rose(risen)));
    }

    fn move_to(&mut self, to: Placement) {
        if let PieceState::Falling(falling) = &mut *self.piece_state
            && let from = falling.placement.location
            && from.piece == to.location.piece
            && self.matrix.board().fits(to.location)
        {
            falling.move_to(to);
            falling.presses = None;
            if from.orientation != to.location.orientation {
                self.log.push(WellIncident::Turned);
            } else if from.x != to.location.x {
                self.log.push(WellIncident::Shifted);
            }
        }
    }
}
