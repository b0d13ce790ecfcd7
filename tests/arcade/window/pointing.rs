//! The menus and the games by mouse and by fingers.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use serde_json::Value;
use sim::Snapshot;
use stage::Comfort;

use super::harness::{TestWindow, copy_of};
use crate::files::fixtures;

impl TestWindow {
    /// The middle of the last text that begins with these words.
    #[track_caller]
    pub(crate) fn place(&mut self, words: &str) -> Vec2 {
        let mut texts = self.world_mut().query::<(&Text, &UiGlobalTransform)>();
        let found = texts
            .iter(self.world())
            .filter(|(text, _)| text.starts_with(words))
            .last();
        let place = found.map(|(_, place)| place.translation);
        place.unwrap_or_else(|| panic!("no '{words}' in: {}", self.words()))
    }

    pub(crate) fn point(&mut self, position: Vec2) {
        let (window, delta) = (self.window(), Some(Vec2::ONE));
        self.send(CursorMoved {
            window,
            position,
            delta,
        });
    }

    /// The whole of it comes within one frame, as on a slow machine.
    pub(crate) fn click_at(&mut self, at: Vec2, button: MouseButton) {
        self.point(at);
        for state in [Pressed, Released] {
            let window = self.window();
            self.send(MouseButtonInput {
                button,
                state,
                window,
            });
        }
        self.frames(4);
    }

    #[track_caller]
    pub(crate) fn click(&mut self, words: &str) {
        let at = self.place(words);
        self.click_at(at, MouseButton::Left);
    }

    pub(crate) fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let (window, force) = (self.window(), None);
        self.send(TouchInput {
            phase,
            position,
            window,
            force,
            id,
        });
    }

    pub(crate) fn touch_at(&mut self, id: u64, at: Vec2) {
        self.finger(id, Started, at);
        self.finger(id, Ended, at);
        self.frames(4);
    }

    #[track_caller]
    pub(crate) fn touch(&mut self, words: &str) {
        let at = self.place(words);
        self.touch_at(9, at);
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        for (phase, at) in [
            (Started, from),
            (Moved, from.midpoint(to)),
            (Moved, to),
            (Ended, to),
        ] {
            self.finger(8, phase, at);
            self.frames(2);
        }
        self.frames(3);
    }

    pub(crate) fn state(&mut self) -> Value {
        let game = self.match_id();
        serde_json::to_value(Snapshot::take(self.world(), game).store()).unwrap()
    }

    fn comfort(&self) -> Comfort {
        *self.world().resource()
    }
}

#[test]
fn the_mouse_chooses_turns_slides_scrolls_and_goes_back() {
    let mut app = TestWindow::new();
    app.resize(1280.0, 600.0);
    app.click("Settings");
    let volume = app.place("80%");
    app.point(volume);
    app.frames(2);
    assert_eq!(app.focused(), "Volume");
    app.click_at(volume + Vec2::X * 46.0, MouseButton::Left);
    assert_eq!(app.comfort().volume, 90);
    app.click_at(volume - Vec2::X * 178.0, MouseButton::Left);
    assert_eq!(app.comfort().volume, 20);
    app.click("Mute");
    assert!(app.comfort().muted);

    let (before, window) = (app.place("Vsync"), app.window());
    let (unit, phase) = (MouseScrollUnit::Line, Moved);
    app.send(MouseWheel {
        unit,
        x: 0.0,
        y: -3.0,
        window,
        phase,
    });
    app.frames(3);
    assert!(app.place("Vsync").y < before.y - 10.0);

    let patterns = app.place("Patterns");
    app.click_at(patterns, MouseButton::Right);
    assert_eq!(
        (app.focused().as_str(), app.comfort().patterns),
        ("Settings", false)
    );
    app.click("ARKANOID");
    app.click("Play Rookie");
    assert_eq!(app.report().game, "arkanoid");
}

#[test]
fn a_swipe_scrolls_a_list_and_a_row_acts_when_the_finger_lifts() {
    let mut app = TestWindow::open(copy_of(&fixtures()), |_| shell::Opening::Menu);
    app.resize(844.0, 390.0);
    app.touch("Replays");
    let (row, last) = (app.place("2026"), app.place("Import"));
    app.drag(row + Vec2::Y * 120.0, row);
    assert!((last.y - app.place("Import").y - 120.0).abs() < 2.0);

    app.finger(1, Started, row + Vec2::Y * 60.0);
    app.frames(5);
    app.assert_shows("REPLAYS");
    app.finger(1, Ended, row + Vec2::Y * 60.0);
    app.frames(4);
    app.assert_shows("Play on from here");
}

#[test]
fn a_finger_slides_a_slider_but_a_swipe_that_begins_on_one_leaves_it() {
    let mut app = TestWindow::new();
    app.resize(844.0, 390.0);
    app.touch("Settings");
    let track = app.place("80%") - Vec2::X * 100.0;
    app.drag(track, track + Vec2::X * 200.0);
    assert_eq!(app.comfort().volume, 100);
    app.drag(track, track - Vec2::Y * 40.0);
    assert_eq!(app.comfort().volume, 100);
}

#[test]
fn a_name_is_entered_on_the_screens_own_keys() {
    let mut app = TestWindow::new();
    for words in [
        "Player",
        "Someone new",
        "Capitals",
        "Z",
        "Capitals",
        "o",
        "123",
        "àéö",
        "ë",
        "Done",
    ] {
        app.touch(words);
    }
    app.assert_shows("Zoë");
    app.assert_shows("ARCADE");
}

#[test]
fn each_finger_is_its_own_press() {
    let mut app = TestWindow::playing("tetris --mode marathon --seat human --queue TTTTTT");
    app.wait(3.0);
    let middle = Vec2::new(640.0, 300.0);
    app.finger(1, Started, middle);
    app.frames(3);
    let column = |app: &mut TestWindow| {
        let state = app.state();
        state["members"][0]["tetris.hand"]["falling"]["placement"]["location"]["x"]
            .as_i64()
            .unwrap()
    };
    let before = column(&mut app);
    app.touch("Right");
    app.wait(1.0);
    assert_eq!(column(&mut app), before + 1);

    let drop = app.place("Hard drop");
    app.finger(2, Started, drop);
    for _ in 0..3 {
        app.wait(0.3);
        app.touch("Turn left");
    }
    assert_eq!(app.report().seats[0].figure("pieces"), 1);
}

#[test]
fn a_touch_on_a_button_goes_nowhere_else_and_a_drag_places_and_a_tap_launches() {
    let mut app = TestWindow::playing("arkanoid --seat human --mode campaign");
    let paddle = |app: &mut TestWindow| app.state()["members"][0]["position"][0].as_f64().unwrap();
    let is_in_play = |app: &mut TestWindow| {
        let state = app.state();
        let mut members = state["members"].as_array().unwrap().iter();
        let ball = members.find(|it| it.get("ball").is_some()).unwrap();
        ball["position"][1].as_f64().unwrap() - state["members"][0]["position"][1].as_f64().unwrap()
            > 30.0
    };
    app.drag(Vec2::new(640.0, 500.0), Vec2::new(760.0, 500.0));
    app.wait(0.3);
    let placed = paddle(&mut app);
    assert!(placed > 80.0 && !is_in_play(&mut app));

    app.touch("Pause");
    app.touch("Resume");
    app.wait(1.7);
    assert!(paddle(&mut app) == placed && !is_in_play(&mut app));
    app.touch_at(3, Vec2::new(500.0, 400.0));
    app.wait(0.2);
    assert!(is_in_play(&mut app) && paddle(&mut app) == placed);
}

#[test]
fn taking_a_seat_by_its_button_leaves_the_paddle_where_it_is() {
    for by_finger in [false, true] {
        let mut app = TestWindow::playing("pong --seat rookie --seat rookie");
        app.touch_at(1, Vec2::splat(200.0));
        app.tap(if by_finger { &[] } else { &[KeyCode::KeyQ] });
        if by_finger {
            app.touch("Take seat 1")
        } else {
            app.click("Take seat 1")
        }
        let before = app.paddle(0);
        app.wait(0.5);
        assert_eq!((app.names()[0].as_str(), app.paddle(0)), ("You", before));
    }
}

#[test]
fn each_half_of_the_screen_steers_its_own_paddle() {
    let mut app = TestWindow::playing("pong --seat human --seat human");
    app.finger(1, Started, Vec2::new(300.0, 200.0));
    app.finger(2, Started, Vec2::new(900.0, 520.0));
    app.wait(0.5);
    assert!(app.paddle(0) > 80.0 && app.paddle(1) < -80.0);
    // A finger that strays over the middle keeps its paddle.
    app.finger(1, Moved, Vec2::new(900.0, 560.0));
    app.finger(2, Moved, Vec2::new(900.0, 200.0));
    app.wait(0.8);
    assert!(app.paddle(0) < -80.0 && app.paddle(1) > 80.0);
}

#[test]
fn a_touch_screen_is_not_offered_a_friend_at_tetris() {
    let offers_friend = |game| {
        let mut app = TestWindow::new();
        app.set_up(game);
        app.touch("Player 2");
        app.words().contains("A friend")
    };
    assert_eq!(
        [offers_friend("Pong"), offers_friend("Tetris")],
        [true, false]
    );
}

#[test]
fn a_finger_reaches_all_that_a_key_does_in_a_match() {
    let mut app = TestWindow::playing("pong");
    app.wait(8.0);
    app.touch_at(1, Vec2::splat(300.0));
    app.touch("Pause");
    let before = app.ticks();
    app.touch("Rewind five");
    assert_eq!(app.ticks(), before - 600);
    app.touch("Minds");
    let mut views = app.world_mut().query::<&stage::View>();
    assert!(views.single(app.world()).unwrap().mind);
    app.touch("Hint");
    app.assert_shows("Hints are on");
    app.touch("Hand over");
    assert_eq!(app.names(), ["master", "rookie"]);
}

#[test]
fn a_first_tap_on_the_tour_shows_an_opponent_and_a_second_plays_them() {
    let mut app = TestWindow::newcomer();
    app.resize(390.0, 844.0);
    app.touch("PONG");
    app.touch("Casual");
    app.assert_shows("Beat Rookie first");
    app.touch("Rookie");
    app.assert_shows("Play Rookie");
    app.touch("Rookie");
    app.assert_shows("Touch anywhere to start");
    app.assert_shows("Drag to move");
    assert!(!app.words().contains("key"), "{}", app.words());
    app.touch_at(1, Vec2::new(190.0, 60.0));
    assert!(app.ticks() > 0);
}

#[test]
fn the_buttons_stay_where_they_are_while_a_match_is_rewound() {
    let mut app = TestWindow::playing("pong --seat rookie --seat rookie");
    app.resize(390.0, 844.0);
    app.touch_at(1, Vec2::splat(200.0));
    app.wait(4.0);
    let (rewind, before) = (app.place("Rewind"), app.ticks());
    app.finger(1, Started, rewind);
    app.wait(0.5);
    assert_eq!((app.place("Rewind"), app.ticks() < before), (rewind, true));
}
