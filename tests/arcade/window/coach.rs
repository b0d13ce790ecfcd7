//! Reviews, second tries, drills, the practice room and races.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::json;
use sim::Remark;

use super::harness::{TestWindow, copy_of};
use super::layouts::assert_fits;
use crate::program::output;
use crate::tetris::one_drop;

/// The work is on another thread, and a test's seconds pass in an instant.
fn wait_for_review(app: &mut TestWindow) {
    while app.words().contains("Judging each") {
        std::thread::sleep(std::time::Duration::from_millis(5));
        app.frames(1);
    }
    app.frames(4);
}

/// At the review of a match that was lost on purpose.
fn reviewed(setup: &str) -> TestWindow {
    let mut app = TestWindow::playing(setup);
    while !app.words().contains("Rematch") {
        app.tap(&[Space]);
        app.wait(0.5);
    }
    app.choose("Review");
    wait_for_review(&mut app);
    app
}

fn only_replay(app: &mut TestWindow) -> String {
    let mut replays = std::fs::read_dir(app.folder().join("replays")).unwrap();
    shlex::try_quote(replays.next().unwrap().unwrap().path().to_str().unwrap())
        .unwrap()
        .into()
}

const LOST: [&str; 3] = [
    "pong --seat human --seat skilled --goal 3",
    "arkanoid --seat human",
    "tetris --mode marathon --seat human",
];

#[test]
fn a_lost_match_gets_the_review_that_the_command_prints_and_its_answer_passes() {
    for setup in LOST {
        let mut app = reviewed(setup);
        let printed = output(&format!("review {}", only_replay(&mut app)));
        app.assert_shows(printed.lines().next().unwrap());
        app.assert_shows("You lost most by");
        app.assert_shows("Drill: ");
        assert!(
            app.focused().starts_with("Blunder at"),
            "{setup}: {}",
            app.words()
        );
        let match_id = app.match_id();
        let remark = app.world().get::<Remark>(match_id).unwrap();
        assert!(
            !remark.wrong.is_empty() && !remark.right.is_empty(),
            "{setup}"
        );
        for (width, height) in [(390.0, 844.0), (844.0, 390.0), (1280.0, 720.0)] {
            app.resize(width, height);
            assert_fits(&mut app);
        }

        app.tap(&[Enter]);
        app.assert_shows("Do better with this");
        let match_id = app.match_id();
        assert_eq!(
            app.world().get::<Remark>(match_id),
            None,
            "the answer is hidden"
        );
        app.tap(&[Space]);
        app.wait_for("Select");
        assert!(!app.words().contains("That is better"), "{setup}");
        app.choose("Show me");
        app.wait_for("In the match: ");
        app.wait(1.0);
        app.choose("Back");
        app.assert_shows("You lost most by");
    }
}

#[test]
fn a_blunder_comes_back_when_it_is_due_and_a_match_counts_once() {
    let mut app = reviewed(LOST[0]);
    app.tap(&[Escape]);
    app.choose("Replays");
    app.tap(&[Enter, KeyR]);
    wait_for_review(&mut app);
    app.assert_shows("You lost most by");
    let mut person = app.stored("");
    let learning = &mut person["standings"]["pong"]["learning"];
    assert_eq!(learning["reviewed"].as_object().unwrap().len(), 1);

    learning["blunders"][0]["due"] = json!("2020-01-01");
    let (folder, players) = (
        copy_of(app.folder()),
        json!({"version": 3, "people": {"": person}}),
    );
    std::fs::write(folder.path().join("players.json"), players.to_string()).unwrap();
    let mut app = TestWindow::open(folder, |_| shell::Opening::Menu);
    app.choose("Coach");
    app.assert_shows("1 moment from your own matches");
    app.choose("Your blunders");
    app.tap(&[Space]);
    app.wait_for("Select");
    app.choose("Next");
    app.assert_shows("None is due");
}

#[test]
fn every_drill_opens_from_the_menu_and_shows_its_answer() {
    let mut app = TestWindow::new();
    app.choose("Coach");
    let games = app.world().resource::<sim::Catalogue>().games().to_vec();
    for drill in games
        .iter()
        .flat_map(|game| game.coaching().unwrap().drills)
    {
        app.choose(drill.title);
        app.assert_shows("level 1 of 10");
        assert_fits(&mut app);
        app.tap(&[KeyH]);
        app.wait_for("Select");
        let match_id = app.match_id();
        assert!(
            app.world().get::<sim::Marked>(match_id).unwrap().has_passed,
            "{}",
            drill.name
        );
        app.choose("Back");
    }
    assert!(!app.folder().join("replays").exists());
}

#[test]
fn the_practice_room_undoes_and_paints_and_its_replay_verifies() {
    let mut app = TestWindow::playing("tetris --mode practice");
    let pieces = |app: &mut TestWindow| app.report().seats[0].figure("pieces");
    app.wait(4.0);
    app.tap(&[Space, Space, Space, KeyU, KeyU]);
    assert_eq!(pieces(&mut app), 1);
    app.tap(&[KeyI]);
    assert_eq!(pieces(&mut app), 2);
    app.tap(&[KeyN, KeyB]);
    let match_id = app.match_id();
    assert!(
        !app.world()
            .get::<Remark>(match_id)
            .unwrap()
            .right
            .is_empty()
    );

    let cells = |app: &mut TestWindow| app.state()["members"][0]["tetris.matrix"].clone();
    let before = cells(&mut app);
    app.click_at(Vec2::new(640.0, 250.0), MouseButton::Left);
    assert_ne!(cells(&mut app), before);

    // The brush paints a stroke while its key is down, and that is one step to undo.
    let before = cells(&mut app);
    app.hold(Digit4, 1.2);
    app.key(Digit5, true);
    app.tap(&[Digit3, Digit3]);
    app.key(Digit5, false);
    assert_ne!(cells(&mut app), before);
    app.tap(&[KeyU]);
    assert_eq!(cells(&mut app), before);
    app.wait(60.0);
    assert_eq!(pieces(&mut app), 2, "nothing falls");
    app.tap(&[Escape]);
    app.choose("Menu");
    output(&format!("replay {} --verify", only_replay(&mut app)));
}

#[test]
fn a_replay_steps_by_piece_and_opens_in_the_practice_room() {
    let mut app = reviewed(LOST[2]);
    app.tap(&[Escape]);
    app.choose("Replays");
    app.tap(&[Enter, Space]);
    app.assert_shows("Next piece");
    app.tap(&[ArrowRight; 5]);
    let placed = app.report().seats[0].figure("pieces");
    app.tap(&[ArrowLeft]);
    assert_eq!(app.report().seats[0].figure("pieces") + 1, placed);
    let board = app.state()["members"][0]["tetris.matrix"].clone();
    assert!(!board.is_null());
    app.tap(&[Enter]);
    app.choose("Practise this position");
    assert_eq!(app.report().mode, "practice");
    assert_eq!(app.state()["members"][0]["tetris.matrix"], board);
}

#[test]
fn a_sprint_is_raced_against_the_replay_of_the_best() {
    let folder = super::harness::folder_with(json!({}));
    let replays = folder.path().join("replays");
    output(&format!(
        "match tetris --mode sprint --seat skilled --seed 1 --record {}",
        shlex::try_quote(replays.to_str().unwrap()).unwrap()
    ));
    let best =
        json!({"figure": 60_000, "name": "You", "date": "2027-01-01", "replay": "tetris-1.replay"});
    let records = json!({"version": 2, "tables": {"tetris": {"sprint": [best]}}});
    std::fs::write(folder.path().join("records.json"), records.to_string()).unwrap();
    let mut app = TestWindow::open(folder, |_| shell::Opening::Menu);
    app.choose("Coach");
    app.choose("Race your sprint");
    app.assert_shows("Your best");
    std::thread::sleep(std::time::Duration::from_millis(300));
    app.tap(&[KeyT]);
    app.wait_for("ahead of your best");
    let mut clocks = app.world_mut().query::<&sim::Elapsed>();
    let ticks: Vec<_> = clocks.iter(app.world()).map(|it| it.0.0).collect();
    assert!(
        ticks.len() == 2 && ticks[0].abs_diff(ticks[1]) <= 6,
        "{ticks:?}"
    );
}

#[test]
fn a_dropped_match_of_tetrio_is_shown_and_reviewed() {
    let mut app = TestWindow::new();
    let (window, path_buf) = (app.window(), app.folder().join("duel.TTRM"));
    let rounds = [1, 2].map(|pieces| [one_drop("ada", false, pieces), one_drop("bo", true, 1)]);
    std::fs::write(
        &path_buf,
        json!({"version": 1, "replay": {"rounds": rounds}}).to_string(),
    )
    .unwrap();
    app.world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    app.frames(4);
    app.assert_shows("Added 1 round to your replays. Left out 1 round");
    app.tap(&[KeyR]);
    wait_for_review(&mut app);
    app.assert_shows("Ada: ");
    assert!(!app.words().contains("Drill: "), "it is nobody's own match");
}
