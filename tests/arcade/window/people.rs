//! Friends, and renaming and removing players.

use bevy::prelude::KeyCode::*;
use sim::files;

use super::harness::TestWindow;

fn as_ada() -> TestWindow {
    let mut app = TestWindow::new();
    app.choose("Players");
    app.choose("Take a name");
    app.type_name("Ada");
    app.tap(&[Escape]);
    app
}

#[test]
fn a_friend_has_a_name_keys_and_a_rating_of_their_own() {
    let mut app = as_ada();
    app.set_up("Pong");
    app.choose("Player 2");
    app.choose("Someone new");
    app.type_name("Bo");
    app.choose("Keys for Bo");
    app.choose("Up");
    app.tap(&[KeyU, Escape]);
    app.choose("Play");
    assert_eq!(app.names(), ["Ada", "Bo"]);
    app.hold(KeyU, 0.3);
    assert!(app.paddle(1) > 50.0);

    // It is still theirs after a restart.
    let mut app = app.restart();
    app.choose("Continue");
    app.wait_for("Rematch");
    app.assert_shows("Bo's rating");
    let [ada, bo] = ["Ada", "Bo"].map(|name| app.stored(name));
    assert_eq!(
        [&ada, &bo].map(|it| it["bindings"].as_object().unwrap().len()),
        [0, 1]
    );
    assert_eq!(
        [&ada, &bo].map(|it| &it["standings"]["pong"]["rating"]["matches"]),
        [1, 1]
    );
    let points = [&ada, &bo].map(|it| it["standings"]["pong"]["rating"]["points"].as_f64());
    let winner = app.report().winner.unwrap().index();
    assert!(points[winner] > points[winner ^ 1]);
}

#[test]
fn a_new_name_keeps_everything_and_a_taken_one_is_refused() {
    let mut app = as_ada();
    app.choose("Pong");
    app.tap(&[Enter]);
    app.play_like("expert");
    app.tap(&[Enter]);
    app.wait(1.0);
    let mut app = app.restart();
    app.choose("Ada");
    app.choose("Someone new");
    app.type_name("Bo");
    for label in ["Bo", "Ada", "Ada", "Rename me"] {
        app.choose(label);
    }
    app.type_name("bo");
    app.assert_shows("Bo is someone else's name");
    app.type_name("b");

    let mut app = app.restart();
    assert!(app.stored("Ada").is_null());
    assert_eq!(
        app.stored("bob")["standings"]["pong"]["stars"]["rookie"][0],
        true
    );
    app.choose("Records");
    app.assert_shows("1.  bob");
    app.tap(&[Escape]);
    app.choose("Continue");
    assert_eq!(app.names()[0], "bob");
}

#[test]
fn removing_a_player_asks_first_and_leaves_their_replays() {
    let mut app = as_ada();
    app.choose("Pong");
    app.tap(&[Enter]);
    app.wait(1.0);
    let mut app = app.restart();
    app.choose("Ada");
    app.choose("Remove me");
    app.tap(&[Enter]);
    assert!(app.stored("Ada").is_object());
    app.choose("Remove me");
    app.choose("Remove them");
    assert!(app.stored("Ada").is_null() && !app.words().contains("Ada"));
    let counts = ["saves", "replays"].map(|part| files::list(&app.folder().join(part)).len());
    assert_eq!(counts, [0, 1]);
}
