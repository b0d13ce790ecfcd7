//! What a release has stored opens whole in the window.

use std::sync::Arc;

use bevy::prelude::KeyCode::*;
use serde_json::json;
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
    app.choose("Records");
    app.assert_shows("0 won, 1 lost");
    app.tap(&[ArrowDown, ArrowRight]);
    app.assert_shows("1.  Ada");
    for (index, game) in ["pong", "arkanoid", "tetris"].into_iter().enumerate() {
        let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
        app.tap(&[ArrowLeft; 2]);
        app.tap(&[ArrowRight].repeat(index));
        app.choose("Continue");
        let saved = unpack(&fixtures().join(format!("saves/{game}-Ada.save"))).unwrap();
        assert_eq!(json!(app.report().hash), saved[0]["report"]["hash"]);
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
    app.tap(&[ArrowLeft; 2]);
    app.choose("Continue");
    app.tap(&[KeyR]);
    assert_eq!((app.names()[1].as_str(), trace.exists()), ("master", false));
}

#[test]
fn the_machines_old_progress_goes_to_those_who_played_and_a_newcomer_has_their_own() {
    let first_levels = |app: &mut TestWindow| {
        app.tap(&[ArrowLeft, ArrowLeft, ArrowRight, Enter]);
        let offered = app.words().contains("Start at");
        app.tap(&[Escape]);
        offered
    };
    let mut app = TestWindow::open(copy_of_fixtures(), |_| Opening::Menu);
    assert!(first_levels(&mut app));
    app.choose("Ada");
    app.choose("Someone new");
    app.type_key(KeyB, true, Some("B"));
    app.frames(2);
    app.tap(&[Enter]);
    let mut app = app.restart();
    assert!(!first_levels(&mut app));
    let players = std::fs::read_to_string(app.folder().join("players.json")).unwrap();
    let players: serde_json::Value = serde_json::from_str(&players).unwrap();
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

#[test]
fn players_and_records_of_format_2_open_whole() {
    let folder = copy_of_fixtures();
    let read = |path| serde_json::from_slice::<serde_json::Value>(&std::fs::read(path).unwrap());
    let names = ["players.json", "records.json"];
    let stored = names.map(|name| fixtures().with_file_name("v2").join(name));
    for (name, stored) in names.iter().zip(&stored) {
        std::fs::copy(stored, folder.path().join(name)).unwrap();
    }
    // Choosing the player, and starring a replay and taking the star away, writes both again.
    let mut app = TestWindow::open(folder, |_| Opening::Menu);
    app.choose("Ada");
    app.choose("Ada");
    app.choose("Replays");
    app.tap(&[ArrowRight, Enter, ArrowRight, Enter]);
    for (name, stored) in names.iter().zip(stored) {
        assert_eq!(
            read(app.folder().join(name)).unwrap(),
            read(stored).unwrap()
        );
    }
}
