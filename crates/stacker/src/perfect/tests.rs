use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{
    Board, Moves, Moveset, Piece, Steering, parse_queue,
    testing::{board, pieces, seeded},
};

fn solver(field: Board, rows: u32) -> Solver {
    Solver::new(field, rows, Steering::default(), 1_000_000)
}

#[test]
fn three_openings_clear_as_often_as_solution_finder_says() {
    for (text, pattern, cleared) in [
        ("#####....#\n######...#\n#######..#\n######...#", "*p4", 514),
        (
            "#####.....\n######....\n#######...\n######....",
            "I,*p4",
            711,
        ),
        (&"######....\n".repeat(4), "T,*p4", 744),
    ] {
        let (mut solver, pattern) = (solver(board(text), 4), pattern.parse::<Pattern>().unwrap());
        let clears = |queue: &Vec<_>| solver.clears(queue).unwrap();
        let found = pattern.queues().filter(clears).count();
        assert_eq!((found, pattern.count()), (cleared, 840));
    }
}

#[test]
fn a_clear_takes_the_fewest_rows_that_it_can() {
    let queue = parse_queue("OOOOOOOOOO").unwrap();
    let solution = solver(Board::default(), 4).solve(&queue).unwrap();
    assert_eq!(solution.map(|it| it.len()), Some(5));
}

#[test]
fn a_small_allowance_is_used_again_for_each_queue_until_one_needs_more() {
    let (field, pattern) = (board(&"######....\n".repeat(4)), "T,*p4");
    let cleared = |most_positions| {
        let mut solver = Solver::new(field, 4, Steering::default(), most_positions);
        let pattern: Pattern = pattern.parse().unwrap();
        let each = pattern.queues().map(|it| solver.clears(&it).map(u32::from));
        each.sum::<Result<u32, _>>()
    };
    assert_eq!([2000, 10].map(cleared), [Ok(744), Err(TooHard)]);
}

/// Tries every placement of both pieces on offer, and rules nothing out.
fn plain_search(field: Board, rows: u32, queue: &[Piece]) -> bool {
    (0..queue.len().min(2)).any(|index| {
        let mut rest = queue.to_vec();
        let moves = Moves::from_spawn(&field, rest.remove(index), Moveset::default());
        moves.iter().any(|placement| {
            let mut after = field;
            let lock = after.lock(placement);
            let rows = rows - lock.lines();
            after.height() <= rows && (lock.perfect || plain_search(after, rows, &rest))
        })
    })
}

/// Four rows with a pit of twelve cells, which has overhangs now and then.
fn pits() -> impl Strategy<Value = Board> {
    let rows = (
        prop::array::uniform4(0..3_usize),
        Just([2, 3, 3, 4]).prop_shuffle(),
    );
    (0..5_usize, rows).prop_map(|(left, (shifts, widths))| {
        let row = |y: usize| {
            let open = left + shifts[y] / 2..left + shifts[y] / 2 + widths[y];
            let cells = (0..10).map(|x| if open.contains(&x) { '.' } else { '#' });
            cells.chain(['\n']).collect::<String>()
        };
        board(&(0..4).map(row).collect::<String>())
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_solver_agrees_with_a_plain_search_and_its_solutions_can_be_played(
        mut field in pits(), mut queue in prop::collection::vec(pieces(), 3..6),
    ) {
        let solution = solver(field, 4).solve(&queue).unwrap();
        prop_assert_eq!(solution.is_some(), plain_search(field, 4, &queue));
        for &placement in solution.iter().flatten() {
            let piece = placement.location.piece;
            queue.remove(queue.iter().take(2).position(|&it| it == piece).unwrap());
            prop_assert!(Moves::from_spawn(&field, piece, Moveset::default()).contains(placement));
            field.lock(placement);
        }
        prop_assert_eq!(solution.is_some(), field.is_empty());
    }

    #[test]
    fn any_text_is_refused_or_gives_as_many_different_queues_as_it_says(
        text in r"(\*|\[\^?[TIOsz]{0,4}\]?|[TLj]|[pP][0-9]{0,2}|!|,| |é){0,5}",
    ) {
        if let Ok(pattern) = text.parse::<Pattern>() && pattern.count() < 3000 {
            let queues: BTreeSet<_> = pattern.queues().collect();
            prop_assert_eq!(queues.len() as u64, pattern.count());
        }
    }
}

#[test]
fn a_pattern_is_counted_or_its_fault_is_named() {
    for (text, expected) in [
        ("tio, L", Ok(1)),
        ("*!", Ok(5040)),
        ("[^TI]p2[SZ]", Ok(40)),
        ("*p8", Err(PatternError::Draw(7))),
        ("[SZ", Err(PatternError::Set)),
        ("TX", Err(PatternError::Character('X'))),
        ("", Err(PatternError::Length)),
        ("*!*!", Err(PatternError::Queues)),
    ] {
        assert_eq!(
            text.parse().map(|it: Pattern| it.count()),
            expected,
            "{text}"
        );
    }
}
