//! The three games' judges: chances, highlights and shows.

use std::collections::BTreeSet;
use std::path::Path;

use bevy::prelude::Entity;
use coach::{chances, highlights, show};
use serde_json::Value;
use sim::{Games, Headless, Launch, Report, Ticks};
use tape::{Recording, Replay, ReplayRunner, TapePlugin};

use crate::program::{output, refusal};

const REPLAYS: &str = "tests/fixtures/v1/replays";

fn games() -> Games {
    Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ))
}

#[test]
fn a_review_of_each_released_replay_is_the_same_each_time() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(REPLAYS)).unwrap() {
        let command = format!(
            "review {REPLAYS}/{} --json",
            entry.unwrap().file_name().display()
        );
        let printed = output(&command);
        assert_eq!(printed, output(&command));
        let review: Value = serde_json::from_str(&printed).unwrap();
        for seat in review["seats"].as_array().unwrap() {
            assert!((0.0..=100.0).contains(&seat["accuracy"].as_f64().unwrap()));
            assert!(seat["moments"].as_array().unwrap().len() <= 6);
        }
    }
    assert!(refusal(1, "review README.md").contains("README.md"));
}

fn begin(setup: &str, seed: u64) -> (Headless, Entity) {
    let mut app = games().headless_with(TapePlugin);
    let match_id = app.start(setup, seed).unwrap();
    Recording::begin(app.world_mut(), match_id);
    (app, match_id)
}

fn play(app: &mut Headless, match_id: Entity, seconds: f32) -> (Recording, Report) {
    let report = app.finish(match_id, Ticks::from_seconds(seconds)).unwrap();
    (
        app.world().get::<Recording>(match_id).unwrap().clone(),
        report,
    )
}

fn played(setup: &str) -> (Recording, Report) {
    let (mut app, match_id) = begin(setup, 1);
    play(&mut app, match_id, 900.0)
}

fn course(recording: &Recording) -> Vec<Vec<f32>> {
    let seconds = 0..recording.readings().len();
    seconds.map(|second| chances(recording, second)).collect()
}

#[test]
fn every_mode_for_several_has_weights_and_starts_level_between_equals() {
    for game in games().headless().catalogue().games() {
        let judge = game.judge().unwrap();
        let file = coach::learning::JudgeFile::parse(judge.file, judge.signs).unwrap();
        for mode in game.modes {
            let Some(&seats) = mode.seats.iter().find(|&&seats| seats > 1) else {
                continue;
            };
            let setup = format!("{} --mode {}", game.name, mode.name);
            assert!(file.scales(mode.name).is_some(), "{setup}");
            let (mut app, match_id) = begin(&(setup + &" --seat casual".repeat(seats)), 1);
            let (recording, _) = play(&mut app, match_id, 0.0);
            let is_level = |chance: &f32| (chance * seats as f32 - 1.0).abs() < 1e-4;
            let start = chances(&recording, 0);
            assert!(
                start.len() == seats && start.iter().all(is_level),
                "{}: {start:?}",
                mode.name
            );
        }
    }
}

#[test]
fn the_chances_know_nothing_of_the_future_and_end_with_the_winner() {
    for setup in [
        "pong --goal 5 --seat casual --seat casual",
        "arkanoid --goal 1 --seat casual --seat casual",
        "tetris --rounds 2 --seat casual --seat casual",
        "tetris --mode sprint --goal 20 --seat casual --seat koa",
    ] {
        let (mut app, match_id) = begin(setup, 1);
        let early = course(&play(&mut app, match_id, 20.5).0);
        let (recording, report) = play(&mut app, match_id, 900.0);
        let whole = course(&recording);
        assert_eq!(early, whole[..21], "{setup}");
        let last = whole.last().unwrap()[report.winner.unwrap().index()];
        assert!(last > 0.6, "{setup}: {last}");
    }
}

#[test]
fn a_released_replay_has_chances_and_highlights() {
    let mut runner = ReplayRunner::new(&games());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(REPLAYS);
    for path in sim::files::list(&folder) {
        let (replay, report) = runner.open(&Replay::read(&path).unwrap()).unwrap();
        let seats = report.seats.len();
        for chances in course(replay.recording()) {
            let sum: f32 = chances.iter().sum();
            assert_eq!(chances.len(), if seats > 1 { seats } else { 0 });
            assert!(seats == 1 || (sum - 1.0).abs() < 1e-5, "{path:?}");
        }
        let reel = highlights(replay.recording());
        assert!(
            reel.is_sorted_by(|one, next| one.at < next.from),
            "{path:?}"
        );
        for moment in reel {
            assert!(
                moment.from < moment.at && moment.at <= replay.length(),
                "{path:?}"
            );
            assert!(moment.seat.index() < seats && (1..=32).contains(&moment.label.len()));
        }
    }
}

#[test]
fn replay_prints_the_chances_of_each_second() {
    let path = format!("{REPLAYS}/pong-versus.replay");
    let replay = Replay::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(&path)).unwrap();
    let (opened, report) = ReplayRunner::new(&games()).open(&replay).unwrap();
    let printed = output(&format!("replay {path} --chances"));
    assert_eq!(printed.lines().count(), report.seconds as usize + 1);
    for (second, line) in printed.lines().enumerate() {
        let line: Value = serde_json::from_str(line).unwrap();
        let shown: Vec<f32> = serde_json::from_value(line["chances"].clone()).unwrap();
        assert_eq!(
            (&line["second"], shown),
            (&second.into(), chances(opened.recording(), second))
        );
    }
    assert!(refusal(1, "replay README.md --chances").contains("README.md"));
}

#[test]
fn the_longest_rally_that_is_named_is_the_longest_of_the_match() {
    let (mut app, match_id) = begin("pong --seat skilled --seat skilled", 1);
    let (recording, report) = play(&mut app, match_id, 100.0);
    let reel = highlights(&recording);
    let hits = |label: &str| label.strip_prefix("Wins a rally of ")?.parse().ok();
    let named = reel.iter().filter_map(|it| hits(&it.label)).max();
    assert_eq!(
        named,
        Some(report.seats[0].stats["longest_rally"]),
        "{reel:?}"
    );
}

#[test]
fn the_last_highlight_is_the_winners() {
    for (setup, label) in [
        (
            "pong --goal 3 --seat casual --seat casual",
            "Wins the match",
        ),
        (
            "arkanoid --goal 1 --seat casual --seat casual",
            "Wins the race",
        ),
        (
            "arkanoid --mode duel --goal 1 --seat casual --seat casual",
            "Wins the duel",
        ),
        ("tetris --seat casual --seat casual", "Wins the match"),
    ] {
        let (recording, report) = played(setup);
        let last = highlights(&recording).pop().unwrap();
        assert_eq!(
            (Some(last.seat), last.label.as_str()),
            (report.winner, label),
            "{setup}"
        );
    }
}

#[test]
fn a_tetris_clear_is_called_by_its_name() {
    let (recording, report) = played("tetris --mode sprint --seat casual");
    let named = recording.feats().filter(|&(_, what)| what == "tetris");
    assert_eq!(named.count() as u64, report.seats[0].stats["tetrises"]);
    let (recording, _) = played("tetris --mode marathon --goal 20 --seat skilled");
    let reel = highlights(&recording);
    assert!(
        reel.iter().any(|it| it.label.starts_with("T-spin ")),
        "{reel:?}"
    );
}

#[test]
fn shows_are_of_many_pairs_near_on_the_tour_and_unlike_in_style() {
    let app = games().headless();
    for game in app.catalogue().games() {
        let (tour, mut pairs) = (&game.tour().opponents, BTreeSet::new());
        for seed in 0..200 {
            let setup = show(game, seed).unwrap();
            Launch::new(app.world(), &setup).unwrap();
            let place = |seat: usize| {
                let seated = |bot: &str| sim::Game::tour_seat(bot) == setup.seats[seat].player;
                tour.iter().position(|one| seated(&one.bot)).unwrap()
            };
            let [one, other] = [0, 1].map(place);
            assert!(one.abs_diff(other) <= 2 && tour[one].style != tour[other].style);
            pairs.insert((one, other));
        }
        assert!(pairs.len() >= 20, "{}: {pairs:?}", game.name);
    }
}

#[test]
fn in_a_royale_those_who_are_out_have_no_chance_and_the_last_one_wins() {
    let seats = " --seat rookie --seat mango --seat bao --seat skilled";
    let (recording, report) = played(&format!("tetris --mode royale{seats}"));
    let last = course(&recording).pop().unwrap();
    for (seat, chance) in report.seats.iter().zip(last) {
        assert_eq!(chance == 0.0, seat.stats["place"] > 2, "{report:?}");
    }
    let reel = highlights(&recording);
    assert!(
        reel.iter().any(|it| it.label == "Scores a knock-out"),
        "{reel:?}"
    );
    let last = reel.last().unwrap();
    assert_eq!(
        (Some(last.seat), &*last.label),
        (report.winner, "Wins the match")
    );
}
