//! At the table: keys, pausing, watching, rewinding and changing seats.

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use sim::{End, Seat};

use super::harness::TestWindow;

/// Forty lines of O pieces, with keys that go down and up every sixth of a second.
fn sprint_at(frames_a_second: f64) -> TestWindow {
    let mut app = TestWindow::playing(&format!(
        "tetris --mode sprint --seat human --queue {}",
        "O".repeat(100)
    ));
    app.set_frame_rate(frames_a_second);
    app.wait(3.0);
    for _ in 0..20 {
        for (key, taps) in [
            (ArrowLeft, None),
            (ArrowLeft, Some(2)),
            (ArrowLeft, Some(0)),
            (ArrowRight, Some(2)),
            (ArrowRight, None),
        ] {
            for _ in 0..taps.unwrap_or(1) {
                app.key(key, true);
                app.wait(if taps.is_none() { 0.5 } else { 0.0 });
                app.key(key, false);
            }
            app.key(Space, true);
            app.key(Space, false);
            app.wait(1.0 / 6.0);
        }
    }
    app
}

#[test]
fn a_scripted_sprint_ends_the_same_at_30_60_and_144_frames_a_second() {
    let report = sprint_at(60.0).report();
    assert_eq!(
        (report.end, report.winner, report.seats[0].figure("lines")),
        (End::Finished, Some(Seat(0)), 40)
    );
    assert_eq!(
        [sprint_at(30.0).report(), sprint_at(144.0).report()],
        [report.clone(), report]
    );
}

#[test]
fn a_sprints_result_has_one_time_and_no_word_of_a_rival() {
    let mut app = sprint_at(30.0);
    app.wait_for("FINISHED");
    let (words, time) = (app.words(), app.report().seats[0].stats["milliseconds"]);
    let times: Vec<_> = words
        .split(' ')
        .filter(|word| word.starts_with("0:"))
        .collect();
    assert_eq!(times, [&format!("0:{:02}.{:03}", time / 1000, time % 1000)]);
    for word in ["WIN", "Rounds", "rival"] {
        assert!(!words.contains(word), "{words}");
    }
}

#[test]
fn a_key_moves_the_paddle_in_the_frame_that_it_arrives_in() {
    let mut app = TestWindow::playing("pong");
    app.key(ArrowUp, true);
    app.frames(1);
    assert!(app.paddle(0) > 0.0);
}

#[test]
fn two_people_share_the_keyboard_or_have_a_gamepad_each() {
    let mut app = TestWindow::playing("pong --seat human --seat human");
    app.key(KeyW, true);
    app.hold(ArrowDown, 0.3);
    app.key(KeyW, false);
    let before = [app.paddle(0), app.paddle(1)];
    assert!(before[0] > 50.0 && before[1] < -50.0);

    let mut pads = [(); 2].map(|()| app.plug_in());
    pads.sort();
    app.button(pads[1], GamepadButton::DPadUp, ButtonState::Pressed);
    app.wait(0.3);
    assert!(app.paddle(0) == before[0] && app.paddle(1) > before[1]);
}

#[test]
fn a_window_that_gets_the_focus_as_it_opens_does_not_pause() {
    let mut app = TestWindow::playing("pong");
    for focused in [false, true] {
        let window = Entity::PLACEHOLDER;
        app.send(WindowFocused { window, focused });
        app.frames(3);
    }
    assert!(!app.words().contains("PAUSED"));
}

#[test]
fn losing_the_keyboard_or_a_gamepad_pauses_and_no_key_sticks() {
    let lose_focus: fn(&mut TestWindow) = |app| {
        app.send(WindowFocused {
            window: Entity::PLACEHOLDER,
            focused: false,
        })
    };
    let unplug: fn(&mut TestWindow) = |app| {
        let pad = app.world_mut().spawn_empty().id();
        app.world_mut().write_message(GamepadConnectionEvent::new(
            pad,
            GamepadConnection::Disconnected,
        ));
    };
    for interrupt in [lose_focus, unplug] {
        let mut app = TestWindow::playing("pong");
        app.key(ArrowUp, true);
        app.wait(0.1);
        interrupt(&mut app);
        app.frames(3);
        app.assert_shows("PAUSED");
        let (place, ticks) = (app.paddle(0), app.ticks());
        app.choose("Resume");
        app.wait(2.5);
        assert!(app.ticks() > ticks && app.paddle(0) == place);
    }
}

#[test]
fn the_key_that_confirms_a_menu_does_nothing_in_the_new_match() {
    let mut app = TestWindow::new();
    let pad = app.plug_in();
    app.tap(&[ArrowRight, Enter]);
    // The same button launches the ball.
    app.button(pad, GamepadButton::South, ButtonState::Pressed);
    app.wait(0.5);
    let game = app.match_id();
    let seat = app.world().get::<sim::Seats>(game).unwrap()[0];
    assert!(
        !app.world()
            .get::<sim::Inputs>(seat)
            .unwrap()
            .is_down("fire")
    );
}

#[test]
fn a_watched_match_goes_slower_faster_and_by_single_steps() {
    let mut app = TestWindow::playing("pong --seat rookie --seat rookie");
    let mut ticks_after = |keys: &[KeyCode]| {
        app.tap(keys);
        let before = app.ticks();
        app.wait(1.0);
        app.ticks() - before
    };
    assert_eq!(
        [
            ticks_after(&[]),
            ticks_after(&[Minus]),
            ticks_after(&[Space])
        ],
        [120, 60, 0]
    );
    let before = app.ticks();
    app.tap(&[Period]);
    assert_eq!(app.ticks(), before + 1);
    app.tap(&[Equal; 10]);
    app.assert_shows("×64");
}

#[test]
fn each_game_is_played_to_its_result_and_then_again() {
    for (setup, title) in [
        ("pong --goal 2", "ROOKIE WINS"),
        (
            "arkanoid --seat human --seat master --goal 1",
            "MASTER WINS",
        ),
        ("tetris --seat human --level 20", "GAME OVER"),
    ] {
        let mut app = TestWindow::playing(setup);
        app.wait_for("Rematch");
        app.assert_shows(title);
        let first = app.report();
        app.choose("Rematch");
        let second = app.report();
        assert!(second.seconds < 1.0 && second.seed != first.seed && second.mode == first.mode);
    }
}

#[test]
fn rewinding_goes_back_plays_on_and_leaves_a_replay_that_verifies() {
    for game in ["pong", "arkanoid", "tetris"] {
        let mut app = TestWindow::playing(game);
        for key in [ArrowUp, Space, ArrowLeft, Space] {
            app.hold(key, 2.0);
        }
        let before = app.ticks();
        app.hold(Backspace, 1.5);
        let after = app.ticks();
        assert!(after > 0 && after + 300 < before, "{before} to {after}");
        app.hold(ArrowDown, 1.0);
        app.tap(&[KeyH]);
        app.hold(ArrowRight, 2.0);
        app.tap(&[KeyT]);
        app.wait(2.0);
        assert_eq!(
            (app.ticks() > after + 600, app.names()),
            (true, vec!["master".into(), "rookie".into()])
        );

        let mut app = app.restart();
        let replay =
            tape::Replay::read(&sim::files::list(&app.folder().join("replays"))[0]).unwrap();
        assert!(replay.head.notes.helped);
        assert_eq!(
            tape::ReplayRunner::new(&super::harness::games())
                .open(&replay)
                .map(|(_, report)| report),
            Ok(replay.head.report)
        );
    }
}

#[test]
fn a_watcher_takes_either_seat_and_gives_it_back() {
    let mut app = TestWindow::playing("pong --seat casual --seat skilled");
    app.tap(&[KeyY]);
    assert_eq!(app.names(), ["casual", "You"]);
    app.hold(ArrowDown, 0.4);
    assert!(app.paddle(1) < -50.0);
    app.tap(&[KeyT]);
    assert_eq!(app.names(), ["casual", "skilled"]);
}
