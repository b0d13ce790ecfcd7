//! A game that was written against the release still compiles, and plays as it did.

#![allow(deprecated, dead_code)]

// The release's `examples/sumo.rs`. Only its opening comment differs: `include!` takes no `//!`.
include!("../../fixtures/release/sumo.rs");

#[test]
fn the_released_sumo_plays_to_its_old_hashes() {
    for (setup, seed, hash) in [
        ("sumo --seat rookie --seat master", 1, "e54e9ee79a9fa75b"),
        (
            "sumo --seat master --seat master --goal 5",
            7,
            "42a42b1d9fb940ad",
        ),
    ] {
        let mut app = sim::Games::new(sumo).headless();
        let match_id = app.start(setup, seed).unwrap();
        let report = app.finish(match_id, Ticks(72_000)).unwrap();
        assert_eq!(report.hash.to_string(), hash, "{setup}");
    }
}

#[test]
fn a_game_with_only_its_rungs_gets_a_tour_and_a_daily_challenge() {
    let (games, folder) = (sim::Games::new(sumo), tempfile::tempdir().unwrap());
    let mut app =
        super::harness::TestWindow::with_games(games, folder.into(), |_| shell::Opening::Menu);
    app.choose("Daily");
    app.wait_for("set this par");
    app.tap(&[KeyCode::Escape]);
    app.choose("Sumo");
    app.tap(&[KeyCode::Enter, KeyCode::KeyQ]);
    app.play_like("master");
    app.assert_shows("YOU WIN");
    assert!(app.focused().starts_with("Next: "), "{}", app.words());
}
