//! The ways to lose a save, a replay or a level that are closed.

use std::fs;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::AppLifecycle;
use serde_json::Value;
use shell::Opening;
use sim::files;
use tape::Head;

use super::harness::TestWindow;
use crate::files::fixtures;

fn heads(app: &mut TestWindow, part: &str) -> Vec<Head> {
    let paths = files::list(&app.folder().join(part));
    paths.iter().map(|path| Head::read(path).unwrap()).collect()
}

fn play_for(app: &mut TestWindow, seconds: f64) -> u64 {
    app.tap(&[Enter, Enter]);
    app.wait(seconds);
    let seed = app.report().seed;
    app.tap(&[Escape]);
    app.choose("Menu");
    seed
}

#[test]
fn no_other_match_replaces_a_persons_save_which_stays_until_it_is_discarded() {
    let mut app = TestWindow::new();
    let mut other = app.another();
    let seeds = [
        play_for(&mut app, 2.0),
        play_for(&mut other, 1.0),
        play_for(&mut app, 1.0),
    ];
    // Watching, with a seat taken for a moment.
    app.set_up("Pong");
    app.focus("Player 1");
    app.tap(&[ArrowRight]);
    app.choose("Watch");
    app.tap(&[KeyT]);
    app.wait(1.0);
    let mut app = app.restart();
    let saved: Vec<_> = heads(&mut app, "saves")
        .iter()
        .map(|it| it.report.seed)
        .collect();
    assert!(saved.len() == 4 && seeds.iter().all(|seed| saved.contains(seed)));

    app.set_up("Pong");
    app.choose("Saved matches");
    app.tap(&[ArrowRight]);
    app.choose("Discard");
    app.tap(&[Enter]);
    assert_eq!(
        (app.report().seed, heads(&mut app, "saves").len()),
        (seeds[1], 3)
    );
}

#[test]
fn starting_again_gives_up_the_save_and_keeps_the_replay() {
    let mut app = TestWindow::playing("pong");
    app.wait(6.0);
    app.tap(&[KeyR]);
    assert_eq!(
        ["saves", "replays"].map(|part| heads(&mut app, part).len()),
        [0, 1]
    );
}

#[test]
fn two_copies_that_continue_one_save_lose_neither_and_count_it_once() {
    let mut first = TestWindow::playing("pong --goal 3");
    first.wait(1.0);
    let mut first = first.restart();
    let mut second = first.another();
    first.choose("Continue");
    second.choose("Continue");
    for (app, key) in [(&mut first, ArrowUp), (&mut second, ArrowDown)] {
        app.wait(1.6);
        app.hold(key, 0.5);
        app.tap(&[Escape]);
        app.folder();
    }
    let saved: Vec<_> = heads(&mut first, "saves")
        .into_iter()
        .map(|it| it.report)
        .collect();
    assert!(saved.contains(&first.report()) && saved.contains(&second.report()));

    for app in [&mut first, &mut second] {
        app.tap(&[Escape]);
        app.wait_for("Rematch");
        app.folder();
    }
    second.assert_shows("counts only once");
    let players = fs::read_to_string(first.folder().join("players.json")).unwrap();
    let players: Value = serde_json::from_str(&players).unwrap();
    assert_eq!(
        players["people"][""]["standings"]["pong"]["rating"]["matches"],
        1
    );
    assert_eq!(
        ["saves", "replays"].map(|part| heads(&mut first, part).len()),
        [0, 2]
    );
}

#[test]
fn a_hidden_tab_keeps_the_match_and_its_replay_in_that_very_frame() {
    let mut app = TestWindow::playing("pong");
    app.wait(2.0);
    app.send(AppLifecycle::Suspended);
    app.frames(1);
    let now = app.report();
    let mut app = app.crash();
    for part in ["saves", "replays"] {
        assert_eq!(heads(&mut app, part)[0].report, now);
    }
}

#[test]
fn only_the_data_folders_own_oldest_replays_are_pruned_and_none_with_a_star() {
    let mut app = TestWindow::new();
    play_for(&mut app, 1.0);
    let replays = app.folder().join("replays");
    let starred = files::list(&replays).remove(0);
    let friends = replays.join("match-20200101000000000-pong.replay");
    app.choose("Replays");
    app.tap(&[ArrowRight]);
    app.choose("Star");
    app.assert_shows("starred");
    fs::copy(&starred, &friends).unwrap();
    app.tap(&[Escape]);
    app.choose("Pong");
    app.tap(&[Enter]);
    for _ in 0..103 {
        // A match is known by the millisecond at which it began.
        std::thread::sleep(std::time::Duration::from_millis(2));
        app.tap(&[KeyR]);
    }
    app.folder();
    assert!(starred.exists() && friends.exists());
    assert_eq!(files::list(&replays).len(), 102);
}

#[test]
fn a_replay_is_imported_exported_and_deleted_from_the_menu() {
    let mut app = TestWindow::new();
    let window = app.window();
    let path_buf = fixtures().join("replays/pong-wall.replay");
    app.world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    app.frames(4);
    assert_eq!(app.report().mode, "wall");
    app.tap(&[Escape, ArrowRight]);
    app.choose("Export");
    app.assert_shows("Save it here");
    app.tap(&[Escape, ArrowRight]);
    app.choose("Delete");
    assert_eq!(heads(&mut app, "replays").len(), 1);
    app.choose("Delete it for good");
    assert_eq!(heads(&mut app, "replays").len(), 0);
    app.choose("Import");
    app.assert_shows("OPEN A REPLAY OR LEVELS");
}

#[test]
fn a_disk_that_takes_nothing_gets_one_notice_and_quitting_says_what_would_be_lost() {
    let mut app = TestWindow::playing("pong");
    let blocks = ["saves", "replays"].map(|part| app.folder().join(part));
    blocks
        .iter()
        .for_each(|block| fs::write(block, "in the way").unwrap());
    let mut notices = app
        .world()
        .resource::<Messages<stage::Notice>>()
        .get_cursor();
    let mut count = 0;
    for frame in 0..1000 {
        if frame == 700 {
            app.close();
        }
        app.frames(1);
        app.folder();
        count += notices.read(app.world().resource()).count();
    }
    assert_eq!((count, app.should_exit()), (1, None));
    app.assert_shows("the match of 20");
    app.assert_shows("the replay match-");

    fs::remove_file(&blocks[0]).unwrap();
    app.choose("Quit anyway");
    assert_eq!(heads(&mut app, "saves").len(), 1);
}

#[test]
fn an_exit_that_loses_something_is_an_error() {
    let mut app = TestWindow::playing("pong");
    fs::write(app.folder().join("saves"), "in the way").unwrap();
    app.wait(1.0);
    app.world_mut().write_message(AppExit::Success);
    app.frames(1);
    assert_eq!(app.should_exit(), Some(AppExit::error()));
}

#[test]
fn the_editors_unsaved_work_is_offered_next_time_until_it_is_saved() {
    let editor = |_: &_| Opening::Screen {
        name: "editor",
        file: None,
    };
    let mut app = TestWindow::open(tempfile::tempdir().unwrap().into(), editor);
    app.tap(&[ArrowRight, Space]);
    app.world_mut().write_message(AppExit::Success);
    app.frames(1);

    let mut app = app.crash();
    app.set_up("Arkanoid");
    app.choose("Level editor");
    app.assert_shows("Go on with it");
    app.tap(&[Enter, KeyS, Escape]);
    let saved = fs::read_to_string(files::list(&app.folder().join("levels")).remove(0)).unwrap();
    assert!(saved.contains(".#."), "{saved}");
    assert_eq!(files::list(&app.folder().join("drafts")).len(), 0);
}

#[test]
fn the_player_is_told_when_a_recording_stops_at_its_limit() {
    let mut app = TestWindow::playing("pong");
    app.wait(1.0);
    let game = app.match_id();
    // The hours that it would have taken to get there.
    let limit = sim::Ticks(6 * 3600 * sim::TICKS_PER_SECOND);
    app.world_mut().get_mut::<sim::Elapsed>(game).unwrap().0 = limit - sim::Ticks(10);
    app.wait(0.5);
    app.assert_shows("the limit of 6 hours");
    app.tap(&[Backspace]);
    app.assert_shows("cannot be rewound");
    assert!(app.ticks() > limit.0);
}
