//! The menus and the games by gamepad.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent};
use bevy::prelude::GamepadButton::{DPadDown, DPadRight, DPadUp, East, LeftThumb, South};
use bevy::prelude::*;

use super::harness::TestWindow;

impl TestWindow {
    pub(crate) fn plug_in(&mut self) -> Entity {
        self.world_mut().spawn(Gamepad::default()).id()
    }

    pub(crate) fn button(&mut self, pad: Entity, button: GamepadButton, state: ButtonState) {
        let change = GamepadButtonStateChangedEvent::new(pad, button, state);
        self.world_mut().write_message(change);
        self.frames(3);
    }

    pub(crate) fn press(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.button(pad, button, Pressed);
            self.button(pad, button, Released);
        }
    }
}

#[test]
fn a_gamepad_works_the_menus_and_a_paddle_and_the_tips_follow_it() {
    let mut app = TestWindow::new();
    let pad = app.plug_in();
    app.press(pad, &[South, South]);
    app.button(pad, DPadUp, Pressed);
    app.frames(30);
    assert!(app.paddle(0) > 50.0);
    app.assert_shows("Start");
}

#[test]
fn a_gamepad_paints_a_level_saves_it_and_leaves_the_editor() {
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let path = folder.path().join("mine.txt");
    std::fs::write(&path, "#..\n").unwrap();
    let mut app = TestWindow::open(folder, |_| shell::Opening::Screen {
        name: "editor",
        file: Some(path.clone()),
    });
    let pad = app.plug_in();
    app.frames(3);
    app.press(pad, &[DPadRight, South, East, South]);
    app.assert_shows("Play a bot");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("##."), "{saved}");
}

#[test]
fn a_gamepad_paints_in_the_practice_room() {
    let mut app = TestWindow::playing("tetris --mode practice");
    let pad = app.plug_in();
    app.wait(4.0);
    let cells = |app: &mut TestWindow| app.state()["members"][0]["tetris.matrix"].clone();
    let mut boards = vec![cells(&mut app)];
    for _ in 0..2 {
        for tilt in [1.0, 0.0] {
            let push = GamepadAxisChangedEvent::new(pad, GamepadAxis::RightStickX, tilt);
            app.world_mut().write_message(push);
            app.frames(3);
        }
        app.press(pad, &[LeftThumb]);
        // Had the brush not moved, it would empty the cell again.
        let board = cells(&mut app);
        assert!(!boards.contains(&board));
        boards.push(board);
    }
}

#[test]
fn a_gamepad_enters_a_name() {
    let mut app = TestWindow::new();
    app.choose("Player");
    app.focus("Someone new");
    let (pad, mut name) = (app.plug_in(), String::new());
    for buttons in [
        [South, DPadDown, DPadDown, DPadDown].as_slice(),
        &[DPadRight],
    ] {
        app.press(pad, buttons);
        name += &app.focused();
        app.press(pad, &[South]);
    }
    app.press(pad, &[DPadUp, DPadUp, DPadUp, South]);
    app.assert_shows("ARCADE");
    assert_eq!(name.len(), 2);
    app.assert_shows(&format!("| {name} |"));
}
