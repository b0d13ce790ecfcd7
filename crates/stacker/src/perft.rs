//! Counts placement sequences, to check move generation and to time it.

use crate::{
    Board, Location, Moves, Moveset, Orientation, Piece,
    field::{SPAWN_X, SPAWN_Y},
    lanes::{Kernel, LANES, Lanes, Vector, dispatch},
    moves::{
        batch::{Boards, Codes, Generate, Placing, TALLEST, first_lanes},
        low::CountLow,
    },
};

/// The number of ways to place a queue's pieces in order, without hold or 180° turns.
///
/// Pieces start with their centre at (4, 19), lines clear, and the same cells count once.
pub fn perft(board: &Board, queue: &[Piece]) -> u64 {
    let Some((&piece, rest)) = queue.split_first() else {
        return 1;
    };
    // A piece adds four rows at most. Only a stack that could outgrow 32 rows goes one by one.
    if board.height() as usize + 4 * rest.len() <= TALLEST as usize {
        let boards = board.columns().map(|column| Lanes([column as u32; LANES]));
        return count_batch(&boards, 1, queue, &mut vec![Vec::new(); queue.len()]);
    }
    let start = Location {
        piece,
        orientation: Orientation::North,
        x: SPAWN_X,
        y: SPAWN_Y - 1,
    };
    let count = |location: Location| {
        let mut board = *board;
        board.lock(location.into());
        perft(&board, rest)
    };
    Moves::new(board, start.into(), Moveset::default())
        .locations()
        .map(count)
        .sum()
}

/// The count for the first `used` boards, with a spare list for each piece.
fn count_batch(boards: &Boards, used: usize, queue: &[Piece], lists: &mut [Vec<u32>]) -> u64 {
    let (list, lists) = lists.split_first_mut().expect("each piece has a list");
    list.clear();
    dispatch(Generate {
        boards,
        active: first_lanes(used),
        piece: queue[0],
        placing: Placing::Perft,
        list,
    });
    let counted = match queue[1..] {
        [] => return list.len() as u64,
        [piece] => dispatch(CountLow {
            boards,
            codes: list,
            piece,
        }),
        _ => 0,
    };
    let count = |codes: &[u32]| {
        count_batch(
            &dispatch(Place { boards, codes }),
            codes.len(),
            &queue[1..],
            lists,
        )
    };
    counted + list.chunks(LANES).map(count).sum::<u64>()
}

/// Makes the boards that up to sixteen placements leave.
struct Place<'a> {
    boards: &'a Boards,
    codes: &'a [u32],
}

impl Kernel for Place<'_> {
    type Output = Boards;

    #[inline(always)]
    fn run<V: Vector>(self) -> Boards {
        let columns = Codes::<V>::load(self.codes).place(self.boards);
        let mut boards = Boards::default();
        for (lanes, column) in boards.iter_mut().zip(columns) {
            *lanes = column.store();
        }
        boards
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lanes::on_every_instruction_set, parse_queue, testing::board};

    fn count(board: &Board, queue: &str) -> u64 {
        perft(board, &parse_queue(queue).unwrap())
    }

    #[test]
    fn an_empty_board_gives_the_published_counts() {
        let table: [(&str, &[u64]); 4] = [
            ("IOLJSZT", &[17, 153, 5_266, 188_374, 3_497_187, 67_002_200]),
            ("TIOLJ", &[34, 600, 5_578, 201_082, 7_451_934]),
            ("IIIIII", &[17, 289, 5_069, 92_025, 1_725_571, 33_325_345]),
            ("TTTT", &[34, 1_182, 42_348, 1_559_914]),
        ];
        for (queue, counts) in table {
            for (depth, &expected) in (1..).zip(counts) {
                assert_eq!(
                    count(&Board::default(), &queue[..depth]),
                    expected,
                    "{queue} to {depth}"
                );
            }
        }
    }

    #[test]
    fn a_board_with_caves_gives_the_published_counts() {
        let caves = board(
            "###....###
             ##......##
             #...##...#
             #.######.#
             #.######.#
             #..####..#",
        );
        let queues = ["I", "O", "T", "L", "J", "S", "Z", "LJT"];
        for counts in on_every_instruction_set(|| queues.map(|queue| count(&caves, queue))) {
            assert_eq!(counts, [19, 9, 40, 37, 37, 20, 20, 54_757]);
        }
    }
}
