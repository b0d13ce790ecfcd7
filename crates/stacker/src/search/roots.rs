//! The moves that can be made now, found on the true board from where the piece is.

use super::{Hold, Request};
use crate::{Moves, Placement, moves::batch::Code};

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) placement: Placement,
    pub(super) hold: bool,
    /// It locks out, or leaves the next piece no room, even if no garbage rises.
    pub(super) fatal: bool,
}

pub(super) struct Roots {
    /// The moves worth searching, and then those that lose at once.
    pub(super) all: Vec<Root>,
    /// The moves worth searching.
    pub(super) codes: Vec<Code>,
}

impl Roots {
    pub(super) fn new(request: &Request) -> Self {
        let (board, moveset) = (&request.board, request.rules.moveset);
        let root = |placement, hold: bool| {
            let mut after = *board;
            let next = request
                .queue
                .get(usize::from(hold && request.held.is_none()));
            let fatal = after.lock(placement).locked_out
                || next.is_some_and(|&next| after.spawn(next).is_none());
            Root {
                placement,
                hold,
                fatal,
            }
        };
        let direct = Moves::new(board, request.falling, moveset);
        let mut all: Vec<_> = direct
            .iter()
            .map(|placement| root(placement, false))
            .collect();
        if let Some(other) = request.reserve().filter(|_| request.hold == Hold::Ready) {
            let moves = Moves::from_spawn(board, other, moveset);
            let new = moves
                .iter()
                .filter(|&placement| !direct.contains(placement));
            all.extend(new.map(|placement| root(placement, true)));
        }
        all.sort_by_key(|root| root.fatal);
        let sound = all.iter().take_while(|root| !root.fatal);
        let codes = sound
            .map(|root| Code::new(root.placement, root.hold))
            .collect();
        Self { all, codes }
    }
}
