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
        let mut played = TestMatch::new(&format!("--mode endless {flags}"), "");
        played.run(3600);
        assert_eq!(played.totals().pieces, pieces, "{flags}");
    }
}

#[test]
fn a_bot_whose_stack_is_at_the_top_digs_down() {
    for bot in ["four-rules", "expert"] {
        let mut played = TestMatch::new(
            &format!("--mode endless --seat {bot}"),
            &"###....###\n".repeat(19),
        );
        assert_eq!(played.finish(30.0).end, End::Limit);
        assert!(played.height(0) < 12, "{bot}");
    }
}

#[test]
fn a_bot_whose_route_is_spoilt_plans_again_from_where_the_piece_is() {
    let mut played = TestMatch::new(
        "--mode endless --seat four-rules --queue OO --pps 0.5",
        &"##......##\n".repeat(6),
    );
    played.run(20);
    // Sealed under the stack: no route leads there.
    played.of::<Aim>(0).0.as_mut().unwrap().placement.location.x = 0;
    played.run(220);
    assert_eq!((played.totals().pieces, played.height(0)), (1, 6));
}

#[test]
fn a_searching_bot_copes_with_instant_gravity() {
    assert_eq!(
        TestMatch::new("--mode endless --level 20 --goal 100 --seat expert", "")
            .finish(300.0)
            .winner,
        Some(Seat(0))
    );
}

#[test]
fn rookie_sends_at_most_three_lines_a_minute() {
    let mut played = TestMatch::new("--seat rookie --seat rookie --pps 3", "");
    for minutes in 1..=2 {
        played.run(7200);
        assert!(played.totals().attack <= 3 * minutes);
    }
}

#[test]
fn with_think_ms_each_bot_locks_a_piece_every_forty_ticks() {
    let mut played = TestMatch::new("--seat rookie --seat four-rules --think-ms 1", "");
    played.run(400);
    assert_eq!(
        [0, 1].map(|seat| played.of::<Totals>(seat).pieces),
        [10, 10]
    );
}

#[test]
fn a_slow_bot_hurries_when_its_piece_would_lock_first() {
    let stack = "######....\n".repeat(20);
    let mut played = TestMatch::new("--mode endless --seat rookie --queue OOOOOOOO", &stack);
    assert_eq!(played.finish(15.0).end, End::Limit);
    assert!(played.totals().lines >= 2);

    for bot in ["rookie", "casual"] {
        let mut played = TestMatch::new(&format!("--mode endless --seat {bot} --level 20"), "");
        assert_eq!(played.finish(25.0).end, End::Limit, "{bot}");
        assert!(played.totals().lines >= 2, "{bot}");
    }
}

#[test]
fn a_bot_in_a_hurry_still_takes_150_ms() {
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rules, "lock_delay_ms = 170").unwrap();
    let path = rules.path().display();
    let mut played = TestMatch::new(&format!("--seat casual --level 20 --rules '{path}'"), "");
    played.run(18);
    assert!(played.of::<Aim>(0).0.is_none());
    played.run(1);
    assert!(played.of::<Aim>(0).0.is_some());
}

#[test]
fn the_rival_gets_no_weaker_where_it_changes_its_technique() {
    let mut app = Games::new(TetrisPlugin).headless();
    for middle in [1200, 1600] {
        let (higher, lower) = (middle + 5, middle - 5);
        let setup = format!("tetris --seat rival:{higher} --seat rival:{lower}");
        let wins = (0..20).filter(|&seed| {
            let match_id = app.start(&setup, seed).unwrap();
            let report = app.finish(match_id, Ticks::from_seconds(900.0)).unwrap();
            app.world_mut().despawn(match_id);
            report.winner == Some(Seat(0))
        });
        assert!(wins.count() >= 10, "{setup}");
    }
}
