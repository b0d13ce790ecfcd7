//! Live tournaments.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::{Value, json};
use shell::{Opening, TournamentPlugin};
use sim::{Elapsed, Next, Report};
use tape::Head;
use tempfile::TempDir;

use super::harness::{TestWindow, copy_of, folder_with, games};
use super::layouts::assert_fits;
use crate::program;

const FIVE: &str =
    "pong --seat casual --seat gully --seat wally --seat pip --seat jelly --goal 2 --seed 5";

fn watch_in(folder: Arc<TempDir>, arguments: &str) -> TestWindow {
    let (games, words) = (games(), format!("tournament --watch {arguments}"));
    let words = shlex::split(&words.replace('\\', r"\\")).unwrap();
    let headless = games.headless();
    let mut commands = (lab::COMMANDS.iter()).map(|it| ((it.define)(headless.catalogue()), it.run));
    let (flags, run) = commands.find(|it| it.0.get_name() == "tournament").unwrap();
    let Ok(Next::Tournament(asked)) = run(&flags.get_matches_from(words), &games) else {
        panic!("{arguments} opens no tournament");
    };
    TestWindow::with_plugin(games, folder, |_| Opening::Menu, TournamentPlugin(*asked))
}

fn watch(arguments: &str) -> TestWindow {
    watch_in(folder_with(json!({})), arguments)
}

fn reports(folder: &Path) -> BTreeMap<String, Report> {
    let read = |path: std::path::PathBuf| {
        let name = path.file_name().unwrap().display().to_string();
        (name, Head::read(&path).unwrap().report)
    };
    sim::files::list(folder).into_iter().map(read).collect()
}

fn results(app: &mut TestWindow) -> Vec<Value> {
    let file = std::fs::read(app.folder().join("tournaments.json")).unwrap();
    let all: Value = serde_json::from_slice(&file).unwrap();
    let latest = all["begun"]
        .as_object()
        .unwrap()
        .values()
        .next_back()
        .unwrap();
    latest["tournament"]["results"].as_array().unwrap().clone()
}

fn total_ticks(app: &mut TestWindow) -> u32 {
    let mut matches = app.world_mut().query::<&Elapsed>();
    matches.iter(app.world()).map(|it| it.0.0).sum()
}

#[test]
fn the_window_has_the_results_of_the_lab_even_if_it_is_left_half_way() {
    for terms in [
        format!("{FIVE} --games 2 --max-seconds 14"),
        format!("{FIVE} --knock-out"),
        "tetris --seat casual --seat skilled --games 2 --rounds 1 --seed 2".into(),
        "arkanoid --seat skilled --seat expert --games 2 --goal 1 --max-seconds 40 --seed 3".into(),
    ] {
        let [unseen, seen] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let record = |folder: &TempDir| format!("{terms} --record '{}'", folder.path().display());
        program::output(&format!("tournament {}", record(&unseen)));

        let mut app = watch(&record(&seen));
        app.wait(7.0);
        assert!(app.match_count() <= 16);
        app.close();
        let mut app = watch_in(copy_of(app.folder()), &record(&seen));
        app.frames(20);
        assert!(total_ticks(&mut app) > 800, "{terms} has started again");
        app.choose("Skip");
        app.wait_for("CHAMPION");
        app.folder();
        let expected = reports(unseen.path());
        assert!(expected.len() > 1 && expected.len() == results(&mut app).len());
        assert_eq!(reports(seen.path()), expected, "{terms}");
    }
}

#[test]
fn from_the_menu_sixteen_matches_run_at_once_and_go_on_later() {
    let mut app = TestWindow::new();
    app.choose("Tournaments");
    app.assert_shows("8 players, who all meet twice: 56 matches.");
    app.choose("Start");
    app.wait(2.0);
    assert_eq!(app.match_count(), 16);
    let before = total_ticks(&mut app);
    app.tap(&[Equal, Equal]);
    app.wait(1.0);
    let left_at = total_ticks(&mut app);
    assert!(left_at - before > 16 * 200);
    app.tap(&[Escape]);
    assert_eq!(app.match_count(), 3, "only the cabinets play");

    app.choose("Players");
    app.choose("Take a name");
    app.type_name("Ada");
    let mut app = app.restart();
    app.choose("Tournaments");
    app.choose("Pong league");
    app.frames(20);
    assert!(total_ticks(&mut app) > left_at);
    app.tap(&[Escape]);
    app.choose("Tournaments");
    app.focus("Pong league");
    app.tap(&[ArrowRight]);
    app.choose("Discard it");
    assert!(!app.words().contains("Pong league"));
    assert!(sim::files::list(&app.folder().join("tournaments")).is_empty());
}

#[test]
fn a_match_fills_the_screen_and_its_bot_has_its_seat_back_from_a_visitor() {
    let mut app = watch(&format!("{FIVE} --games 2"));
    app.frames(20);
    app.choose("Match 1");
    app.assert_shows("Take seat 1");
    let before = total_ticks(&mut app);
    app.wait(1.0);
    assert!(
        total_ticks(&mut app) - before > 16 * 110,
        "the others go on"
    );
    app.tap(&[KeyT, KeyR]);
    app.assert_shows("played once");
    app.tap(&[Escape]);
    app.choose("Back to the tournament");
    app.choose("Skip");
    app.wait_for("CHAMPION");
    let helped = results(&mut app)
        .into_iter()
        .filter(|it| it["helped"] == true);
    assert_eq!(helped.count(), 1);

    app.choose("Matches");
    app.tap(&[Enter]);
    app.assert_shows("Play on from here");
    app.tap(&[Escape, Escape]);
    app.assert_shows("CHAMPION");
}

#[test]
fn a_persons_match_waits_for_them_and_survives_a_crash() {
    let mut app = watch(
        "pong --seat human --seat master --seat casual --seat rookie --knock-out --games 1 --goal 9",
    );
    app.choose("Skip");
    app.wait_until(|app| !app.words().contains("Playing the rest"));
    assert_eq!((results(&mut app).len(), app.match_count()), (1, 0));
    app.assert_shows("You v Rookie");
    app.choose("Match 1");
    app.wait(6.0);
    app.hang_disk();

    let mut app = app.crash();
    app.choose("Tournaments");
    app.choose("Pong cup");
    app.choose("Match 1");
    assert!(app.ticks() > 100 && app.names()[0] == "You");
    app.wait_for("Back to the tournament");
    app.tap(&[Enter]);
    assert_eq!(results(&mut app).len(), 2);
}

#[test]
fn the_menu_never_starts_a_stored_tournaments_program() {
    let mut app =
        watch("pong --seat 'exec:python3 examples/paddle_bot.py' --seat casual --games 2");
    app.frames(10);
    let mut app = app.restart();
    app.choose("Tournaments");
    app.choose("Pong league");
    app.assert_shows("The same command goes on with it.");
    assert_eq!(app.match_count(), 0);
}

#[test]
fn a_stored_tournament_of_the_first_format_opens_whole() {
    let folder = folder_with(json!({}));
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tournaments-v1.json");
    std::fs::copy(fixture, folder.path().join("tournaments.json")).unwrap();
    let mut app = TestWindow::open(folder, |_| Opening::Menu);
    app.choose("Tournaments");
    app.choose("Pong cup");
    app.assert_shows("Quarter-final");
    app.choose("Matches");
    app.assert_shows(
        "Casual beat Rookie | 2 – 0 | Casual beat Rookie | 2 – 0 | Wally beat Pip | 4 – 2",
    );
}

#[test]
fn each_screen_of_a_tournament_fits_a_phone() {
    for (width, height, kind) in [(390.0, 844.0, "Cup, best"), (844.0, 390.0, "League")] {
        let mut app = TestWindow::new();
        app.resize(width, height);
        for label in ["Tournaments", kind, "You", "Start", "Matches"] {
            app.choose(label);
            assert_fits(&mut app);
        }
    }
}

#[test]
fn a_match_that_a_newer_version_saved_is_left_as_it_is() {
    let mut app = watch("pong --seat master --seat expert --games 2");
    app.wait(2.0);
    let mut app = app.restart();
    let save = sim::files::list(&app.folder().join("tournaments")).remove(0);
    let mut newer = flate2::write::GzEncoder::new(Vec::new(), default());
    std::io::Write::write_all(&mut newer, b"{\"version\":99}\n").unwrap();
    let newer = newer.finish().unwrap();
    std::fs::write(&save, &newer).unwrap();
    app.choose("Tournaments");
    app.choose("Pong league");
    app.assert_shows("from a newer arcade");
    app.wait(6.0);
    app.close();
    assert_eq!(std::fs::read(save).unwrap(), newer);
}
