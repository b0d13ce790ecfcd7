//! Counts placement sequences, to check move generation and to time it.

use crate::{
    Board, Location, Moves, Moveset, Orientation, Piece,
    board::{SPAWN_X, SPAWN_Y},
};

/// The number of ways to place a queue's pieces in order, without hold or 180° turns.
///
/// Pieces start with their centre at (4, 19), lines clear, and the same cells count once.
pub fn perft(board: &Board, queue: &[Piece]) -> u64 {
    let Some((&piece, rest)) = queue.split_first() else {
        return 1;
    };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{parse_queue, testing::board};

    fn count(board: &Board, queue: &str) -> u64 {
        perft(board, &parse_queue(queue).unwrap())
    }

    #[test]
    fn an_empty_board_gives_the_published_counts() {
        let table: [(&str, &[u64]); 4] = [
            ("IOLJSZT", &[17, 153, 5_266, 188_374, 3_497_187]),
            ("TIOLJ", &[34, 600, 5_578, 201_082, 7_451_934]),
            ("IIIIII", &[17, 289, 5_069, 92_025, 1_725_571]),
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
        let counts = ["I", "O", "T", "L", "J", "S", "Z", "LJT"].map(|queue| count(&caves, queue));
        assert_eq!(counts, [19, 9, 40, 37, 37, 20, 20, 54_757]);
    }
}
