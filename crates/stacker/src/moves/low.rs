//! Counts placements on sixteen low stacks, with the flood on the narrowest columns that there are.

use super::{
    batch::{Boards, Codes, first_lanes, lanes_of},
    flood::{Flood, Start},
};
use crate::{
    Orientation, Piece, Steering, WIDTH,
    lanes::{Column, Kernel, LANES, LowColumn, Vector, bits},
};

/// The highest stack over which any piece turns freely with its centre in the sixteenth row.
const LOW: u32 = 13;

/// Counts a piece's placements by perft's rules, on each of the boards that `codes` leave.
/// It keeps only the codes that leave too high a stack, which are not counted.
pub(crate) struct CountLow<'a> {
    pub(crate) boards: &'a Boards,
    pub(crate) codes: &'a mut Vec<u32>,
    pub(crate) piece: Piece,
}

impl Kernel for CountLow<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let (mut flood, mut landings) = (Flood::new(), [[V::Low::none(); WIDTH]; 4]);
        let (mut total, mut high) = (0, Vec::new());
        for codes in self.codes.chunks(LANES) {
            let columns = Codes::<V>::load(codes).place(self.boards);
            let (mut board, mut stack) = ([V::Low::none(); WIDTH], V::none());
            for (low, column) in board.iter_mut().zip(columns) {
                (*low, stack) = (V::Low::of(&column.store()), stack | column);
            }
            let is_high = !stack.down(LOW).is(0);
            for lane in bits((is_high.mask() & first_lanes(codes.len())).into()) {
                high.push(codes[lane]);
            }
            let active = lanes_of::<V>(first_lanes(codes.len())) & !is_high;
            let start = Start {
                orientation: Orientation::North,
                x: 0,
                // The piece comes from above all of these rows.
                row: V::Low::none(),
                above_stack: V::Low::of(&active.store()),
            };
            flood.run(&board, self.piece, start, Steering::default());
            flood.landings(self.piece, &mut landings);
            for rows in landings[..self.piece.shapes().len()].as_flattened() {
                total += u64::from(rows.total());
            }
        }
        *self.codes = high;
        total
    }
}
