use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{batch::*, *};
use crate::{
    Board, Orientation, Piece, Placement, Step, Turn,
    lanes::{LANES, dispatch, on_every_instruction_set},
    testing::{at, board, boards, pieces, seeded, steerings},
};

/// Tries every key in every state, one at a time.
fn plain_search(board: &Board, from: Placement, steering: Steering) -> BTreeSet<Placement> {
    let mut steps = vec![Step::Left, Step::Right, Step::Down];
    steps.extend([Turn::Clockwise, Turn::Anticlockwise].map(Step::Turn));
    steps.extend(steering.moveset.half_turn.then_some(Step::Turn(Turn::Half)));
    let mut seen = BTreeSet::new();
    let mut open = vec![from];
    while let Some(piece) = open.pop() {
        let piece = steering.moveset.settle(piece, board);
        if seen.insert(piece) {
            open.extend(
                steps
                    .iter()
                    .filter_map(|&step| steering.pieces.step(piece, step, board)),
            );
        }
    }
    seen.into_iter()
        .map(|piece| piece.dropped(board).canonical())
        .collect()
}

/// The spawn, or a place that some steps from it lead to.
fn wander(board: &Board, piece: Piece, walk: &[usize], steering: Steering) -> Option<Placement> {
    let turns = [Turn::Clockwise, Turn::Anticlockwise].map(Step::Turn);
    let steps = [
        Step::Left,
        Step::Right,
        Step::Down,
        Step::Drop,
        turns[0],
        turns[1],
    ];
    let spawn = steering.spawn(board, piece)?;
    Some(walk.iter().fold(spawn, |piece, &i| {
        steering
            .pieces
            .step(piece, steps[i], board)
            .unwrap_or(piece)
    }))
}

fn walks() -> impl Strategy<Value = Vec<usize>> {
    prop_oneof![Just(Vec::new()), prop::collection::vec(0..6usize, 0..14)]
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn the_generator_finds_exactly_what_a_plain_search_finds(
        field in boards(), piece in pieces(), steering in steerings(), walk in walks(),
    ) {
        let Some(from) = wander(&field, piece, &walk, steering) else { return Ok(()) };
        let moves = steering.moves(&field, from);
        let expected = plain_search(&field, from, steering);
        prop_assert_eq!(moves.len(), expected.len());
        prop_assert_eq!(moves.iter().collect::<BTreeSet<_>>(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_batch_finds_what_each_of_its_boards_does_alone(
        fields in prop::collection::vec(boards(), LANES), piece in pieces(), steering in steerings(),
    ) {
        let fields: Vec<_> = fields.into_iter().filter(|field| field.height() <= TALLEST).collect();
        let mut batch = Boards::default();
        let mut expected = BTreeSet::new();
        for (lane, field) in fields.iter().enumerate() {
            for (lanes, &column) in batch.iter_mut().zip(field.columns()) {
                lanes.0[lane] = column as u32;
            }
            expected.extend(steering.moves_from_spawn(field, piece).iter().map(|to| (lane, to)));
        }
        let generate = || {
            let (mut list, active) = (Vec::new(), first_lanes(fields.len()));
            let after_clear = if steering.after_clear { active } else { 0 };
            let placing = Placing::Game { steering, held: false, after_clear };
            dispatch(Generate { boards: &batch, active, piece, placing, list: &mut list });
            list.into_iter().map(|code| (Code(code).lane(), Code(code).placement())).collect()
        };
        for found in on_every_instruction_set::<Vec<_>>(generate) {
            prop_assert_eq!(found.len(), expected.len());
            prop_assert_eq!(&BTreeSet::from_iter(found), &expected);
        }
    }

    #[test]
    fn low_stacks_have_as_many_placements_as_each_has_alone(
        fields in prop::collection::vec(boards(), 1..=LANES), piece in pieces(), rows in 11..=13u32,
    ) {
        let (mut batch, mut expected) = (Boards::default(), 0);
        for (lane, field) in fields.iter().enumerate() {
            let columns = field.columns().map(|it| it >> field.height().saturating_sub(rows));
            for (lanes, column) in batch.iter_mut().zip(columns) {
                lanes.0[lane] = column as u32;
            }
            let moves = Moves::from_spawn(&columns.into(), piece, Moveset::default());
            expected += moves.locations().count() as u64;
        }
        // A code that is only a lane places nothing.
        let count = || {
            let mut codes = (0..fields.len() as u32).collect();
            (dispatch(super::low::CountLow { boards: &batch, codes: &mut codes, piece }), codes)
        };
        for found in on_every_instruction_set(count) {
            prop_assert_eq!(found, (expected, Vec::new()));
        }
    }

    #[test]
    fn every_route_locks_where_it_said(
        field in boards(), piece in pieces(), steering in steerings(), walk in walks(),
    ) {
        let Some(from) = wander(&field, piece, &walk, steering) else { return Ok(()) };
        for target in steering.moves(&field, from).iter() {
            let mut piece = steering.moveset.settle(from, &field);
            for step in steering.route(&field, from, target).unwrap() {
                piece = steering.step(piece, step, &field).unwrap();
            }
            prop_assert_eq!(piece.dropped(&field).canonical(), target);
        }
    }
}

#[test]
fn instant_gravity_cannot_cross_a_wall() {
    let field = board(&".......#..\n".repeat(6));
    let beyond = at(Piece::O, Orientation::North, 8, 0);
    let reaches = |instant_gravity| {
        Moves::from_spawn(
            &field,
            Piece::O,
            Moveset {
                instant_gravity,
                half_turn: false,
            },
        )
        .contains(beyond)
    };
    assert_eq!([false, true].map(reaches), [true, false]);
}

#[test]
fn a_placement_far_outside_the_field_is_not_a_move() {
    let moves = Moves::from_spawn(&Board::default(), Piece::I, Moveset::default());
    for (x, y) in [(-128, 0), (127, 0), (4, -128), (4, 64), (4, 127)] {
        for orientation in Orientation::ALL {
            let wild = at(Piece::I, orientation, x, y);
            assert!(!moves.contains(wild));
            assert!(Moves::new(&Board::default(), wild, Moveset::default()).is_empty());
        }
    }
}
