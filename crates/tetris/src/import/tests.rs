//! Files of our own making, in TETR.IO's format.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sim::{Games, Occupant, Seat, Ticks, take_seat};
use stacker::parse_queue;
use tape::{Replay, ReplayRunner};

use super::model::{bags, play};
use super::options::Settings;
use super::round::Imported;
use super::*;
use crate::TetrisPlugin;
use crate::rules::{Matrix, Totals};

/// Its first bag is OZTLSIJ.
const SEED: u64 = 1_366_895_827;
/// Four pieces that clear a line. A key with a plus is held for 20 frames.
const SINGLE: &str = "moveLeft+ hardDrop hold moveRight moveRight hardDrop moveLeft hardDrop hold moveRight+ hardDrop";

/// A key every 25 frames.
fn presses(keys: &str) -> Vec<Value> {
    let events = (1..).zip(keys.split_whitespace()).flat_map(|(nth, key)| {
        let frames = [25 * nth, 25 * nth + if key.ends_with('+') { 20 } else { 2 }];
        let data = json!({"key": key.trim_end_matches('+'), "subframe": 0.3});
        [0, 1].map(
            |up| json!({"frame": frames[up], "type": (["keydown", "keyup"][up]), "data": data}),
        )
    });
    events.collect()
}

fn attack(frame: u32, lines: u32) -> [Value; 2] {
    ["interaction", "interaction_confirm"].map(|kind| {
        let data = json!({"type": "garbage", "amt": lines, "iid": frame, "ackiid": 0});
        json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": data}})
    })
}

fn board(mut events: Vec<Value>, pieces: u32, lines: u32) -> Value {
    events.sort_by_key(|it| it["frame"].as_u64());
    json!({
        "frames": 400,
        "events": events,
        "options": {"version": 19, "seed": SEED, "nolockout": true, "allow180": true},
        "results": {"stats": {"piecesplaced": pieces, "lines": lines}},
    })
}

fn solo(board: Value) -> Value {
    json!({"version": 1, "users": [{"username": "ada"}], "replay": board})
}

fn versus(winner: Value, loser: Value) -> Value {
    let round = json!([
        {"username": "ada", "alive": true, "replay": winner},
        {"username": "bo", "alive": false, "replay": loser},
    ]);
    json!({"version": 1, "ts": "2026-01-02T03:04:05.678Z", "replay": {"rounds": [round]}})
}

fn import(file: &Value) -> Imported {
    let file = ReplayFile::parse(&file.to_string()).unwrap();
    Importer::new(&Games::new(TetrisPlugin)).import(&file, 0)
}

/// The loser takes twelve rows, eight after the first piece and four after the second.
fn fight() -> Replay {
    let loser = [presses("hardDrop hardDrop"), attack(5, 12).into()].concat();
    let mut loser = board(loser, 2, 0);
    loser["frames"] = 60.into();
    import(&versus(board(presses(SINGLE), 4, 1), loser))
        .replay
        .unwrap()
}

#[test]
fn a_seed_deals_the_pieces_that_it_does_there() {
    for (opens_flat, bag) in [(false, "OZTLSIJ"), (true, "TLSIJOZ")] {
        assert!(bags(SEED, opens_flat).take(7).eq(parse_queue(bag).unwrap()));
    }
}

#[test]
fn a_round_becomes_a_replay_that_verifies() {
    let replay = fight();
    let (_, report) = ReplayRunner::new(&Games::new(TetrisPlugin))
        .open(&replay)
        .unwrap();
    let seats = report
        .seats
        .iter()
        .map(|it| (it.name.as_str(), it.stats["pieces"], it.stats["lines"]));
    assert_eq!(Vec::from_iter(seats), [("ada", 4, 1), ("bo", 2, 0)]);
    assert_eq!(report.winner, Some(Seat(0)));
    assert_eq!(replay.head.notes.date, "2026-01-02 03:04:05.678");
}

#[test]
fn bots_play_on_from_any_moment_of_it() {
    let games = Games::new(TetrisPlugin);
    let (mut runner, mut app) = (ReplayRunner::new(&games), games.headless());
    let (seekable, _) = runner.open(&fight()).unwrap();
    // With no tape in this world, the match is left to its seats.
    let match_id = app.start("tetris --seat human --seat human", 0).unwrap();
    runner.show(&seekable, Ticks(300), app.world_mut(), match_id);
    let seat = app.seat(match_id, 1).unwrap();
    let rows = |app: &sim::Headless| app.world().get::<Matrix>(seat).unwrap().garbage_rows();
    assert_eq!(rows(&app), 8);

    let game = app.catalogue().game("tetris").unwrap();
    let bot: Occupant = game
        .occupant("four-rules", &sim::DataFolder::default())
        .unwrap();
    take_seat(app.world_mut(), seat, &bot, &Default::default()).unwrap();
    app.run(Ticks(600));
    let totals = app.world().get::<Totals>(seat).unwrap();
    assert!(totals.pieces >= 10, "{totals:?}");
    assert_eq!(rows(&app) + totals.dug, 12);
}

#[test]
fn a_solo_file_with_a_goal_is_a_sprint() {
    let mut sprint = board(presses(SINGLE), 4, 1);
    sprint["options"]["objective_type"] = "lines".into();
    sprint["options"]["objective_count"] = 1.into();
    let report = import(&solo(sprint)).replay.unwrap().head.report;
    assert_eq!(
        (report.mode.as_str(), report.winner),
        ("sprint", Some(Seat(0)))
    );
}

#[test]
fn a_board_that_disagrees_with_its_totals_gives_no_replay() {
    let imported = import(&versus(
        board(presses(SINGLE), 4, 1),
        board(presses(SINGLE), 4, 2),
    ));
    assert_eq!(imported.agrees, [true, false]);
    let reason = imported.replay.err().unwrap();
    assert!(
        reason.contains("bo's board") && reason.contains("lines 1 for 2"),
        "{reason}"
    );
}

#[test]
fn an_option_that_is_unknown_or_not_played_is_named() {
    let with = |name: &str, value: Value| {
        let mut board = board(presses(SINGLE), 4, 1);
        board["options"][name] = value;
        import(&solo(board))
    };
    let strange = with("confetti", true.into());
    assert!(strange.replay.is_ok() && strange.unknown.iter().eq(["confetti"]));
    for (name, value) in [
        ("version", json!(20)),
        ("kickset", json!("ARS")),
        ("boardwidth", json!(4)),
        ("g", json!(-1)),
        ("handling", json!({"arr": 1e9})),
    ] {
        let reason = with(name, value.clone()).replay.err().unwrap();
        assert!(reason.contains(&format!("{name} is {value}")), "{reason}");
    }
}

#[test]
fn a_file_beyond_a_limit_or_of_another_kind_is_refused() {
    let mut long = board(Vec::new(), 0, 0);
    long["frames"] = u32::MAX.into();
    for (file, words) in [
        (json!({"version": 2}), "its version is 2"),
        (json!({"data": []}), "no version"),
        (
            json!({"version": 1, "replay": {}}),
            "missing field `frames`",
        ),
        (
            json!({"version": 1, "replay": {"rounds": vec![json!([]); 101]}}),
            "1 to 100 rounds",
        ),
        (solo(long), "3 hours"),
    ] {
        let reason = ReplayFile::parse(&file.to_string()).err().unwrap();
        assert!(reason.contains(words), "{reason}");
    }
}

fn events() -> impl Strategy<Value = Vec<Value>> {
    let keys = "moveLeft|moveRight|softDrop|hardDrop|rotateCW|rotateCCW|rotate180|hold|exit";
    let key =
        (0..400, "keydown|keyup", keys, -0.5..1.5).prop_map(|(frame, kind, key, subframe)| {
            vec![json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": subframe}})]
        });
    let garbage = (0..400_u32, 0..9_u32).prop_map(|(frame, lines)| attack(frame, lines).into());
    prop::collection::vec(prop_oneof![60 => key, 1 => garbage], 0..250).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn whatever_keys_lead_to_in_the_model_they_lead_to_in_our_match(
        events in events(),
        g in prop_oneof![Just(0.02), 0.0..20.0],
        (das, arr, dcd, sdf) in (0..10, 0..3, 0..3, prop_oneof![Just(41), 5..41]),
        initial in "tap|hold",
    ) {
        let mut stored = board(events, 0, 0);
        stored["options"]["g"] = g.into();
        stored["options"]["handling"] = json!({"das": das, "arr": arr, "dcd": dcd, "sdf": sdf, "irs": initial, "ihs": initial});
        let file = ReplayFile::parse(&solo(stored.clone()).to_string()).unwrap();
        let read = &file.rounds[0][0].board;
        let tally = play(read, &Settings::read(&read.options).unwrap()).unwrap().tally;
        stored["results"]["stats"] = json!({"piecesplaced": tally.pieces, "lines": tally.lines});
        prop_assert_eq!(import(&versus(stored.clone(), stored)).replay.err(), None);
    }
}
