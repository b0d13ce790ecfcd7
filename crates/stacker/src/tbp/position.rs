//! The position as a guest knows it, kept up to date from the host's messages.

use std::collections::VecDeque;

use super::{Randomizer, Start};
use crate::{
    Bag, Board, Piece, Placement, Streak,
    search::{Incoming, Request, Rival},
};

/// Pieces past this many in the queue are dropped, so that no host can exhaust memory.
const LONGEST_QUEUE: usize = 1 << 16;

pub(super) struct KnownPosition {
    pub(super) board: Board,
    held: Option<Piece>,
    /// The current piece first.
    queue: VecDeque<Piece>,
    bag: Option<Bag>,
    streak: Streak,
    pub(super) incoming: Vec<Incoming>,
    pub(super) rival: Option<Rival>,
}

impl From<Start> for KnownPosition {
    fn from(start: Start) -> Self {
        let mut board = Board::from_rows(&start.board);
        board.clear_rows();
        Self {
            board,
            held: start.hold,
            queue: start.queue.into(),
            bag: match start.randomizer {
                Randomizer::SevenBag { bag_state } => Some(bag_state),
                Randomizer::Unknown => None,
            },
            streak: Streak {
                combo: start.combo,
                back_to_back: start.back_to_back.into(),
            },
            incoming: Vec::new(),
            rival: None,
        }
    }
}

impl KnownPosition {
    pub(super) fn add(&mut self, piece: Piece) {
        if self.queue.len() < LONGEST_QUEUE {
            self.queue.push_back(piece);
            self.bag = self.bag.map(|bag| bag.after(piece));
        }
    }

    /// The host's word stands for how the piece got there. A move with a piece that is not on
    /// offer, or into blocks, shows that the host has another position, and so leaves none.
    pub(super) fn after(mut self, placement: Placement) -> Option<Self> {
        let piece = placement.location.piece;
        let current = self.queue.front().copied();
        let other = self.held.or(self.queue.get(1).copied());
        if !self.board.fits(placement.location) || ![current, other].contains(&Some(piece)) {
            return None;
        }
        self.queue.pop_front();
        if current != Some(piece) && std::mem::replace(&mut self.held, current).is_none() {
            self.queue.pop_front();
        }
        self.streak.advance(self.board.lock(placement));
        (self.incoming, self.rival) = (Vec::new(), None);
        Some(self)
    }

    /// `None` if no piece can be placed.
    pub(super) fn request(&self) -> Option<Request> {
        let mut request = Request {
            held: self.held,
            queue: self.queue.iter().copied().skip(1).collect(),
            bag: self.bag,
            streak: self.streak,
            incoming: self.incoming.clone(),
            rival: self.rival,
            ..Request::new(self.board, self.spawn()?)
        };
        if self.queue.front() != Some(&request.falling.location.piece) {
            request.hold = crate::search::Hold::Spent;
        }
        Some(request)
    }

    /// Some hosts let the held piece in when the current one has no room, or has yet to be named.
    fn spawn(&self) -> Option<Placement> {
        let on_offer = [
            self.queue.front().copied(),
            self.held.or(self.queue.get(1).copied()),
        ];
        on_offer
            .into_iter()
            .flatten()
            .find_map(|piece| self.board.spawn(piece))
    }
}
