//! How a piece can be steered.

use serde::{Deserialize, Serialize};

use crate::{Board, Piece, PieceRules, Placement, Step};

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

/// A [`Moveset`] under any [`PieceRules`]: all that decides where a piece can go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steering {
    /// The turns and the gravity.
    pub moveset: Moveset,
    /// The kicks, spins and spawn.
    pub pieces: PieceRules,
    /// The last piece cleared a line, which a clutch asks for.
    pub after_clear: bool,
}

impl Steering {
    /// From its parts.
    pub fn new(moveset: Moveset, pieces: PieceRules, after_clear: bool) -> Self {
        Self {
            moveset,
            pieces,
            after_clear,
        }
    }

    /// A new piece, if it has room.
    pub fn spawn(self, board: &Board, piece: Piece) -> Option<Placement> {
        self.pieces.spawn(board, piece, self.after_clear)
    }

    /// The piece after a step and the gravity that follows it.
    pub(crate) fn step(self, piece: Placement, step: Step, board: &Board) -> Option<Placement> {
        Some(
            self.moveset
                .settle(self.pieces.step(piece, step, board)?, board),
        )
    }
}

impl From<Moveset> for Steering {
    #[inline]
    fn from(moveset: Moveset) -> Self {
        Self::new(moveset, PieceRules::default(), false)
    }
}
