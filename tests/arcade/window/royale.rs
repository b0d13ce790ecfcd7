//! Tetris royale: from the menu, with every device, and after being knocked out.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::gamepad::GamepadAxisChangedEvent;
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase::{Ended, Started};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::{Value, json};
use sim::{Clock, End, Seat};
use stage::{Canvas, View};

use super::harness::{TestWindow, folder_with};

const FOUR: &str = "tetris --mode royale --seat human --seat raja --seat bruno --seat dozy";

impl TestWindow {
    fn tactic(&mut self) -> Value {
        self.state()["members"][0]["tetris.contender"]["tactic"].take()
    }

    /// Where on the screen a label of the match's view is.
    #[track_caller]
    fn label(&mut self, words: &str) -> Vec2 {
        let mut labels = (self.world_mut()).query::<(&Text2d, &Transform, &Visibility)>();
        let mut views = self.world_mut().query_filtered::<&Canvas, With<View>>();
        let mut shown = (labels.iter(self.world())).filter(|it| it.2 != Visibility::Hidden);
        let (_, place, _) = shown.find(|(text, ..)| text.0 == words).expect(words);
        (views.single(self.world()).unwrap()).place_of(place.translation.xy())
    }

    fn large_seat(&mut self) -> usize {
        let match_id = self.match_id();
        Seat::spotlit(self.world(), match_id).unwrap().index()
    }

    fn speed(&mut self) -> f32 {
        let match_id = self.match_id();
        self.world().get::<Clock>(match_id).unwrap().speed
    }

    fn own_place(&mut self) -> Option<u64> {
        self.report().seats[0].place()
    }

    fn stack_to_the_top(&mut self) {
        self.wait(2.1);
        while self.own_place().is_none() {
            self.tap(&[Space]);
        }
    }
}

fn set_up_royale(person: Value) -> TestWindow {
    let mut app = TestWindow::open(folder_with(person), |_| shell::Opening::Menu);
    app.set_up("Tetris");
    app.choose("Mode");
    app.choose("Royale");
    app
}

#[test]
fn the_menu_draws_a_field_of_the_size_and_strength_asked_for_and_remembers_it() {
    let mut app = set_up_royale(json!({}));
    assert!(!app.words().contains("Player 2") && !app.words().contains("Your chance"));
    app.focus("Players");
    app.tap(&[ArrowLeft; 11]);
    app.focus("Opponents");
    app.tap(&[ArrowRight; 3]);
    app.choose("Play");
    assert_eq!(app.names(), ["You", "skilled", "bruno", "luna", "expert"]);

    let mut app = app.restart();
    app.set_up("Tetris");
    app.focus("Playing");
    app.tap(&[ArrowRight]);
    app.choose("Watch");
    assert_eq!(app.names(), ["skilled", "tusk", "luna", "raja", "expert"]);
}

#[test]
fn the_usual_field_is_near_the_players_rating() {
    let rating = json!({"points": 1800.0, "matches": 20});
    let mut app = set_up_royale(json!({"standings": {"tetris": {"rating": rating}}}));
    app.choose("Play");
    let names = app.names();
    assert_eq!([&names[1], &names[15]], ["woolly", "skilled"]);
}

#[test]
fn keys_the_right_stick_the_mouse_and_a_finger_all_choose_targets() {
    let mut app = TestWindow::playing(FOUR);
    app.assert_shows("Target");
    app.tap(&[Digit3]);
    assert_eq!(app.tactic(), "leader");

    let pad = app.plug_in();
    let push = GamepadAxisChangedEvent::new(pad, GamepadAxis::RightStickY, 1.0);
    app.world_mut().write_message(push);
    app.frames(4);
    assert_eq!(app.tactic(), "weakest");

    let window = app.window();
    for (words, tactic) in [("Bruno", json!({"seat": 2})), ("RANDOM", json!("random"))] {
        let (position, delta, button) = (app.label(words), Some(Vec2::ONE), MouseButton::Left);
        app.send(CursorMoved {
            window,
            position,
            delta,
        });
        for state in [Pressed, Released] {
            app.send(MouseButtonInput {
                button,
                state,
                window,
            });
        }
        app.frames(4);
        assert_eq!(app.tactic(), tactic);
    }

    app.resize(390.0, 844.0);
    for (words, tactic) in [
        ("Dozy", json!({"seat": 3})),
        ("ATTACKERS", json!("attackers")),
    ] {
        let (position, force, id) = (app.label(words), None, 1);
        for phase in [Started, Ended] {
            app.send(TouchInput {
                phase,
                position,
                window,
                force,
                id,
            });
        }
        app.frames(4);
        assert_eq!(app.tactic(), tactic);
    }
    assert!(app.label("Dozy").y < app.label("HOLD").y);
}

#[test]
fn no_other_mode_shows_the_keys_of_royale() {
    let mut app = TestWindow::playing("tetris");
    app.tap(&[Escape]);
    assert!(!app.words().contains("Target") && !app.words().contains("another well"));
}

#[test]
fn someone_who_is_out_is_told_their_place_and_can_skip_to_a_result_that_moves_no_rating() {
    let mut app = TestWindow::playing(FOUR);
    app.stack_to_the_top();
    app.label("4TH PLACE");
    // One drop too many would freeze the match for a watcher.
    app.tap(&[Space]);
    app.wait(3.0);
    app.label("came 4th of 4");
    assert!(app.speed() > 1.0 && app.large_seat() != 0);
    app.assert_shows("Freeze");
    app.tap(&[Enter]);
    assert_eq!(app.speed(), 64.0);
    app.wait_for("Rematch");
    app.assert_shows("You came 4th of 4.");
    app.assert_shows("4. You");
    assert_eq!(app.report().end, End::Finished);
    assert_eq!(
        app.stored("")["standings"]["tetris"]["rating"]["matches"],
        0
    );
}

#[test]
fn a_rewind_brings_someone_back_in_at_the_usual_speed() {
    let mut app = TestWindow::playing(FOUR);
    app.stack_to_the_top();
    app.wait(2.7);
    app.hold(Backspace, 2.0);
    assert_eq!(
        (app.own_place(), app.speed(), app.large_seat()),
        (None, 1.0, 0)
    );
    app.tap(&[Digit4]);
    assert_eq!(app.tactic(), "weakest");
}

#[test]
fn a_watcher_chooses_the_large_well_takes_its_seat_and_hands_it_back() {
    let mut app = TestWindow::playing("tetris --mode royale --seat koa --seat bao --seat dozy");
    app.wait(3.0);
    while app.large_seat() != 1 {
        app.tap(&[KeyV]);
    }
    app.tap(&[KeyT, KeyY]);
    assert_eq!(app.names(), ["koa", "You", "dozy"]);
    app.tap(&[KeyT]);
    assert_eq!(app.names(), ["koa", "bao", "dozy"]);
}

#[test]
fn a_royale_goes_on_from_its_save_and_from_its_replay() {
    let mut app = TestWindow::playing(FOUR);
    app.tap(&[Digit2]);
    app.wait(8.0);
    app.tap(&[Escape]);
    let left = app.report();
    let mut app = app.restart();
    app.choose("Continue");
    assert_eq!(app.report(), left);

    let mut app = app.restart();
    app.choose("Replays");
    app.tap(&[Enter, ArrowRight]);
    assert_eq!(app.tactic(), "attackers");
    app.tap(&[Enter]);
    app.focus("Play in place of");
    app.tap(&[ArrowRight]);
    app.choose("Play on");
    assert_eq!(app.names(), ["master", "You", "bruno", "dozy"]);
}
