//! The bot with no handicap.

use super::*;
use crate::rules::Garbage;

/// Five pieces clear it, in a way that a search for attack passes over.
const OPENING: &str = "#####.....\n#####.....\n#####.....\n#####.....";

fn perfect_clears(flags: &str, waiting: u32) -> u64 {
    let mut played = TestMatch::waiting(&format!("--seat champion --seat human {flags}"), OPENING);
    played
        .of::<Garbage>(0)
        .waiting
        .extend((waiting > 0).then_some((waiting, Ticks(0))));
    while played.totals().pieces < 5 {
        played.run(1);
    }
    played.stat("perfect_clears")
}

#[test]
fn champion_takes_a_perfect_clear_that_pays_and_that_no_garbage_spoils() {
    let folder = tempfile::tempdir().unwrap();
    let stingy = folder.path().join("stingy.toml");
    std::fs::write(&stingy, "attack.perfect_clear = 0").unwrap();
    let queue = "--queue SLZJTI";
    assert_eq!(perfect_clears(queue, 0), 1);
    assert_eq!(perfect_clears(&format!("{queue} --rules league"), 0), 1);
    assert_eq!(
        perfect_clears(&format!("{queue} --rules '{}'", stingy.display()), 0),
        0
    );
    assert_eq!(perfect_clears(queue, 4), 0);
}

#[test]
fn champion_places_a_piece_every_other_tick() {
    let mut played = TestMatch::new("--mode endless --seat champion", "");
    played.run(20);
    assert_eq!(played.totals().pieces, 10);
}

#[test]
fn champion_alone_builds_towers_and_lets_perfect_clears_go() {
    let mut played = TestMatch::start("--mode practice --seat champion");
    while played.totals().pieces < 110 {
        played.run(1);
    }
    assert!(played.stat("longest_combo") >= 15);
    assert!(played.stat("attack") >= 110, "{}", played.stat("attack"));
}
