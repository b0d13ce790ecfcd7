//! What the network is told besides the position: the pieces to come, and the opposition.

use crate::{Bag, Piece};

const KINDS: usize = Piece::ALL.len();
/// Pieces to come that the network is told of.
pub const FORESIGHT: usize = 5;
/// Facts in an outlook: each piece to come, the bag's pieces and their count, and the threat.
pub const OUTLOOK: usize = (FORESIGHT + 2) * KINDS + 3;

/// Where garbage may come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    /// Nowhere.
    None,
    /// An opponent whose attacks are seen before they rise.
    Seen,
    /// An opponent whose attacks rise unannounced.
    Unseen,
}

/// A bit for each fact that holds. `bag` has yet to deal the pieces that are `coming`.
pub fn outlook(coming: impl IntoIterator<Item = Piece>, bag: Bag, threat: Threat) -> u64 {
    let coming = (0..FORESIGHT).zip(coming);
    let in_bag = bag.pieces().map(|piece| (FORESIGHT, piece));
    let pieces = coming
        .chain(in_bag)
        .map(|(row, piece)| row * KINDS + piece as usize);
    let count = (FORESIGHT + 1) * KINDS + bag.pieces().count() - 1;
    pieces
        .chain([count, (FORESIGHT + 2) * KINDS + threat as usize])
        .fold(0, |facts, fact| facts | 1 << fact)
}
