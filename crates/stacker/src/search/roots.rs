//! The moves that can be made now, found on the true board from where the piece is.

use super::{Hold, Request, Variant};
use crate::{Placement, moves::batch::Code};

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) placement: Placement,
    pub(super) hold: bool,
    /// It locks too high, or leaves the next piece no room, even if no garbage rises.
    pub(super) fatal: bool,
}

pub(super) struct Roots {
    /// The moves worth searching, and then those that lose at once.
    pub(super) all: Vec<Root>,
    /// The moves worth searching.
    pub(super) codes: Vec<Code>,
}

impl Roots {
    pub(super) fn new(request: &Request, variant: &Variant, only: Option<Placement>) -> Self {
        let (board, steering) = (&request.board, variant.steering(request));
        let root = |placement: Placement, hold: bool| {
            let mut after = *board;
            let next = request
                .queue
                .get(usize::from(hold && request.held.is_none()));
            let clears = after.lock(placement).lines() > 0;
            let cells = placement.location.cells();
            let fatal = cells.iter().all(|&(_, y)| y > variant.highest_lock())
                || next.is_some_and(|&next| variant.pieces.entry(&after, next, clears).is_none());
            Root {
                placement,
                hold,
                fatal,
            }
        };
        let mut all = Vec::new();
        if let Some(only) = only.map(Placement::canonical) {
            let hold = only.location.piece != request.falling.location.piece;
            let is_on_offer = !hold || request.reserve() == Some(only.location.piece);
            all.extend((is_on_offer && board.fits(only.location)).then(|| root(only, hold)));
        } else {
            let direct = steering.moves(board, request.falling);
            all.extend(direct.iter().map(|placement| root(placement, false)));
            if let Some(other) = request.reserve().filter(|_| request.hold == Hold::Ready) {
                let moves = steering.moves_from_spawn(board, other);
                let new = moves
                    .iter()
                    .filter(|&placement| !direct.contains(placement));
                all.extend(new.map(|placement| root(placement, true)));
            }
        }
        all.sort_by_key(|root| root.fatal);
        let sound = all.iter().take_while(|root| !root.fatal);
        let codes = sound
            .map(|root| Code::new(root.placement, root.hold))
            .collect();
        Self { all, codes }
    }
}
