//! What games differ in when they move a piece: kicks, spins, and the top of the field.

use serde::{Deserialize, Serialize};

use crate::field::{HEIGHT, SPAWN_X, SPAWN_Y};
use crate::kicks::LAST_KICK;
use crate::{Board, Kicks, Location, Orientation, Piece, Placement, Spin, Step, Turn};

/// Which turns score as spins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Spins {
    /// A T's, between three filled corners.
    #[default]
    #[serde(rename = "t")]
    T,
    /// Those, and as a mini any other after which the piece cannot move.
    #[serde(rename = "all-mini+")]
    AllMini,
    /// Any after which the piece cannot move, in full. Corners do not count.
    #[serde(rename = "stuck")]
    Stuck,
}

/// How pieces enter, turn and top out. The default is the guideline's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PieceRules {
    /// The places that a turn tries.
    pub kicks: Kicks,
    /// Which turns score as spins.
    pub spins: Spins,
    /// Pieces spawn a row higher, in rows 22 and 23.
    pub high_spawn: bool,
    /// After a clear, a piece that is blocked spawns in the first place above that is free.
    pub clutch: bool,
    /// A piece that locks wholly above the visible rows ends the game.
    pub lock_out: bool,
}

impl Default for PieceRules {
    #[inline]
    fn default() -> Self {
        Self {
            kicks: Kicks::Srs,
            spins: Spins::T,
            high_spawn: false,
            clutch: false,
            lock_out: true,
        }
    }
}

impl PieceRules {
    /// The row of a new piece's centre, before its first drop.
    #[inline]
    pub(crate) fn spawn_row(self) -> i8 {
        SPAWN_Y + i8::from(self.high_spawn)
    }

    /// Where a new piece enters. `None` ends the game.
    pub fn entry(self, board: &Board, piece: Piece, after_clear: bool) -> Option<Location> {
        let highest = match self.clutch && after_clear {
            true => HEIGHT as i8 - 1,
            false => self.spawn_row(),
        };
        let at = |y| Location {
            piece,
            orientation: Orientation::North,
            x: SPAWN_X,
            y,
        };
        (self.spawn_row()..=highest)
            .map(at)
            .find(|&at| board.fits(at))
    }

    /// A new piece: at its [entry](Self::entry), and then one row lower if it can.
    pub fn spawn(self, board: &Board, piece: Piece, after_clear: bool) -> Option<Placement> {
        let high = Placement::from(self.entry(board, piece, after_clear)?);
        self.step(high, Step::Down, board).or(Some(high))
    }

    /// The piece after a step, or `None` if the board stops it. Any step but a turn ends a spin.
    pub fn step(self, piece: Placement, step: Step, board: &Board) -> Option<Placement> {
        let shifted = |dx, dy| {
            let location = piece.location.moved(dx, dy);
            board.fits(location).then(|| location.into())
        };
        match step {
            Step::Left => shifted(-1, 0),
            Step::Right => shifted(1, 0),
            Step::Down => shifted(0, -1),
            Step::Drop => shifted(0, -1).map(|piece: Placement| piece.dropped(board)),
            Step::Turn(turn) => self.turn(piece.location, turn, board).map(|it| it.0),
        }
    }

    /// The piece after a turn, and whether that took a kick.
    pub fn turn(self, from: Location, turn: Turn, board: &Board) -> Option<(Placement, bool)> {
        let turned = Location {
            orientation: from.orientation.turned(turn),
            ..from
        };
        (0..self.kicks.tries(from.piece, turn)).find_map(|nth| {
            let (dx, dy) = self.kicks.kick(from.piece, from.orientation, turn, nth);
            let location = turned.moved(dx, dy);
            board.fits(location).then(|| {
                let spin = self.spin(board, location, turn != Turn::Half && nth == LAST_KICK);
                (Placement { location, spin }, nth > 0)
            })
        })
    }

    /// Whether any turn of a piece can score. An O's never moves it.
    #[inline(always)]
    pub(crate) fn can_spin(self, piece: Piece) -> bool {
        piece == Piece::T || self.spins != Spins::T && piece != Piece::O
    }

    /// Whether the corners around a piece can make its turn a spin.
    #[inline(always)]
    pub(crate) fn counts_corners(self, piece: Piece) -> bool {
        piece == Piece::T && self.spins != Spins::Stuck
    }

    /// What a turn scores that leaves a piece unable to move, corners aside.
    #[inline(always)]
    pub(crate) fn spin_when_stuck(self) -> Spin {
        match self.spins {
            Spins::T => Spin::None,
            Spins::AllMini => Spin::Mini,
            Spins::Stuck => Spin::Full,
        }
    }

    fn spin(self, board: &Board, location: Location, by_last_kick: bool) -> Spin {
        if !self.can_spin(location.piece) {
            return Spin::None;
        }
        let corner = |offset| {
            let (dx, dy) = location.orientation.apply(offset);
            u8::from(board.filled((location.x + dx).into(), (location.y + dy).into()))
        };
        let front = corner((-1, 1)) + corner((1, 1));
        let has_corners =
            self.counts_corners(location.piece) && front + corner((-1, -1)) + corner((1, -1)) >= 3;
        let is_stuck = || {
            let mut ways = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
            ways.all(|(dx, dy)| !board.fits(location.moved(dx, dy)))
        };
        if has_corners && (front == 2 || by_last_kick) {
            Spin::Full
        } else if has_corners {
            Spin::Mini
        } else if is_stuck() {
            self.spin_when_stuck()
        } else {
            Spin::None
        }
    }
}

#[cfg(test)]
mod tests {
    use Orientation::{East, North, West};

    use super::*;
    use crate::testing::{at, board, league};

    #[test]
    fn a_stuck_piece_scores_a_spin_only_where_all_pieces_spin() {
        let field = board("####..####\n###..#####");
        let spin = |rules: PieceRules| {
            let turn = Step::Turn(Turn::Clockwise);
            let piece = rules.step(at(Piece::S, East, 3, 2), turn, &field).unwrap();
            (field.lines_with(piece.location), piece.spin)
        };
        let stuck = PieceRules {
            spins: Spins::Stuck,
            ..PieceRules::default()
        };
        assert_eq!(
            [PieceRules::default(), league(), stuck].map(spin),
            [(2, Spin::None), (2, Spin::Mini), (2, Spin::Full)]
        );
    }

    #[test]
    fn an_i_kicks_alike_on_both_sides_only_in_srs_plus() {
        let columns = |rules: PieceRules| {
            [Turn::Clockwise, Turn::Anticlockwise].map(|turn| {
                let field = board("....##....\n..........\n....##....\n....##....");
                let (piece, _) = rules
                    .turn(at(Piece::I, North, 4, 2).location, turn, &field)
                    .unwrap();
                piece.location.x
            })
        };
        assert_eq!(
            [PieceRules::default(), league()].map(columns),
            [[3, 3], [6, 3]]
        );
    }

    #[test]
    fn a_half_turn_in_srs_plus_climbs_out_of_a_slot() {
        let field = board("###..#####\n###..#####\n###..#####\n###.######");
        let turned = |rules: PieceRules, from: Placement| {
            rules
                .turn(from.location, Turn::Half, &field)
                .map(|it| it.0.location)
        };
        let from = at(Piece::T, East, 3, 1);
        assert_eq!(turned(PieceRules::default(), from), None);
        assert_eq!(
            turned(league(), from),
            Some(at(Piece::T, West, 4, 3).location)
        );
    }

    #[test]
    fn a_clutch_lifts_a_blocked_piece_only_after_a_clear() {
        let row_over = |lines, after_clear| {
            let mut field = Board::default();
            assert!(field.raise(lines, 0));
            league()
                .spawn(&field, Piece::T, after_clear)
                .map(|it| it.location.y)
        };
        assert_eq!(
            [0, 21, 22].map(|lines| row_over(lines, false)),
            [Some(20), Some(21), None]
        );
        assert_eq!(
            [25, 39].map(|lines| row_over(lines, true)),
            [Some(25), None]
        );
    }
}
