//! What one key press does to a falling piece: shifts, drops and the Super Rotation System.

use serde::{Deserialize, Serialize};

use crate::{Board, Location, Orientation, Piece, Placement, Spin};

/// A way to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// A quarter turn to the right.
    Clockwise = 1,
    /// 180°. It tries its own place, then one cell the way that the piece faced.
    Half = 2,
    /// A quarter turn to the left.
    Anticlockwise = 3,
}

/// One move of a falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// A turn, with its kicks.
    Turn(Turn),
    /// One row down.
    Down,
    /// Down until it rests, without locking: a held soft drop.
    Drop,
}

/// The kick that makes any T-spin a full one.
pub(crate) const LAST_KICK: usize = 4;

impl Orientation {
    /// The orientation after a turn.
    #[inline]
    pub(crate) const fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }
}

impl Turn {
    /// The turn that undoes this one.
    pub(crate) const fn reverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Half => Self::Half,
            Self::Anticlockwise => Self::Clockwise,
        }
    }

    /// How many places the turn tries.
    pub(crate) const fn kicks(self) -> usize {
        if matches!(self, Self::Half) {
            2
        } else {
            LAST_KICK + 1
        }
    }
}

/// How far a turn's `nth` try moves the centre.
///
/// SRS gives each orientation five offsets, and a kick is the old offset less the new. Unlike the
/// usual kick table, that also moves the centre cell of I and O, which turn about a corner.
#[inline(always)]
pub(crate) const fn kick(piece: Piece, from: Orientation, turn: Turn, nth: usize) -> (i8, i8) {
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

impl Placement {
    /// The piece after a step, or `None` if the board stops it. Any step but a turn ends a spin.
    pub fn step(self, step: Step, board: &Board) -> Option<Self> {
        let shifted = |dx, dy| {
            let location = self.location.moved(dx, dy);
            board.fits(location).then(|| location.into())
        };
        match step {
            Step::Left => shifted(-1, 0),
            Step::Right => shifted(1, 0),
            Step::Down => shifted(0, -1),
            Step::Drop => shifted(0, -1).map(|piece: Self| piece.dropped(board)),
            Step::Turn(turn) => self.turned(turn, board),
        }
    }

    /// Where a hard drop lands: the ghost. A drop of no rows keeps the spin.
    pub fn dropped(mut self, board: &Board) -> Self {
        while board.fits(self.location.moved(0, -1)) {
            self = self.location.moved(0, -1).into();
        }
        self
    }

    /// Whether the piece rests on something.
    pub fn grounded(self, board: &Board) -> bool {
        !board.fits(self.location.moved(0, -1))
    }

    fn turned(self, turn: Turn, board: &Board) -> Option<Self> {
        let Location {
            piece, orientation, ..
        } = self.location;
        let turned = Location {
            orientation: orientation.turned(turn),
            ..self.location
        };
        (0..turn.kicks()).find_map(|nth| {
            let (dx, dy) = kick(piece, orientation, turn, nth);
            let location = turned.moved(dx, dy);
            board.fits(location).then(|| Self {
                location,
                spin: spin(board, location, nth),
            })
        })
    }
}

fn spin(board: &Board, location: Location, kick: usize) -> Spin {
    if location.piece != Piece::T {
        return Spin::None;
    }
    let corner = |offset| {
        let (dx, dy) = location.orientation.apply(offset);
        u8::from(board.filled((location.x + dx).into(), (location.y + dy).into()))
    };
    let front = corner((-1, 1)) + corner((1, 1));
    let back = corner((-1, -1)) + corner((1, -1));
    match front + back {
        ..3 => Spin::None,
        _ if front == 2 || kick == LAST_KICK => Spin::Full,
        _ => Spin::Mini,
    }
}

#[cfg(test)]
mod tests {
    use Orientation::{East, North, South, West};

    use super::*;
    use crate::testing::{at, board};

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
                let first = kick(piece, from, Turn::Clockwise, 0);
                for (nth, expected) in (1..).zip(row) {
                    let (dx, dy) = kick(piece, from, Turn::Clockwise, nth);
                    assert_eq!((dx - first.0, dy - first.1), expected);
                    let to = from.turned(Turn::Clockwise);
                    assert_eq!(kick(piece, to, Turn::Anticlockwise, nth), (-dx, -dy));
                }
            }
        }
    }

    #[test]
    fn a_half_turn_on_the_floor_kicks_the_way_the_piece_faced() {
        let turned = at(Piece::T, North, 4, 0).step(Step::Turn(Turn::Half), &Board::default());
        assert_eq!(turned, Some(at(Piece::T, South, 4, 1)));
    }

    #[test]
    fn a_spin_outlasts_a_drop_of_no_rows_but_not_of_one() {
        let spun = |text, y| {
            let field = board(text);
            let piece = at(Piece::T, East, 2, y)
                .step(Step::Turn(Turn::Clockwise), &field)
                .unwrap();
            (piece.spin, piece.dropped(&field).spin)
        };
        assert_eq!(
            spun("##........\n#...######\n##.#######", 1),
            (Spin::Full, Spin::Full)
        );

        let field = board(".#.#......\n..........\n.#........\n..........\n..........");
        let piece = at(Piece::T, North, 2, 3)
            .step(Step::Turn(Turn::Clockwise), &field)
            .unwrap();
        assert_eq!(
            (piece.spin, piece.dropped(&field).spin),
            (Spin::Mini, Spin::None)
        );
    }

    #[test]
    fn the_last_kick_makes_a_full_spin_with_a_front_corner_open() {
        let field = board(
            "....##....
             .....#....
             ####.#####
             ###..#####
             ###..#####",
        );
        let piece = at(Piece::T, North, 3, 3).step(Step::Turn(Turn::Anticlockwise), &field);
        assert_eq!(
            piece,
            Some(Placement {
                spin: Spin::Full,
                ..at(Piece::T, West, 4, 1)
            })
        );
    }
}
