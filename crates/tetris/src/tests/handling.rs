//! What keys do.

use stacker::{Orientation, Piece};

use super::*;

#[test]
fn a_key_press_is_acted_on_by_the_first_tick_after_it() {
    let mut played = TestMatch::alone("--queue T", "");
    played.set("left", true);
    played.run(1);
    assert_eq!(played.piece().x, 3);
}

#[test]
fn a_held_direction_repeats_after_das_with_remainders_carried() {
    let mut played = TestMatch::alone("--queue T --das 100 --arr 20", "");
    played.tap("left left left");
    played.set("right", true);
    let columns: Vec<_> = (0..26)
        .map(|_| {
            played.run(1);
            played.piece().x
        })
        .collect();
    // 100, 120, 140, 160, 180 and 200 ms, each rounded up to a tick.
    let moves: Vec<_> = (1..26)
        .filter(|&tick| columns[tick] > columns[tick - 1])
        .collect();
    assert_eq!(moves, [12, 15, 17, 20, 22, 24]);
}

#[test]
fn with_no_arr_the_piece_goes_to_the_wall_at_once() {
    let mut played = TestMatch::alone("--queue T --das 100 --arr 0", "");
    played.set("right", true);
    played.run(12);
    assert_eq!(played.piece().x, 5);
    played.run(1);
    assert_eq!(played.piece().x, 8);
}

#[test]
fn hold_left_and_tap_right_moves_right_once_and_goes_on_left() {
    let mut played = TestMatch::alone("--queue T --das 100 --arr 50", "");
    played.set("left", true);
    played.run(14);
    assert_eq!(played.piece().x, 2);
    played.set("right", true);
    played.run(8);
    assert_eq!(played.piece().x, 3);
    played.set("right", false);
    played.run(8);
    assert_eq!(played.piece().x, 1);
}

#[test]
fn das_charges_through_the_countdown_and_a_line_clear() {
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rules, "clear_delay_ms = 400").unwrap();
    let flags = format!(
        "--seat human --queue IT --arr 0 --rules '{}'",
        rules.path().display()
    );
    let mut played = TestMatch::waiting(&flags, "....######");
    played.set("left", true);
    played.run(COUNTDOWN);
    assert_eq!(played.piece().x, 1);

    played.set("left", false);
    played.tap("hard_drop");
    played.set("right", true);
    played.run(48);
    assert_eq!((played.piece().piece, played.piece().x), (Piece::T, 8));
}

#[test]
fn das_cut_rests_the_repeat_after_a_new_piece() {
    let mut played = TestMatch::waiting("--seat human --queue T --arr 0 --das-cut 50", "");
    played.set("left", true);
    played.run(COUNTDOWN + 3);
    assert_eq!(played.piece().x, 4);
    played.run(3);
    assert_eq!(played.piece().x, 1);
}

#[test]
fn a_turn_and_a_hold_are_buffered_before_the_piece_comes() {
    let mut played = TestMatch::waiting("--seat human --queue TL", "");
    played.tap("turn_right hold");
    played.run(COUNTDOWN);
    assert_eq!(
        (played.piece().piece, played.piece().orientation),
        (Piece::L, Orientation::East)
    );
}

#[test]
fn a_shift_a_turn_and_a_hard_drop_in_one_tick_happen_in_that_order() {
    let mut played = TestMatch::alone("--queue IO", "");
    played.tap("left turn_right hard_drop left");
    assert_eq!(
        played.of::<Matrix>(0).board().heights(),
        [0, 0, 0, 0, 4, 0, 0, 0, 0, 0]
    );
    assert_eq!((played.piece().piece, played.piece().x), (Piece::O, 3));
}

#[test]
fn soft_drop_is_a_factor_or_instant_and_never_locks() {
    for (factor, row) in [(20, 13), (0, 0)] {
        let mut played = TestMatch::alone(&format!("--queue T --soft-drop {factor}"), "");
        played.set("soft_drop", true);
        played.run(30);
        assert_eq!((played.piece().y, played.totals().pieces), (row, 0));
    }
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let mut played = TestMatch::alone("--soft-drop 0", "");
    played.tap("soft_drop");
    played.run(62);
    played.tap("hard_drop");
    assert_eq!(played.totals().pieces, 1);
    played.run(18);
    played.tap("hard_drop");
    assert_eq!(played.totals().pieces, 2);
}

#[test]
fn the_half_turn_can_be_switched_off() {
    for (switch, facing) in [("on", Orientation::South), ("OFF", Orientation::North)] {
        let mut played = TestMatch::alone(&format!("--queue T --half-turn {switch}"), "");
        played.tap("turn_half");
        assert_eq!(played.piece().orientation, facing);
    }
}

#[test]
fn more_presses_than_a_placement_needs_are_a_finesse_fault() {
    let mut played = TestMatch::alone("--queue TT", "");
    played.tap("left hard_drop");
    assert_eq!(played.stat("finesse_faults"), 0);
    played.tap("turn_right turn_right turn_right hard_drop");
    assert_eq!(played.stat("finesse_faults"), 1);
}

#[test]
fn an_instant_soft_drop_takes_a_sliding_piece_into_the_first_gap() {
    for arr in [0, 2, 4, 5, 7, 33] {
        for stack in ["#..######.\n", ".#..#####.\n"] {
            let flags = format!("--queue OO --soft-drop 0 --das 50 --arr {arr}");
            let mut played = TestMatch::alone(&flags, &stack.repeat(2));
            let gap = (stack.find("..").unwrap() as i8, 0);
            played.set("soft_drop", true);
            played.set("left", true);
            played.run(30);
            assert_eq!((played.piece().x, played.piece().y), gap, "{flags}");
        }
    }
}

#[test]
fn a_piece_that_comes_under_held_keys_falls_before_it_slides() {
    let flags = "--seat human --queue O --soft-drop 0 --arr 0";
    let mut played = TestMatch::waiting(flags, "#..######.");
    played.set("soft_drop", true);
    played.set("left", true);
    played.run(COUNTDOWN);
    assert_eq!((played.piece().x, played.piece().y), (1, 0));
}

#[test]
fn a_seats_finesse_faults_are_those_of_its_people_alone() {
    let mut played = TestMatch::new("--mode endless --seat four-rules", "");
    let bot = Occupant::of(played.app.world(), played.seat(0)).unwrap();
    played.run(20 * 60 + 55);
    assert_eq!(
        (played.totals().pieces, played.stat("finesse_faults")),
        (20, 0)
    );

    // The piece that the bot had begun to steer is not the person's either.
    played.give_seat(&Occupant::Human);
    played.tap("left right left right hard_drop");
    assert_eq!(played.stat("finesse_faults"), 0);
    played.give_seat(&Occupant::Human);
    played.tap("left right left right hard_drop");
    assert_eq!(played.stat("finesse_faults"), 1);

    played.give_seat(&bot);
    played.run(20 * 60);
    assert_eq!(played.stat("finesse_faults"), 1);
}
