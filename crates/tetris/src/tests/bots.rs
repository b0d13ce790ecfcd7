//! The bots.

use sim::{End, Seat};

use super::*;
use crate::bots::Aim;

#[test]
fn every_kind_of_match_is_a_function_of_its_rules_seed_and_intents() {
    for setup in [
        "tetris --seat expert --seat rookie --rounds 2",
        "tetris --seat four-rules --level 12",
        "tetris --mode dig --seat skilled --seat casual",
    ] {
        sim::check::all(&Games::new(TetrisPlugin), setup, Ticks::from_seconds(40.0));
    }
}

#[test]
fn a_bot_keeps_its_pace() {
    for (flags, pieces) in [
        ("--seat rookie", 12),
        ("--seat expert", 65),
        ("--seat rookie --pps 3", 90),
    ] {
        let mut table = Table::new(&format!("--mode endless {flags}"), "");
        table.run(3600);
        assert_eq!(table.tally().pieces, pieces, "{flags}");
    }
}

#[test]
fn a_bot_whose_stack_is_at_the_top_digs_down() {
    for bot in ["four-rules", "expert"] {
        let mut table = Table::new(
            &format!("--mode endless --seat {bot}"),
            &"###....###\n".repeat(19),
        );
        assert_eq!(table.finish(30.0).end, End::Limit);
        assert!(table.height(0) < 12, "{bot}");
    }
}

#[test]
fn a_bot_whose_route_is_spoilt_plans_again_from_where_the_piece_is() {
    let mut table = Table::new(
        "--mode endless --seat four-rules --queue OO --pps 0.5",
        &"##......##\n".repeat(6),
    );
    table.run(20);
    // Sealed under the stack: no route leads there.
    table.of::<Aim>(0).0.as_mut().unwrap().placement.location.x = 0;
    table.run(220);
    assert_eq!((table.tally().pieces, table.height(0)), (1, 6));
}

#[test]
fn a_searching_bot_copes_with_instant_gravity() {
    assert_eq!(
        Table::new("--mode endless --level 20 --goal 100 --seat expert", "")
            .finish(300.0)
            .winner,
        Some(Seat(0))
    );
}

#[test]
fn rookie_sends_at_most_three_lines_a_minute() {
    let mut table = Table::new("--seat rookie --seat rookie --pps 3", "");
    for minutes in 1..=2 {
        table.run(7200);
        assert!(table.tally().attack <= 3 * minutes);
    }
}

#[test]
fn with_think_ms_each_bot_locks_a_piece_every_forty_ticks() {
    let mut table = Table::new("--seat rookie --seat four-rules --think-ms 1", "");
    table.run(400);
    assert_eq!([0, 1].map(|seat| table.of::<Tally>(seat).pieces), [10, 10]);
}
