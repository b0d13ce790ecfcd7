//! The seven-bag, as far as a player can know it.

use serde::{Deserialize, Serialize};

use crate::Piece;

/// The pieces that a bag has still to deal. It is never empty: a new bag follows the last piece.
/// It serialises as a list of pieces, and the default is a full bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Piece>", into = "Vec<Piece>")]
pub struct Bag(u8);

const FULL: u8 = (1 << Piece::ALL.len()) - 1;

impl Bag {
    /// Whether the piece can come next.
    pub fn contains(self, piece: Piece) -> bool {
        self.0 >> piece as u8 & 1 == 1
    }

    /// The pieces that can come next.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .filter(move |&piece| self.contains(piece))
    }

    /// The bag once it has dealt a piece. One that it did not hold is taken to open a new bag.
    #[must_use]
    pub fn after(self, piece: Piece) -> Self {
        let bag = if self.contains(piece) { self.0 } else { FULL };
        Self::or_full(bag & !(1 << piece as u8))
    }

    /// The bag as it was before it dealt a piece.
    pub(crate) fn before(self, piece: Piece) -> Self {
        Self(if self.contains(piece) { 0 } else { self.0 } | 1 << piece as u8)
    }

    fn or_full(pieces: u8) -> Self {
        Self(if pieces == 0 { FULL } else { pieces })
    }
}

impl Default for Bag {
    fn default() -> Self {
        Self(FULL)
    }
}

impl FromIterator<Piece> for Bag {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self::or_full(
            pieces
                .into_iter()
                .fold(0, |bag, piece| bag | 1 << piece as u8),
        )
    }
}

impl From<Vec<Piece>> for Bag {
    fn from(pieces: Vec<Piece>) -> Self {
        pieces.into_iter().collect()
    }
}

impl From<Bag> for Vec<Piece> {
    fn from(bag: Bag) -> Self {
        bag.pieces().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::bags;

    #[test]
    fn a_bag_is_followed_forwards_and_backwards() {
        let mut bag = Bag::default();
        for (dealt, piece) in bags(3).take(30).enumerate() {
            assert!(bag.contains(piece));
            assert_eq!(bag.pieces().count(), 7 - dealt % 7);
            assert_eq!(bag.after(piece).before(piece), bag);
            bag = bag.after(piece);
        }
    }
}
