//! What keys do.

use stacker::{Orientation, Piece};

use super::*;

#[test]
fn a_key_press_is_acted_on_by_the_first_tick_after_it() {
    let mut table = Table::alone("--queue T", "");
    table.set("left", true);
    table.run(1);
    assert_eq!(table.piece().x, 3);
}

#[test]
fn a_held_direction_repeats_after_das_with_remainders_carried() {
    let mut table = Table::alone("--queue T --das 100 --arr 20", "");
    table.tap("left left left");
    table.set("right", true);
    let columns: Vec<_> = (0..26)
        .map(|_| {
            table.run(1);
            table.piece().x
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
    let mut table = Table::alone("--queue T --das 100 --arr 0", "");
    table.set("right", true);
    table.run(12);
    assert_eq!(table.piece().x, 5);
    table.run(1);
    assert_eq!(table.piece().x, 8);
}

#[test]
fn hold_left_and_tap_right_moves_right_once_and_goes_on_left() {
    let mut table = Table::alone("--queue T --das 100 --arr 50", "");
    table.set("left", true);
    table.run(14);
    assert_eq!(table.piece().x, 2);
    table.set("right", true);
    table.run(8);
    assert_eq!(table.piece().x, 3);
    table.set("right", false);
    table.run(8);
    assert_eq!(table.piece().x, 1);
}

#[test]
fn das_charges_through_the_countdown_and_a_line_clear() {
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rules, "clear_delay_ms = 400").unwrap();
    let flags = format!(
        "--seat human --queue IT --arr 0 --rules '{}'",
        rules.path().display()
    );
    let mut table = Table::waiting(&flags, "....######");
    table.set("left", true);
    table.run(COUNTDOWN);
    assert_eq!(table.piece().x, 1);

    table.set("left", false);
    table.tap("hard_drop");
    table.set("right", true);
    table.run(48);
    assert_eq!((table.piece().piece, table.piece().x), (Piece::T, 8));
}

#[test]
fn das_cut_rests_the_repeat_after_a_new_piece() {
    let mut table = Table::waiting("--seat human --queue T --arr 0 --das-cut 50", "");
    table.set("left", true);
    table.run(COUNTDOWN + 3);
    assert_eq!(table.piece().x, 4);
    table.run(3);
    assert_eq!(table.piece().x, 1);
}

#[test]
fn a_turn_and_a_hold_are_buffered_before_the_piece_comes() {
    let mut table = Table::waiting("--seat human --queue TL", "");
    table.tap("turn_right hold");
    table.run(COUNTDOWN);
    assert_eq!(
        (table.piece().piece, table.piece().orientation),
        (Piece::L, Orientation::East)
    );
}

#[test]
fn a_shift_a_turn_and_a_hard_drop_in_one_tick_happen_in_that_order() {
    let mut table = Table::alone("--queue IO", "");
    table.tap("left turn_right hard_drop left");
    assert_eq!(
        table.of::<Matrix>(0).board().heights(),
        [0, 0, 0, 0, 4, 0, 0, 0, 0, 0]
    );
    assert_eq!((table.piece().piece, table.piece().x), (Piece::O, 3));
}

#[test]
fn soft_drop_is_a_factor_or_instant_and_never_locks() {
    for (factor, row) in [(20, 13), (0, 0)] {
        let mut table = Table::alone(&format!("--queue T --soft-drop {factor}"), "");
        table.set("soft_drop", true);
        table.run(30);
        assert_eq!((table.piece().y, table.tally().pieces), (row, 0));
    }
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let mut table = Table::alone("--soft-drop 0", "");
    table.tap("soft_drop");
    table.run(62);
    table.tap("hard_drop");
    assert_eq!(table.tally().pieces, 1);
    table.run(18);
    table.tap("hard_drop");
    assert_eq!(table.tally().pieces, 2);
}

#[test]
fn the_half_turn_can_be_switched_off() {
    for (switch, facing) in [("on", Orientation::South), ("OFF", Orientation::North)] {
        let mut table = Table::alone(&format!("--queue T --half-turn {switch}"), "");
        table.tap("turn_half");
        assert_eq!(table.piece().orientation, facing);
    }
}

#[test]
fn more_presses_than_a_placement_needs_are_a_finesse_fault() {
    let mut table = Table::alone("--queue TT", "");
    table.tap("left hard_drop");
    assert_eq!(table.tally().faults, 0);
    table.tap("turn_right turn_right turn_right hard_drop");
    assert_eq!(table.tally().faults, 1);
}
