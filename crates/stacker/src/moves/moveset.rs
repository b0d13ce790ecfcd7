//! How a piece can be steered.

use serde::{Deserialize, Serialize};

use crate::{Board, Placement};

/// How a piece can be steered. The default is SRS alone, with time to move in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Moveset {
    /// The 180° turn is allowed.
    pub half_turn: bool,
    /// The piece falls to rest before the first step and after each one.
    pub instant_gravity: bool,
}

impl Moveset {
    /// The piece once gravity has acted on it.
    pub(crate) fn settle(self, piece: Placement, board: &Board) -> Placement {
        if self.instant_gravity {
            piece.dropped(board)
        } else {
            piece
        }
    }
}
