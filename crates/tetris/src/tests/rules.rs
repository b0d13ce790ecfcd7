//! Spins, lock delay, garbage and the modes.

use proptest::prelude::*;
use sim::{End, Score, Seat};
use stacker::{Moves, Moveset, Piece, Step, Turn, route};

use super::*;
use crate::info::TETRIS;
use crate::rules::{Garbage, Queue};

const VERSUS: &str = "--seat human --seat human";
const SLOT: &str = "
    ####......
    ###...####
    ####.#####";
const WELL: &str = "
    #.........
    #####.####
    #####.####
    #####.####
    #####.####";

#[test]
fn a_spin_survives_a_hard_drop_of_no_rows() {
    let mut played = TestMatch::alone("--queue T --soft-drop 0", SLOT);
    played.tap("turn_right soft_drop turn_right");
    let before = played.of::<Score>(0).0;
    played.tap("hard_drop");
    assert_eq!(
        (played.of::<Score>(0).0 - before, played.totals().attack),
        (1200, 4)
    );
}

#[test]
fn a_piece_that_falls_after_its_turn_is_no_spin() {
    let mut played = TestMatch::alone("--queue T", SLOT);
    played.tap("turn_right hard_drop");
    assert_eq!((played.totals().lines, played.totals().attack), (1, 0));
}

#[test]
fn a_piece_locks_half_a_second_after_it_lands_or_last_moved() {
    let mut played = TestMatch::alone("--soft-drop 0", "");
    played.tap("soft_drop");
    played.run(50);
    played.tap("left");
    played.run(58);
    assert_eq!(played.totals().pieces, 0);
    played.run(1);
    assert_eq!(played.totals().pieces, 1);
}

#[test]
fn hold_works_once_for_each_piece() {
    let mut played = TestMatch::alone("--queue TLS", "");
    played.tap("hold hold");
    assert_eq!(
        (played.piece().piece, played.of::<Queue>(0).held),
        (Piece::L, Some(Piece::T))
    );
    played.tap("hard_drop hold");
    assert_eq!(played.piece().piece, Piece::T);
}

#[test]
fn pieces_come_in_bags_of_seven_and_are_the_same_for_both_seats() {
    let mut played = TestMatch::new(VERSUS, "");
    assert_eq!(played.of::<Queue>(0).clone(), *played.of::<Queue>(1));
    let mut bag = vec![played.piece().piece];
    played.tap("hard_drop");
    bag.push(played.piece().piece);
    bag.extend(&played.of::<Queue>(0).previews);
    bag.sort();
    assert_eq!(bag, Piece::ALL);
}

#[test]
fn an_attack_cancels_waiting_garbage_and_the_rest_rises_after_its_delay() {
    let mut played = TestMatch::new(&format!("{VERSUS} --queue IOO"), WELL);
    played.of::<Garbage>(0).waiting.push_back((1, Ticks(0)));
    played.tap("turn_right hard_drop");
    assert_eq!(
        [0, 1].map(|seat| played.of::<Garbage>(seat).lines()),
        [0, 3]
    );

    for (wait, garbage_rows) in [(1, 0), (60, 3)] {
        played.run(wait);
        played.of::<Inputs>(1).set("hard_drop", true);
        played.of::<Inputs>(1).set("hard_drop", false);
        played.run(1);
        assert_eq!(played.of::<Matrix>(1).garbage_rows(), garbage_rows);
    }
}

#[test]
fn any_flood_of_garbage_rises_or_tops_the_player_out() {
    for (lines, winner) in [(15, None), (22, Some(Seat(1))), (60, Some(Seat(1)))] {
        let mut played = TestMatch::new(VERSUS, "");
        played.of::<Garbage>(0).waiting.push_back((lines, Ticks(0)));
        played.tap("hard_drop");
        assert!(played.height(0) >= lines.min(39));
        assert_eq!(played.finish(0.1).winner, winner);
    }
}

#[test]
fn a_stack_that_reaches_the_top_ends_the_game() {
    let mut played = TestMatch::alone("--queue OOOOOOOOOOOO", "");
    (0..11).for_each(|_| played.tap("hard_drop"));
    let report = played.finish(0.1);
    assert_eq!(
        (report.end, report.winner, played.totals().pieces),
        (End::Finished, None, 11)
    );
}

#[test]
fn at_level_twenty_a_piece_lands_as_it_comes() {
    assert_eq!(TestMatch::alone("--queue T --level 20", "").piece().y, 0);
}

#[test]
fn each_solo_mode_ends_at_its_own_goal() {
    let finish =
        |flags| TestMatch::new(&format!("--seat four-rules --pps 10 {flags}"), "").finish(3000.0);
    for (mode, lines) in [
        ("marathon", 150),
        ("sprint", 40),
        ("dig", 100),
        ("endless --goal 30", 30),
    ] {
        let report = finish(format!("--mode {mode}"));
        assert_eq!(report.winner, Some(Seat(0)), "{mode}");
        assert!(report.seats[0].stats["lines"] >= lines, "{mode}");
    }
    assert_eq!(
        finish("--mode ultra".into()).seats[0].stats["milliseconds"],
        120_000
    );
}

#[test]
fn a_race_goes_to_the_first_to_finish_or_else_to_the_higher_score() {
    let race = |mode| {
        TestMatch::new(
            &format!("--mode {mode} --goal 20 --seat four-rules --seat expert --pps 10,2"),
            "",
        )
        .finish(300.0)
    };
    assert_eq!(race("sprint").winner, Some(Seat(0)));
    let marathon = race("marathon");
    assert!(marathon.seats[1].score > marathon.seats[0].score);
    assert_eq!(marathon.winner, Some(Seat(1)));
}

#[test]
fn rounds_go_on_until_one_seat_has_won_enough() {
    let report = TestMatch::new("--seat human --seat four-rules --rounds 3", "").finish(900.0);
    assert_eq!(
        (report.winner, report.seats[1].stats["rounds"]),
        (Some(Seat(1)), 3)
    );
}

#[test]
fn every_match_of_two_seats_ends_even_between_bots_that_play_alike() {
    for flags in [
        "",
        "--garbage 0",
        "--garbage 1 --gravity 0",
        "--rounds 2",
        "--mode endless",
    ] {
        let mut played =
            TestMatch::new(&format!("--seat four-rules --seat four-rules {flags}"), "");
        assert_eq!(played.finish(1200.0).end, End::Finished, "{flags}");
    }
}

#[test]
fn a_match_starts_with_the_hold_and_queue_of_a_quiz() {
    let fumen = to_fumen(&[], Some(Piece::I), [Piece::S, Piece::S].into_iter());
    for (flags, first) in [("", Piece::S), ("--queue T", Piece::T)] {
        let mut played = TestMatch::start(&format!("--seat human --board '{fumen}' {flags}"));
        played.run(COUNTDOWN);
        assert_eq!(played.piece().piece, first);
        played.tap("hold");
        assert_eq!(played.piece().piece, Piece::I);
    }
}

fn ragged_boards() -> impl Strategy<Value = String> {
    let row = (any::<u16>(), 0..10_u16).prop_map(|(bits, gap)| {
        (0..10)
            .map(|x| {
                if x != gap && bits >> x & 1 == 1 {
                    '#'
                } else {
                    '.'
                }
            })
            .chain(['\n'])
            .collect::<String>()
    });
    proptest::collection::vec(row, 1..7).prop_map(|rows| rows.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_grounded_piece_locks_however_it_is_turned_and_shifted(
        board in ragged_boards(),
        piece in "[IOTLJSZ]",
        keys in proptest::collection::vec(proptest::sample::select(&["left", "right", "turn_left", "turn_right", "turn_half"][..]), 1..6),
    ) {
        let mut played = TestMatch::alone(&format!("--queue {piece} --soft-drop 0"), &board);
        played.tap("soft_drop");
        for &key in keys.iter().cycle().take(2000) {
            played.tap(key);
            if played.totals().pieces > 0 {
                break;
            }
        }
        prop_assert_eq!(played.totals().pieces, 1);
    }

    #[test]
    fn each_route_played_as_keys_locks_where_it_said_with_its_spin(board in ragged_boards(), piece in "[TTTIOLJSZ]", pick: proptest::sample::Index) {
        let mut played = TestMatch::alone(&format!("--queue {piece}"), &board);
        let (mut stack, start) = (*played.of::<Matrix>(0).board(), played.piece().into());
        let moveset = Moveset { half_turn: true, instant_gravity: false };
        let mut moves: Vec<_> = Moves::new(&stack, start, moveset).iter().collect();
        // The half with the longest routes, where the tucks and spins are.
        moves.sort_by_cached_key(|&target| route(&stack, start, target, moveset).unwrap().len());
        let target = *pick.get(&moves[moves.len() / 2..]);

        let mut at = start;
        for step in route(&stack, start, target, moveset).unwrap() {
            let next = at.step(step, &stack).unwrap();
            let (action, taps) = match step {
                Step::Left => ("left", 1),
                Step::Right => ("right", 1),
                Step::Turn(Turn::Clockwise) => ("turn_right", 1),
                Step::Turn(Turn::Anticlockwise) => ("turn_left", 1),
                Step::Turn(Turn::Half) => ("turn_half", 1),
                Step::Down | Step::Drop => ("soft_drop", at.location.y - next.location.y),
            };
            (0..taps).for_each(|_| played.tap(action));
            at = next;
        }
        let landing = played.of::<PieceState>(0).falling().unwrap().placement.dropped(&stack);
        prop_assert_eq!(landing.canonical(), target);
        played.tap("hard_drop");
        stack.lock(target);
        prop_assert_eq!(*played.of::<Matrix>(0).board(), stack);
    }
}

#[test]
fn only_fights_show_attack_and_only_versus_rounds() {
    for mode in TETRIS.modes.iter().map(|mode| mode.name) {
        let shown = ["attack", "rounds", "lines"].map(|stat| TETRIS.shows(mode, stat));
        let is_fight = ["versus", "royale"].contains(&mode);
        assert_eq!(shown, [is_fight, mode == "versus", true]);
    }
}
