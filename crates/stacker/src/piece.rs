//! The seven pieces, and where one stands on the board.

use serde::{Deserialize, Serialize};

/// A tetromino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Piece {
    /// Four in a row.
    I,
    /// The square.
    O,
    /// The only piece that scores full spins.
    T,
    /// Three in a row, with a cell above the right end.
    L,
    /// Three in a row, with a cell above the left end.
    J,
    /// The step that rises to the right.
    S,
    /// The step that rises to the left.
    Z,
}

impl Piece {
    /// One bag, in the order of `piece as usize`.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::O,
        Self::T,
        Self::L,
        Self::J,
        Self::S,
        Self::Z,
    ];

    /// The piece's capital letter.
    pub const fn letter(self) -> char {
        b"IOTLJSZ"[self as usize] as char
    }

    /// The piece that a letter of either case names.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The four cells, as `(dx, dy)` from the centre.
    #[inline]
    pub const fn cells(self, orientation: Orientation) -> [(i8, i8); 4] {
        CELLS[self as usize][orientation as usize]
    }

    /// The orientations that differ in shape.
    pub(crate) fn shapes(self) -> &'static [Orientation] {
        match self {
            Self::O => &Orientation::ALL[..1],
            Self::I | Self::S | Self::Z => &Orientation::ALL[..2],
            Self::T | Self::L | Self::J => &Orientation::ALL,
        }
    }
}

const CELLS: [[[(i8, i8); 4]; 4]; 7] = {
    let north = [
        [(-1, 0), (0, 0), (1, 0), (2, 0)],
        [(0, 0), (1, 0), (0, 1), (1, 1)],
        [(-1, 0), (0, 0), (1, 0), (0, 1)],
        [(-1, 0), (0, 0), (1, 0), (1, 1)],
        [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        [(-1, 0), (0, 0), (0, 1), (1, 1)],
        [(-1, 1), (0, 1), (0, 0), (1, 0)],
    ];
    let mut table = [[[(0, 0); 4]; 4]; 7];
    let mut i = 0;
    while i < 7 * 4 * 4 {
        let (piece, orientation, cell) = (i / 16, i / 4 % 4, i % 4);
        table[piece][orientation][cell] = Orientation::ALL[orientation].apply(north[piece][cell]);
        i += 1;
    }
    table
};

/// The way a piece faces. It spawns facing north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// As spawned.
    North,
    /// One clockwise turn on.
    East,
    /// Upside down.
    South,
    /// One anticlockwise turn on.
    West,
}

impl Orientation {
    /// Clockwise from north, in the order of `orientation as usize`.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Where an offset from the centre of a north-facing piece lies in this orientation.
    pub(crate) const fn apply(self, (dx, dy): (i8, i8)) -> (i8, i8) {
        match self {
            Self::North => (dx, dy),
            Self::East => (dy, -dx),
            Self::South => (-dx, -dy),
            Self::West => (-dy, dx),
        }
    }
}

/// A piece at a place. It serialises as the Tetris Bot Protocol's `location`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// Which piece.
    #[serde(rename = "type")]
    pub piece: Piece,
    /// The way it faces.
    pub orientation: Orientation,
    /// The column of its centre.
    pub x: i8,
    /// The row of its centre.
    pub y: i8,
}

impl Location {
    /// The four cells, as `(x, y)`.
    #[inline]
    pub fn cells(self) -> [(i32, i32); 4] {
        let (x, y) = (i32::from(self.x), i32::from(self.y));
        self.piece
            .cells(self.orientation)
            .map(|(dx, dy)| (x + i32::from(dx), y + i32::from(dy)))
    }

    /// The same piece, `dx` columns to the right and `dy` rows up.
    #[inline]
    pub(crate) const fn moved(self, dx: i8, dy: i8) -> Self {
        Self {
            x: self.x.saturating_add(dx),
            y: self.y.saturating_add(dy),
            ..self
        }
    }

    /// The one spelling of these cells: I, S and Z face north or east, and O faces north.
    #[inline]
    pub const fn canonical(self) -> Self {
        use Orientation::{East, North, South, West};
        let (orientation, dx, dy) = match (self.piece, self.orientation) {
            (Piece::O, East) | (Piece::S | Piece::Z, South) => (North, 0, -1),
            (Piece::O, South) => (North, -1, -1),
            (Piece::O, West) | (Piece::I, South) => (North, -1, 0),
            (Piece::S | Piece::Z, West) => (East, -1, 0),
            (Piece::I, West) => (East, 0, 1),
            _ => return self,
        };
        Self {
            orientation,
            ..self.moved(dx, dy)
        }
    }
}

/// What the last move earns if the piece locks where it is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// The last move was not a turn between three filled corners.
    #[default]
    None,
    /// A T-spin with a front corner open, or by [some rules](crate::Spins) a piece that is stuck.
    Mini,
    /// A T-spin with both front corners filled, or by the last kick.
    Full,
}

impl Spin {
    /// In the order of `spin as usize`.
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];
}

/// A location and the spin that brought the piece there: a falling piece, or the move that locks it.
/// It serialises as the Tetris Bot Protocol's `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// Where the piece is.
    pub location: Location,
    /// What its last move earns.
    pub spin: Spin,
}

impl Placement {
    /// The same cells and spin, spelt as [`Moves`](crate::Moves) spells them.
    pub const fn canonical(self) -> Self {
        Self {
            location: self.location.canonical(),
            ..self
        }
    }
}

impl From<Location> for Placement {
    fn from(location: Location) -> Self {
        Self {
            location,
            spin: Spin::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canonical_spelling_covers_the_same_cells() {
        for piece in Piece::ALL {
            for orientation in Orientation::ALL {
                let location = Location {
                    piece,
                    orientation,
                    x: 4,
                    y: 9,
                };
                let (mut before, mut after) = (location.cells(), location.canonical().cells());
                before.sort();
                after.sort();
                assert_eq!(before, after);
                assert!(piece.shapes().contains(&location.canonical().orientation));
            }
        }
    }
}
