//! The placements of one piece on one board.

use super::flood::{Flood, Positions, Start};
use super::{Moveset, Steering};
use crate::{Board, Location, Orientation, Piece, Placement, Spin, WIDTH, lanes::bits};

/// The set of placements that a piece can lock in, each spelt [canonically](Placement::canonical).
/// The same cells appear once for each spin that they can be reached with.
#[derive(Clone, Debug)]
pub struct Moves {
    piece: Piece,
    by_spin: [Positions<u64>; 3],
    /// How many of those can hold any.
    spins: usize,
}

impl Steering {
    /// The placements of a piece from where it is now; none if it does not fit there.
    pub fn moves(self, board: &Board, from: Placement) -> Moves {
        let piece = from.location.piece;
        let mut moves = Moves::none(piece);
        if !board.fits(from.location) {
            return moves;
        }
        let from = self.moveset.settle(from, board);
        let at = if piece == Piece::O {
            from.location.canonical()
        } else {
            from.location
        };
        // Turning in place, a piece sweeps two rows above and below its centre at most.
        let has_room = (board.height() + 2..crate::HEIGHT as u32 - 2).contains(&(at.y as u32));
        let start = Start {
            orientation: at.orientation,
            x: at.x as usize,
            row: 1 << at.y,
            above_stack: if has_room { u64::MAX } else { 0 },
        };
        let mut flood = Flood::new();
        flood.run(board.columns(), piece, start, self);
        flood.landings(piece, &mut moves.by_spin[0]);
        if self.pieces.can_spin(piece) {
            let cells = at.canonical();
            moves.spins = Spin::ALL.len();
            flood.spins(piece, 1 << cells.y, self, &mut moves.by_spin);
            if from.grounded(board) {
                // Without another step, the piece keeps the spin that it has.
                let (r, x) = (cells.orientation as usize, cells.x as usize);
                moves.by_spin[from.spin as usize][r][x] |= 1 << cells.y;
                let is_spun_t = self.pieces.counts_corners(piece) && from.spin != Spin::None;
                if is_spun_t && !flood.slides_into(r, x, start.row, self) {
                    moves.by_spin[0][r][x] &= !start.row;
                }
            }
        }
        moves
    }

    /// The placements of a new piece; none if it cannot spawn.
    pub fn moves_from_spawn(self, board: &Board, piece: Piece) -> Moves {
        (self.spawn(board, piece)).map_or(Moves::none(piece), |from| self.moves(board, from))
    }
}

impl Moves {
    /// The placements of a piece from where it is now; none if it does not fit there.
    pub fn new(board: &Board, from: Placement, moveset: Moveset) -> Self {
        Steering::from(moveset).moves(board, from)
    }

    /// The placements of a new piece; none if it cannot spawn.
    pub fn from_spawn(board: &Board, piece: Piece, moveset: Moveset) -> Self {
        Steering::from(moveset).moves_from_spawn(board, piece)
    }

    fn none(piece: Piece) -> Self {
        Self {
            piece,
            by_spin: [[[0; WIDTH]; 4]; 3],
            spins: 1,
        }
    }

    /// How many placements there are.
    pub fn len(&self) -> usize {
        self.words()
            .iter()
            .map(|rows| rows.count_ones() as usize)
            .sum()
    }

    /// Whether the piece cannot be placed at all.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a placement, in any spelling and from any source, is one of these.
    pub fn contains(&self, placement: Placement) -> bool {
        let Location {
            piece,
            orientation,
            x,
            y,
        } = placement.location.canonical();
        let columns = &self.by_spin[placement.spin as usize][orientation as usize];
        let rows = columns
            .get(x as usize)
            .map_or(0, |rows| rows.unbounded_shr(y as u32));
        piece == self.piece && rows & 1 == 1
    }

    /// The placements, by spin, orientation, column and row.
    pub fn iter(&self) -> impl Iterator<Item = Placement> {
        self.words().iter().enumerate().flat_map(move |(i, &rows)| {
            bits(rows).map(move |y| Placement {
                location: Location {
                    piece: self.piece,
                    orientation: Orientation::ALL[i / WIDTH % 4],
                    x: (i % WIDTH) as i8,
                    y: y as i8,
                },
                spin: Spin::ALL[i / WIDTH / 4],
            })
        })
    }

    /// The placements' cells, each once whatever its spins.
    pub(crate) fn locations(&self) -> impl Iterator<Item = Location> {
        let first_with_its_cells = |placement: &Placement| {
            let lesser = &Spin::ALL[..placement.spin as usize];
            !lesser
                .iter()
                .any(|&spin| self.contains(Placement { spin, ..*placement }))
        };
        self.iter()
            .filter(first_with_its_cells)
            .map(|placement| placement.location)
    }

    fn words(&self) -> &[u64] {
        self.by_spin[..self.spins].as_flattened().as_flattened()
    }
}
