//! What a release has stored opens whole in the window.

use std::fs;
use std::sync::Arc;

use bevy::prelude::KeyCode::*;
use serde_json::json;
use shell::Opening;
use sim::files;

use super::desk::Desk;
use crate::files::{fixtures, pack, unpack};

pub(crate) fn copy_of_fixtures() -> Arc<tempfile::TempDir> {
    let folder = tempfile::tempdir().unwrap();
    for part in ["", "saves", "replays"] {
        fs::create_dir_all(folder.path().join(part)).unwrap();
        for file in files::list(&fixtures().join(part)) {
            fs::copy(
                &file,
                folder.path().join(part).join(file.file_name().unwrap()),
            )
            .unwrap();
        }
    }
    Arc::new(folder)
}

#[test]
fn stored_settings_players_records_and_saves_open_whole() {
    let mut desk = Desk::open(copy_of_fixtures(), |_| Opening::Menu);
    assert_eq!(desk.world().resource::<stage::Comfort>().music, 50);
    desk.assert_shows("Ada");
    desk.choose("Records");
    desk.assert_shows("0 won, 1 lost");
    desk.tap(&[ArrowDown, ArrowRight]);
    desk.assert_shows("1.  Ada");
    for (index, game) in ["pong", "arkanoid", "tetris"].into_iter().enumerate() {
        let mut desk = Desk::open(copy_of_fixtures(), |_| Opening::Menu);
        desk.tap(&[ArrowLeft; 2]);
        desk.tap(&[ArrowRight].repeat(index));
        desk.choose("Continue");
        let saved = unpack(&fixtures().join(format!("saves/{game}-Ada.save"))).unwrap();
        assert_eq!(json!(desk.report().hash), saved[0]["report"]["hash"]);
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
    let mut desk = Desk::open(folder, |_| Opening::Menu);
    desk.tap(&[ArrowLeft; 2]);
    desk.choose("Continue");
    desk.tap(&[KeyR]);
    assert_eq!(
        (desk.names()[1].as_str(), trace.exists()),
        ("master", false)
    );
}
