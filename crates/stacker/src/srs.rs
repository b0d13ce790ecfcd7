//! What one key press does to a falling piece: shifts, drops and the Super Rotation System.

use serde::{Deserialize, Serialize};

use crate::{Board, Orientation, PieceRules, Placement};

/// A way to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// A quarter turn to the right.
    Clockwise = 1,
    /// 180°. By default it tries its own place, then one cell the way that the piece faced.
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
}

impl Placement {
    /// The piece after a step, or `None` if the board stops it. Any step but a turn ends a spin.
    pub fn step(self, step: Step, board: &Board) -> Option<Self> {
        PieceRules::default().step(self, step, board)
    }

    /// Where a hard drop lands: the ghost. A drop of no rows keeps the spin.
    pub fn dropped(self, board: &Board) -> Self {
        if self.grounded(board) {
            return self;
        }
        // Each cell is over the field and above its floor, since the piece fits one row lower.
        let gaps = self.location.cells().map(|(x, y)| {
            let below = board.columns()[x as usize] << (u64::BITS - y as u32);
            below.leading_zeros().min(y as u32)
        });
        let rows = gaps.into_iter().fold(u32::MAX, u32::min);
        self.location.moved(0, -(rows as i8)).into()
    }

    /// Whether the piece rests on something.
    pub fn grounded(self, board: &Board) -> bool {
        !board.fits(self.location.moved(0, -1))
    }
}

#[cfg(test)]
mod tests {
    use Orientation::{East, North, South, West};

    use super::*;
    use crate::{
        Piece, Spin,
        testing::{at, board},
    };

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
