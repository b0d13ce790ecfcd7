//! Sorts a flood's landings by their spins.

use super::flood::{Flood, MARGIN, Positions, beside, fall, twin};
use crate::{Orientation, Piece, Spin, Spins, Steering, Turn, WIDTH, lanes::Column};

impl<C: Column> Flood<C> {
    /// Sorts the landings given in `out[0]` by [`Spin`]. One landing of a T may allow several.
    /// `start` has the rows that it may have started in. Locking there unmoved is the caller's to add.
    #[inline(always)]
    pub(crate) fn spins(
        &self,
        piece: Piece,
        start: C,
        steering: Steering,
        out: &mut [Positions<C>; 3],
    ) {
        if steering.pieces.counts_corners(piece) {
            return self.t_spins(steering, out);
        }
        let [plain, mini, full] = out;
        for &to in piece.shapes() {
            let r = to as usize;
            for (column, x) in (MARGIN..MARGIN + WIDTH).enumerate() {
                // No shift or fall leads into a place that none leads out of.
                let mut stuck = plain[r][column] & self.stuck(r, x);
                plain[r][column] = plain[r][column] & !stuck;
                if (stuck & start).any() {
                    stuck = stuck & self.turns_into_cells(piece, to, x, steering);
                }
                (mini[r][column], full[r][column]) = match steering.pieces.spin_when_stuck() {
                    Spin::Full => (C::none(), stuck),
                    _ => (stuck, C::none()),
                };
            }
        }
    }

    /// The rows of a column whose cells a turn ends in, whichever way the piece then faces.
    #[inline(always)]
    fn turns_into_cells(&self, piece: Piece, to: Orientation, x: usize, steering: Steering) -> C {
        let mut rows = self.any_turn_into(piece, to, x, steering);
        if let Some((dx, dy)) = twin(piece, to)
            && beside(x, dx) < MARGIN + WIDTH
        {
            let twin = self.any_turn_into(piece, to.turned(Turn::Half), beside(x, dx), steering);
            rows = rows | twin.lifted(-dy);
        }
        rows
    }

    /// The rows of a column from which a piece can go neither sideways nor up.
    #[inline(always)]
    fn stuck(&self, r: usize, x: usize) -> C {
        let fits = &self.fits[r];
        !(fits[x - 1] | fits[x + 1] | fits[x].down(1))
    }

    #[inline(always)]
    fn t_spins(&self, steering: Steering, out: &mut [Positions<C>; 3]) {
        for x in MARGIN..MARGIN + WIDTH {
            let (left, right) = (self.empty[x - 1], self.empty[x + 1]);
            // Clockwise from the top left, so that orientation `r` faces corners `r` and `r + 1`.
            let corners = [!left.down(1), !right.down(1), !right.up(1), !left.up(1)];
            let [a, b, c, d] = corners;
            let three = a & b & (c | d) | c & d & (a | b);
            self.spins_at(Orientation::North, x, three, a & b, steering, out);
            self.spins_at(Orientation::East, x, three, b & c, steering, out);
            self.spins_at(Orientation::South, x, three, c & d, steering, out);
            self.spins_at(Orientation::West, x, three, d & a, steering, out);
        }
    }

    #[inline(always)]
    fn spins_at(
        &self,
        to: Orientation,
        x: usize,
        three_corners: C,
        front_corners: C,
        steering: Steering,
        out: &mut [Positions<C>; 3],
    ) {
        let (r, column) = (to as usize, x - MARGIN);
        let landings = out[Spin::None as usize][r][column];
        let mut slots = landings & three_corners;
        if steering.pieces.spins == Spins::AllMini {
            slots = slots | landings & self.stuck(r, x);
        }
        let (mut mini, mut full) = (C::none(), C::none());
        if slots.any() {
            let (early, last) = self.turns_into(Piece::T, to, x, steering);
            mini = slots & (early & !front_corners | (early | last) & !three_corners);
            full = slots & three_corners & (last | early & front_corners);
            let spun_only = (mini | full) & !self.slides(r, x, early | last, steering);
            out[Spin::None as usize][r][column] = landings & !spun_only;
        }
        out[Spin::Mini as usize][r][column] = mini;
        out[Spin::Full as usize][r][column] = full;
    }

    /// The rows of a column that a shift or a fall ends in, given those that a turn ends in.
    #[inline(always)]
    fn slides(&self, r: usize, x: usize, turned: C, steering: Steering) -> C {
        let shifted = self.reached[r][x - 1] | self.reached[r][x + 1];
        // Under instant gravity no position in the air is reached, but the piece passes through them.
        let passed = match steering.moveset.instant_gravity {
            true => fall((shifted | turned) & self.fits[r][x], self.fits[r][x]),
            false => self.reached[r][x],
        };
        shifted | passed.down(1)
    }

    /// Whether a T can come to this position by a shift or a fall, and so without a spin.
    pub(crate) fn slides_into(&self, r: usize, x: usize, row: C, steering: Steering) -> bool {
        let (early, last) = self.turns_into(Piece::T, Orientation::ALL[r], x + MARGIN, steering);
        let slides = self.slides(r, x + MARGIN, early | last, steering);
        (slides & row).any()
    }
}
