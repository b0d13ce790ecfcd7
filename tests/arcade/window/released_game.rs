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
