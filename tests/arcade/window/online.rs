//! Two windows in one room, through a real server on loopback.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::touch::TouchPhase;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use net::Client;
use net::commands::{Asked, host};
use serde_json::json;
use shell::Opening;

use super::harness::{TestWindow, folder_with, games};

/// Runs both at a few times real speed until each shows its words.
#[track_caller]
fn wait_for(both: &mut [TestWindow; 2], words: [&str; 2]) {
    for _ in 0..3000 {
        both.iter_mut().for_each(|it| it.frames(1));
        if both
            .iter_mut()
            .zip(words)
            .all(|(it, words)| it.words().contains(words))
        {
            return;
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    panic!(
        "no {words:?} in: {:#?}",
        both.each_mut().map(TestWindow::words)
    );
}

/// A host from the command line, and a guest who has come in from the menu.
fn meet(flags: &str) -> [TestWindow; 2] {
    let arguments = format!("host {flags} --name Ada --address 127.0.0.1 --port 0");
    let hosting = move |app: &mut App| {
        let flags = host(app.world().resource()).get_matches_from(arguments.split(' '));
        let visit = Asked::to_host(app.world().resource(), &flags)
            .unwrap()
            .visit;
        let client = Client::new(app.world(), &games(), visit.clone()).unwrap();
        shell::start_in_room(app, client, &visit, |_| {});
    };
    let host = TestWindow::with_plugin(games(), folder_with(json!({})), |_| Opening::Menu, hosting);
    let mut both = [host, TestWindow::new()];
    wait_for(&mut both, ["Waiting for a friend", "Online"]);
    both[0].assert_shows("This computer listens on port");
    let link = both[0]
        .world()
        .non_send::<Client>()
        .link()
        .unwrap()
        .to_string();
    both[1].choose("Online");
    both[1].choose("Join with a code");
    both[1].type_name(&link);
    wait_for(&mut both, ["Player 2", "Ada"]);
    both
}

fn begin(both: &mut [TestWindow; 2]) {
    both.iter_mut().for_each(|it| it.choose("Ready"));
    wait_for(both, ["You are Ada", "You are Player 2"]);
}

fn play_a_second(both: &mut [TestWindow; 2]) {
    for _ in 0..3000 {
        if both[1].ticks() >= 120 {
            return;
        }
        wait_for(both, ["", ""]);
        std::thread::sleep(Duration::from_millis(3));
    }
    panic!("the match stands still");
}

#[test]
fn friends_play_review_and_play_another_game_and_nothing_counts_as_a_record() {
    let mut both = meet("pong --goal 1");
    begin(&mut both);
    let seed = both[1].report().seed;
    both[1].tap(&[Backspace, KeyR, KeyH, Tab]);
    both[1].key(ArrowUp, true);
    wait_for(&mut both, ["Wins in this room"; 2]);
    both[1].key(ArrowUp, false);
    assert!(both[0].paddle(1) > 100.0 && both[1].report().seed == seed);
    assert_eq!(both[0].report(), both[1].report());
    for window in &mut both {
        assert_eq!(sim::files::list(&window.folder().join("replays")).len(), 1);
        assert!(sim::files::list(&window.folder().join("saves")).is_empty());
        assert!(window.stored("")["standings"]["pong"].is_null());
    }

    both[1].choose("Review");
    wait_for(&mut both, ["", "accurate"]);
    both[1].tap(&[Escape]);
    both[0].choose("Back to the room");
    both[0].focus("Game");
    both[0].tap(&[ArrowLeft]);
    both[0].focus("Mode");
    both[0].tap(&[ArrowRight]);
    wait_for(&mut both, ["Players", "Royale"]);
    begin(&mut both);
    assert!(both[1].names().len() > 2 && both[1].names()[..2] == ["Ada", "Player 2"]);
}

#[test]
fn a_finger_plays_a_gamepad() {
    let mut both = meet("pong --goal 5");
    let pad = both[1].plug_in();
    both[0].touch("Ready");
    both[1].press(pad, &[GamepadButton::South]);
    wait_for(&mut both, ["You are Ada", "You are Player 2"]);
    both[0].finger(1, TouchPhase::Started, Vec2::new(200.0, 600.0));
    both[1].button(pad, GamepadButton::DPadUp, ButtonState::Pressed);
    play_a_second(&mut both);
    for window in &mut both {
        assert!(window.paddle(0) < -100.0 && window.paddle(1) > 100.0);
    }
    both[1].button(pad, GamepadButton::DPadUp, ButtonState::Released);
    both[1].press(pad, &[GamepadButton::Start]);
    both[1].assert_shows("Give up");
}

#[test]
fn the_menu_stops_nothing_and_giving_up_loses() {
    let mut both = meet("tetris");
    begin(&mut both);
    both[1].tap(&[Escape]);
    both[1].tap(&[Escape]);
    assert!(!both[1].words().contains("Give up"));
    both[1].tap(&[Escape]);
    play_a_second(&mut both);
    both[1].choose("Give up");
    wait_for(&mut both, ["YOU WIN", "Player 2 left the match"]);
    both[0].choose("Rematch");
    wait_for(&mut both, ["Waiting for Player 2", "Ada is ready"]);
}

#[test]
fn when_the_hosts_window_closes_the_guest_is_told_and_keeps_the_match() {
    let mut both = meet("arkanoid");
    begin(&mut both);
    play_a_second(&mut both);
    both[0].close();
    wait_for(&mut both, ["", "Ada left the match"]);
    both[1].choose("Back to the room");
    wait_for(&mut both, ["", "The host has left"]);
    for window in &mut both {
        assert_eq!(sim::files::list(&window.folder().join("replays")).len(), 1);
    }
}
