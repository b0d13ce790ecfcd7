//! What the practice room and the drills can do to a well, between two ticks.

use bevy::prelude::*;
use sim::{Elapsed, InMatch, Score};
use stacker::Piece;

use super::garbage::Holes;
use super::queue::{Dealer, PREVIEWS};
use super::{Falling, Matrix, PieceState, Queue, Round, Tetris, Totals};

/// The most pieces that can be set to come.
pub(super) const MOST_SET: usize = 100;

/// A copy of a seat's well, to change and put back. Its piece is at the top, and it has no clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedWell {
    pub matrix: Matrix,
    pub current: Piece,
    pub queue: Queue,
    pub totals: Totals,
    dealer: Dealer,
    holes: Holes,
    score: Score,
}

impl SavedWell {
    /// Of a seat that has a piece to steer.
    pub(crate) fn of(seat: EntityRef) -> Option<Self> {
        Some(Self {
            current: seat
                .get::<PieceState>()?
                .falling()?
                .placement
                .location
                .piece,
            matrix: seat.get::<Matrix>()?.clone(),
            queue: seat.get::<Queue>()?.clone(),
            totals: Totals {
                time: default(),
                round: None,
                ..*seat.get()?
            },
            dealer: seat.get::<Dealer>()?.clone(),
            holes: seat.get::<Holes>()?.clone(),
            score: *seat.get()?,
        })
    }

    /// Makes these the current piece and those after it. The old previews fill any room that is left.
    pub(crate) fn set_pieces(&mut self, pieces: &[Piece]) {
        if let [current, rest @ ..] = pieces {
            let rest = &rest[..rest.len().min(MOST_SET)];
            let old = self
                .queue
                .previews
                .iter()
                .take(PREVIEWS.saturating_sub(rest.len()));
            self.queue.previews = rest.iter().chain(old).copied().collect();
            (self.current, self.queue.hold_spent) = (*current, false);
        }
    }

    /// Raises a row of garbage, whose hole is not that of the last.
    pub(crate) fn raise(&mut self) {
        self.matrix.raise(self.holes.elsewhere());
    }

    /// Gives it to a seat.
    pub(crate) fn put(mut self, seat: &mut EntityWorldMut) -> Option<()> {
        let whole = seat.world().entity(seat.get::<InMatch>()?.0);
        let pieces = whole.get::<Tetris>()?.ruleset.pieces;
        let (now, piece) = (
            whole.get::<Elapsed>()?.0,
            pieces.spawn(self.matrix.board(), self.current, false),
        );
        let state = piece.map_or(PieceState::ToppedOut, |it| {
            PieceState::Falling(Falling::new(it, now))
        });
        (self.totals.time, self.totals.round) =
            (whole.get::<Round>()?.time, seat.get::<Totals>()?.round);
        seat.insert((
            self.matrix,
            state,
            self.queue,
            self.totals,
            self.dealer,
            self.holes,
            self.score,
        ));
        Some(())
    }
}
