//! At the table: keys, pausing, watching, rewinding and changing seats.

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadButtonStateChangedEvent, GamepadConnection, GamepadConnectionEvent,
};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use sim::{End, Report, Seat};

use super::desk::Desk;

/// Forty lines of O pieces, with keys that go down and up every sixth of a second.
fn sprint_at(frames_a_second: f64) -> Report {
    let mut desk = Desk::playing(&format!(
        "tetris --mode sprint --seat human --queue {}",
        "O".repeat(100)
    ));
    desk.set_frame_rate(frames_a_second);
    desk.wait(3.0);
    for _ in 0..20 {
        for (key, taps) in [
            (ArrowLeft, None),
            (ArrowLeft, Some(2)),
            (ArrowLeft, Some(0)),
            (ArrowRight, Some(2)),
            (ArrowRight, None),
        ] {
            for _ in 0..taps.unwrap_or(1) {
                desk.key(key, true);
                desk.wait(if taps.is_none() { 0.5 } else { 0.0 });
                desk.key(key, false);
            }
            desk.key(Space, true);
            desk.key(Space, false);
            desk.wait(1.0 / 6.0);
        }
    }
    desk.report()
}

#[test]
fn a_scripted_sprint_ends_the_same_at_30_60_and_144_frames_a_second() {
    let report = sprint_at(60.0);
    assert_eq!(
        (report.end, report.winner, report.seats[0].figure("lines")),
        (End::Finished, Some(Seat(0)), 40)
    );
    assert_eq!(
        [sprint_at(30.0), sprint_at(144.0)],
        [report.clone(), report]
    );
}

#[test]
fn a_key_moves_the_paddle_in_the_frame_that_it_arrives_in() {
    let mut desk = Desk::playing("pong");
    desk.key(ArrowUp, true);
    desk.frames(1);
    assert!(desk.paddle(0) > 0.0);
}

#[test]
fn two_people_share_the_keyboard_or_have_a_gamepad_each() {
    let mut desk = Desk::playing("pong --seat human --seat human");
    desk.key(KeyW, true);
    desk.hold(ArrowDown, 0.3);
    desk.key(KeyW, false);
    let before = [desk.paddle(0), desk.paddle(1)];
    assert!(before[0] > 50.0 && before[1] < -50.0);

    let mut pads = [(); 2].map(|()| desk.world_mut().spawn(Gamepad::default()).id());
    pads.sort();
    desk.world_mut()
        .write_message(GamepadButtonStateChangedEvent::new(
            pads[1],
            GamepadButton::DPadUp,
            ButtonState::Pressed,
        ));
    desk.wait(0.3);
    assert!(desk.paddle(0) == before[0] && desk.paddle(1) > before[1]);
}

#[test]
fn a_window_that_gets_the_focus_as_it_opens_does_not_pause() {
    let mut desk = Desk::playing("pong");
    for focused in [false, true] {
        let window = Entity::PLACEHOLDER;
        desk.send(WindowFocused { window, focused });
        desk.frames(3);
    }
    assert!(!desk.words().contains("PAUSED"));
}

#[test]
fn losing_the_keyboard_or_a_gamepad_pauses_and_no_key_sticks() {
    let lose_focus: fn(&mut Desk) = |desk| {
        desk.send(WindowFocused {
            window: Entity::PLACEHOLDER,
            focused: false,
        })
    };
    let unplug: fn(&mut Desk) = |desk| {
        let pad = desk.world_mut().spawn_empty().id();
        desk.world_mut().write_message(GamepadConnectionEvent::new(
            pad,
            GamepadConnection::Disconnected,
        ));
    };
    for interrupt in [lose_focus, unplug] {
        let mut desk = Desk::playing("pong");
        desk.key(ArrowUp, true);
        desk.wait(0.1);
        interrupt(&mut desk);
        desk.frames(3);
        desk.assert_shows("PAUSED");
        let (place, ticks) = (desk.paddle(0), desk.ticks());
        desk.choose("Resume");
        desk.wait(2.5);
        assert!(desk.ticks() > ticks && desk.paddle(0) == place);
    }
}

#[test]
fn the_key_that_confirms_a_menu_does_nothing_in_the_new_match() {
    let mut desk = Desk::new();
    let pad = desk.world_mut().spawn(Gamepad::default()).id();
    desk.tap(&[ArrowRight, Enter]);
    // The same button launches the ball.
    desk.world_mut()
        .write_message(GamepadButtonStateChangedEvent::new(
            pad,
            GamepadButton::South,
            ButtonState::Pressed,
        ));
    desk.wait(0.5);
    let game = desk.game();
    let seat = desk.world().get::<sim::Seats>(game).unwrap()[0];
    assert!(
        !desk
            .world()
            .get::<sim::Inputs>(seat)
            .unwrap()
            .is_down("fire")
    );
}

#[test]
fn a_watched_match_goes_slower_faster_and_by_single_steps() {
    let mut desk = Desk::playing("pong --seat rookie --seat rookie");
    let mut ticks_after = |keys: &[KeyCode]| {
        desk.tap(keys);
        let before = desk.ticks();
        desk.wait(1.0);
        desk.ticks() - before
    };
    assert_eq!(
        [
            ticks_after(&[]),
            ticks_after(&[Minus]),
            ticks_after(&[Space])
        ],
        [120, 60, 0]
    );
    let before = desk.ticks();
    desk.tap(&[Period]);
    assert_eq!(desk.ticks(), before + 1);
    desk.tap(&[Equal; 10]);
    desk.assert_shows("×64");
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
        let mut desk = Desk::playing(setup);
        desk.wait_for("Rematch");
        desk.assert_shows(title);
        let first = desk.report();
        desk.choose("Rematch");
        let second = desk.report();
        assert!(second.seconds < 1.0 && second.seed != first.seed && second.mode == first.mode);
    }
}

#[test]
fn rewinding_goes_back_plays_on_and_leaves_a_replay_that_verifies() {
    for game in ["pong", "arkanoid", "tetris"] {
        let mut desk = Desk::playing(game);
        for key in [ArrowUp, Space, ArrowLeft, Space] {
            desk.hold(key, 2.0);
        }
        let before = desk.ticks();
        desk.hold(Backspace, 1.5);
        let after = desk.ticks();
        assert!(after > 0 && after + 300 < before, "{before} to {after}");
        desk.hold(ArrowDown, 1.0);
        desk.tap(&[KeyH]);
        desk.hold(ArrowRight, 2.0);
        desk.tap(&[KeyT]);
        desk.wait(2.0);
        assert_eq!(
            (desk.ticks() > after + 600, desk.names()),
            (true, vec!["master".into(), "rookie".into()])
        );

        let mut desk = desk.restart();
        let replay =
            tape::Replay::read(&sim::files::list(&desk.folder().join("replays"))[0]).unwrap();
        assert!(replay.head.notes.helped);
        assert_eq!(
            tape::Projector::new(&super::desk::games())
                .open(&replay)
                .map(|(_, report)| report),
            Ok(replay.head.report)
        );
    }
}

#[test]
fn a_watcher_takes_either_seat_and_gives_it_back() {
    let mut desk = Desk::playing("pong --seat casual --seat skilled");
    desk.tap(&[KeyY]);
    assert_eq!(desk.names(), ["casual", "You"]);
    desk.hold(ArrowDown, 0.4);
    assert!(desk.paddle(1) < -50.0);
    desk.tap(&[KeyT]);
    assert_eq!(desk.names(), ["casual", "skilled"]);
}
