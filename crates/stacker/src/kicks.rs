//! The places that a turn tries.

use serde::{Deserialize, Serialize};

use crate::{Orientation, Piece, Turn};

/// The kick of a quarter turn that makes any T-spin a full one.
pub(crate) const LAST_KICK: usize = 4;

/// A table of kicks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kicks {
    /// The guideline's.
    #[default]
    #[serde(rename = "srs")]
    Srs,
    /// TETR.IO's: an I kicks alike to the left and right, and other pieces have five 180° kicks.
    #[serde(rename = "srs+")]
    SrsPlus,
}

impl Kicks {
    /// How many places a turn tries.
    #[inline(always)]
    pub(crate) const fn tries(self, piece: Piece, turn: Turn) -> usize {
        match (turn, self, piece) {
            (Turn::Half, Self::Srs, _) | (Turn::Half, _, Piece::I | Piece::O) => 2,
            (Turn::Half, ..) => 6,
            _ => LAST_KICK + 1,
        }
    }

    /// How far a turn's `nth` try moves the centre.
    #[inline(always)]
    pub(crate) const fn kick(
        self,
        piece: Piece,
        from: Orientation,
        turn: Turn,
        nth: usize,
    ) -> (i8, i8) {
        /// Clockwise, from each orientation.
        const I: [[(i8, i8); 5]; 4] = [
            [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
            [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
            [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
            [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
        ];
        const HALF: [[(i8, i8); 6]; 4] = [
            [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
            [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
            [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
            [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
        ];
        let (dx, dy) = match (self, piece, turn) {
            (Self::SrsPlus, Piece::I, Turn::Clockwise) => I[from as usize][nth],
            (Self::SrsPlus, Piece::I, Turn::Anticlockwise) => {
                let (dx, dy) = I[(4 - from as usize) % 4][nth];
                (-dx, dy)
            }
            (Self::SrsPlus, _, Turn::Half) if !matches!(piece, Piece::I | Piece::O) => {
                HALF[from as usize][nth]
            }
            _ => return srs(piece, from, turn, nth),
        };
        let in_place = srs(piece, from, turn, 0);
        (in_place.0 + dx, in_place.1 + dy)
    }
}

/// SRS gives each orientation five offsets, and a kick is the old offset less the new. Unlike the
/// usual kick table, that also moves the centre cell of I and O, which turn about a corner.
#[inline(always)]
const fn srs(piece: Piece, from: Orientation, turn: Turn, nth: usize) -> (i8, i8) {
    const I: [[(i8, i8); 5]; 4] = [
        [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
        [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
        [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
    ];
    const O: [[(i8, i8); 5]; 4] = [[(0, 0); 5], [(0, -1); 5], [(-1, -1); 5], [(-1, 0); 5]];
    const OTHERS: [[(i8, i8); 5]; 4] = [
        [(0, 0); 5],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0); 5],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    let offsets = match piece {
        Piece::I => &I,
        Piece::O => &O,
        _ => &OTHERS,
    };
    let (offset, (dx, dy)) = match turn {
        Turn::Half => (0, from.apply((0, nth as i8))),
        _ => (nth, (0, 0)),
    };
    let old = offsets[from as usize][offset];
    let new = offsets[from.turned(turn) as usize][offset];
    (old.0 - new.0 + dx, old.1 - new.1 + dy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_offsets_give_the_guideline_kick_table() {
        let others = [
            [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
            [(1, 0), (1, -1), (0, 2), (1, 2)],
            [(1, 0), (1, 1), (0, -2), (1, -2)],
            [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ];
        let i = [
            [(-2, 0), (1, 0), (-2, -1), (1, 2)],
            [(-1, 0), (2, 0), (-1, 2), (2, -1)],
            [(2, 0), (-1, 0), (2, 1), (-1, -2)],
            [(1, 0), (-2, 0), (1, -2), (-2, 1)],
        ];
        for (piece, table) in [(Piece::T, others), (Piece::I, i)] {
            for (from, row) in Orientation::ALL.into_iter().zip(table) {
                let first = srs(piece, from, Turn::Clockwise, 0);
                for (nth, expected) in (1..).zip(row) {
                    let (dx, dy) = srs(piece, from, Turn::Clockwise, nth);
                    assert_eq!((dx - first.0, dy - first.1), expected);
                    let to = from.turned(Turn::Clockwise);
                    assert_eq!(srs(piece, to, Turn::Anticlockwise, nth), (-dx, -dy));
                }
            }
        }
    }
}
