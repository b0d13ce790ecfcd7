//! What a release has stored opens whole in the window.

use std::sync::Arc;

use bevy::prelude::KeyCode::*;
use serde_json::{Value, json};
use shell::Opening;

use super::harness::{TestWindow, copy_of};
use crate::files::{fixtures, pack, unpack};

pub(crate) fn copy_of_fixtures() -> Arc<tempfile::TempDir> {
    copy_of(&fixtures())
}

#[test]
fn stored_settings_players_records_and_saves_open_whole() {
    let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
    assert_eq!(app.world().resource::<stage::Comfort>().music, 50);
    app.assert_shows("Ada");
    app.choose("Pong");
    app.assert_shows("won 0 and lost 1");
    app.tap(&[Escape]);
    app.choose("Records");
    app.assert_shows("1.  Ada");
    for (title, game) in [
        ("Pong", "pong"),
        ("Arkanoid", "arkanoid"),
        ("Tetris", "tetris"),
    ] {
        let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
        app.focus(title);
        app.choose("Continue");
        let saved = unpack(&fixtures().join(format!("saves/{game}-Ada.save"))).unwrap();
        assert_eq!(json!(app.report().hash), saved[0]["report"]["hash"]);

        // What has been counted since the release has to agree with the replay of the next save.
        app.wait(3.0);
        app.tap(&[Escape]);
        let played_on = app.report();
        let mut app = app.restart();
        app.focus(title);
        app.choose("Continue");
        assert_eq!(app.report(), played_on);
    }
}

#[test]
fn a_save_never_starts_a_command_or_names_a_file_to_write() {
    let folder = copy_of_fixtures();
    let (save, trace) = (
        folder.path().join("saves/pong-Ada.save"),
        folder.path().join("trace"),
    );
    let mut lines = unpack(&save).unwrap();
    lines[0]["notes"]["setup"]["seats"][1] =
        json!({"player": format!("exec:touch {}", trace.display()), "options": {"bot-log": trace}});
    pack(&save, &lines);
    let mut app = TestWindow::open(folder, |_| Opening::Menu);
    app.focus("Pong");
    app.choose("Continue");
    app.tap(&[KeyR]);
    assert_eq!((app.names()[1].as_str(), trace.exists()), ("master", false));
}

#[test]
fn the_machines_old_progress_goes_to_those_who_played_and_a_newcomer_has_their_own() {
    let first_levels = |app: &mut TestWindow| {
        app.set_up("Arkanoid");
        app.choose("Rules");
        let offered = app.words().contains("Start at");
        app.tap(&[Escape]);
        offered
    };
    let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
    assert!(first_levels(&mut app));
    app.choose("Ada");
    app.choose("Someone new");
    app.type_name("B");
    let mut app = app.restart();
    assert!(!first_levels(&mut app));
    let players = std::fs::read_to_string(app.folder().join("players.json")).unwrap();
    let players: Value = serde_json::from_str(&players).unwrap();
    let reached = ["Ada", "B"].map(|name| players["people"][name]["reached"].clone());
    assert_eq!(reached, [json!({"arkanoid": 4}), json!({})]);
}

#[test]
fn a_lost_match_in_an_old_table_is_not_said_to_hold_a_record() {
    let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
    app.choose("Replays");
    app.assert_shows("Ada v rookie");
    app.assert_shows("1 to 3 in");
    assert!(!app.words().contains("holds a record"));
}

/// Every value of the old is in the new, where it was.
#[track_caller]
fn assert_holds(new: &Value, old: &Value) {
    match old.as_object() {
        Some(fields) => fields
            .iter()
            .for_each(|(name, old)| assert_holds(&new[name], old)),
        None => assert_eq!(new, old),
    }
}

#[test]
fn players_and_records_of_later_formats_open_whole() {
    let read = |path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    for stored in ["v2/players.json", "v2/records.json", "v3/players.json"] {
        let (folder, stored) = (copy_of_fixtures(), fixtures().with_file_name(stored));
        let copy = folder.path().join(stored.file_name().unwrap());
        std::fs::copy(&stored, &copy).unwrap();
        // Choosing the player, and starring a replay and taking the star away, writes both again.
        let mut app = TestWindow::open(folder, |_| Opening::Menu);
        app.choose("Ada");
        app.choose("Ada");
        app.choose("Replays");
        app.tap(&[ArrowRight, Enter, ArrowRight, Enter]);
        app.folder();
        let (new, mut old) = (read(copy), read(stored));
        old["version"] = new["version"].clone();
        assert_holds(&new, &old);
    }
}

#[test]
fn a_rung_that_was_beaten_before_there_was_a_tour_opens_the_tour_up_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let pong = json!({"rating": {"points": 1520.0, "matches": 9}, "against": {"casual": {"wins": 2, "losses": 1}}});
    let players = json!({"version": 2, "people": {"": {"standings": {"pong": pong}}}});
    std::fs::write(folder.path().join("players.json"), players.to_string()).unwrap();
    let mut app = TestWindow::open(folder.into(), |_| Opening::Menu);
    app.choose("Pong");
    app.focus("Casual");
    app.assert_shows("won 2 and lost 1");
    app.assert_shows("Play Casual");
    app.tap(&[Escape]);
    app.choose("Trophies");
    app.assert_shows("1,520");
}
