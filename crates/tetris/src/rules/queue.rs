//! Where pieces come from: the bag, the previews and hold.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Dice;
use stacker::{Bag, Piece};

pub(crate) const PREVIEWS: usize = 5;

/// What a player knows of the pieces to come.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queue {
    /// In the practice room more may wait behind those that are shown.
    pub previews: VecDeque<Piece>,
    pub held: Option<Piece>,
    /// Whether the falling piece came out of hold.
    pub hold_spent: bool,
    /// What the bag holds after the last preview, which anyone can count.
    pub bag: Bag,
    /// Pieces that have been shown in this round.
    pub shown: u32,
}

/// The order of the pieces that nobody has seen yet. No bot queries it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dealer(Dice);

impl Queue {
    /// The previews at the start of a round, with their dealer.
    pub(super) fn deal(seed: u64, held: Option<Piece>, fixed: &[Piece]) -> (Self, Dealer) {
        let (mut queue, mut dealer) = (Self::default(), Dealer(Dice::new(seed, 0)));
        queue.held = held;
        (0..PREVIEWS).for_each(|_| queue.show_another(&mut dealer, fixed));
        (queue, dealer)
    }

    /// The piece that hold would bring, if it can be used.
    pub(crate) fn reserve(&self) -> Option<Piece> {
        self.held
            .or(self.previews.front().copied())
            .filter(|_| !self.hold_spent)
    }

    /// The `fixed` pieces come first, and then whole bags.
    pub(super) fn show_another(&mut self, dealer: &mut Dealer, fixed: &[Piece]) {
        let piece = fixed.get(self.shown as usize).copied().unwrap_or_else(|| {
            let lot = dealer.0.below(self.bag.pieces().count() as u32);
            let piece = self.bag.pieces().nth(lot as usize).unwrap_or(Piece::T);
            self.bag = self.bag.after(piece);
            piece
        });
        self.previews.push_back(piece);
        self.shown = self.shown.saturating_add(1);
    }
}
