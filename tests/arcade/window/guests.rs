//! Outside bots in the window.

use bevy::prelude::*;
use serde_json::json;

use super::harness::{TestWindow, folder_with};
use crate::models::follower;
use crate::program::run_in;

#[test]
fn a_named_bot_has_a_card_and_a_look_and_no_file_seats_it() {
    let folder = folder_with(json!({}));
    run_in(folder.path(), "new-bot pong mine");
    let mut app = TestWindow::playing_in(folder, "pong --seat human --seat mine");
    app.wait(1.0);
    assert_eq!(app.names(), ["You", "mine"]);
    let mut looks = app.world_mut().query::<&sim::Look>();
    assert_ne!(looks.single(app.world()).unwrap().colour, Color::WHITE);

    let mut app = app.restart();
    app.choose("Replays");
    app.tap(&[KeyCode::Enter, KeyCode::Enter]);
    app.choose("Play on");
    assert_eq!(app.names(), ["You", "master"]);

    let mut app = app.restart();
    app.set_up("Pong");
    app.choose("Player 2");
    app.assert_shows("A bot of your own.");
}

#[test]
fn a_model_draws_its_odds_and_plays_on_after_a_rewind() {
    let folder = tempfile::tempdir().unwrap();
    let seat = format!("--seat 'model:{}'", follower(folder.path()).display());
    let mut app = TestWindow::playing(&format!("pong --seat human {seat}"));
    app.wait(2.0);
    app.hold(KeyCode::Backspace, 0.3);
    app.wait(7.0);
    assert!(app.report().seats[1].stats["hits"] > 0);
    let mut sketches = app.world_mut().query::<&outside::Sketch>();
    let sketch = format!("{:?}", sketches.single(app.world()).unwrap());
    assert!(
        sketch.contains("dash up") && sketch.contains('%'),
        "{sketch}"
    );
}

#[test]
fn a_tetris_guest_plays_on_through_the_rounds_under_its_file_names() {
    let seat = "--seat 'exec:python3 examples/tetris_bot.py'";
    let mut app = TestWindow::playing(&format!("tetris {seat} --seat expert --rounds 2"));
    let mut players = app.world_mut().query::<&sim::Player>();
    let titles: Vec<_> = players.iter(app.world()).map(|it| it.title()).collect();
    assert!(
        titles.contains(&"python3 tetris_bot.py".into()),
        "{titles:?}"
    );
    app.wait_for("Rematch");
    let report = app.report();
    assert_eq!(report.end, sim::End::Finished);
    assert_eq!(report.seats[1].stats["rounds"], 2);
}
