//! What a search is told of rules that go beyond a request's.

use serde::{Deserialize, Serialize};

use super::Request;
use crate::{Bonuses, PieceRules, Steering, VISIBLE_HEIGHT};

/// Rules beyond the guideline's, and the facts that only they ask for. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Variant {
    /// Kicks, spins and the top of the field.
    pub pieces: PieceRules,
    /// Additions to the attack table.
    pub bonuses: Bonuses,
    /// The share by which attacks have grown.
    pub growth: f64,
    /// Rows at the bottom of the board that are garbage.
    pub garbage_rows: u32,
    /// Pieces placed in this round.
    pub placed: u32,
    /// Lines sent in this round, and not spent on cancelling.
    pub sent: u32,
    /// No garbage will come, so a long search may fill the field for the sake of a long combo.
    pub alone: bool,
}

impl Variant {
    /// How the falling piece of a request, or its held one, can be steered.
    pub fn steering(&self, request: &Request) -> Steering {
        Steering::new(request.rules.moveset, self.pieces, request.streak.combo > 0)
    }

    /// The highest row for a piece's lowest cell. With no lock-out, that is as high as a search keeps.
    pub(super) fn highest_lock(&self) -> i32 {
        match self.pieces.lock_out {
            true => VISIBLE_HEIGHT as i32 - 1,
            false => crate::moves::batch::TALLEST as i32 - 4,
        }
    }
}
