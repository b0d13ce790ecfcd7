//! Where the turns from a flood's positions end. As there, everything is inlined.

use super::flood::{Flood, beside};
use crate::{Kicks, Orientation, Piece, Steering, Turn, kicks::LAST_KICK, lanes::Column};

impl<C: Column> Flood<C> {
    /// The rows of a column that a turn from a reached position ends in, if the piece fits there:
    /// by any other kick, and by the last of a quarter turn.
    #[inline(always)]
    pub(super) fn turns_into(
        &self,
        piece: Piece,
        to: Orientation,
        x: usize,
        steering: Steering,
    ) -> (C, C) {
        // Naming the table makes each kick a constant.
        let is_plus = steering.pieces.kicks == Kicks::SrsPlus;
        let (mut early, last) = match is_plus && piece == Piece::I {
            true => self.quarter_turns_into(Kicks::SrsPlus, piece, to, x),
            false => self.quarter_turns_into(Kicks::Srs, piece, to, x),
        };
        if steering.moveset.half_turn {
            early = early | self.kicks_into(Kicks::Srs, piece, Turn::Half, to, x, 0);
            if is_plus && piece != Piece::I {
                early = early
                    | self.kicks_into(Kicks::SrsPlus, piece, Turn::Half, to, x, 2)
                    | self.kicks_into(Kicks::SrsPlus, piece, Turn::Half, to, x, 4);
            }
        }
        (early, last)
    }

    /// The same by any kick, for a piece that is no constant. It is seldom asked, and so not unrolled.
    #[inline(never)]
    pub(super) fn any_turn_into(
        &self,
        piece: Piece,
        to: Orientation,
        x: usize,
        steering: Steering,
    ) -> C {
        let (kicks, mut rows) = (steering.pieces.kicks, C::none());
        let turns = [Turn::Clockwise, Turn::Anticlockwise, Turn::Half];
        for &turn in &turns[..2 + usize::from(steering.moveset.half_turn)] {
            for nth in 0..kicks.tries(piece, turn) {
                rows = rows | self.kick_into(kicks, piece, turn, to, x, nth);
            }
        }
        rows
    }

    #[inline(always)]
    fn quarter_turns_into(&self, kicks: Kicks, piece: Piece, to: Orientation, x: usize) -> (C, C) {
        let (right, left) = (Turn::Clockwise, Turn::Anticlockwise);
        (
            self.kicks_into(kicks, piece, right, to, x, 0)
                | self.kicks_into(kicks, piece, right, to, x, 2)
                | self.kicks_into(kicks, piece, left, to, x, 0)
                | self.kicks_into(kicks, piece, left, to, x, 2),
            self.kick_into(kicks, piece, right, to, x, LAST_KICK)
                | self.kick_into(kicks, piece, left, to, x, LAST_KICK),
        )
    }

    /// By the `nth` kick or the next.
    #[inline(always)]
    fn kicks_into(
        &self,
        kicks: Kicks,
        piece: Piece,
        turn: Turn,
        to: Orientation,
        x: usize,
        nth: usize,
    ) -> C {
        self.kick_into(kicks, piece, turn, to, x, nth)
            | self.kick_into(kicks, piece, turn, to, x, nth + 1)
    }

    /// A kick is taken from a reached position only where every earlier kick is blocked.
    #[inline(always)]
    fn kick_into(
        &self,
        kicks: Kicks,
        piece: Piece,
        turn: Turn,
        to: Orientation,
        x: usize,
        nth: usize,
    ) -> C {
        let from = to.turned(turn.reverse());
        let (dx, dy) = kicks.kick(piece, from, turn, nth);
        let mut rows = self.reached[from as usize][beside(x, -dx)].lifted(dy);
        for earlier in 0..nth {
            let (ex, ey) = kicks.kick(piece, from, turn, earlier);
            rows = rows & !self.fits[to as usize][beside(x, ex - dx)].lifted(dy - ey);
        }
        rows
    }
}
