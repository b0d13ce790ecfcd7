//! Coming back: the first match, the tour, stars, trophies and the rating.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::json;
use shell::Opening;
use sim::{Inputs, Occupant, Seats};

use super::harness::{TestWindow, folder_with, games};

impl TestWindow {
    /// Has a bot work the first seat, as if the person in it were that good, and waits for the result.
    pub(crate) fn play_like(&mut self, bot: &str) {
        let (match_id, game) = (self.match_id(), self.report().game);
        let world = self.world_mut();
        let game = world.resource::<sim::Catalogue>().game(&game).unwrap();
        let seat = world.get::<Seats>(match_id).unwrap()[0];
        let person = world.get::<sim::Player>(seat).unwrap().clone();
        let bot: Occupant = game.occupant(bot, world.resource()).unwrap();
        sim::take_seat(world, seat, &bot, &default()).unwrap();
        while world.get::<sim::Outcome>(match_id).is_none() {
            sim::run_ticks(world, match_id, sim::Ticks(1200));
        }
        world.entity_mut(seat).insert((Inputs::default(), person));
        self.wait_for("Replay");
    }
}

fn opponent(game: &str, place: usize) -> String {
    let game = games().headless().catalogue().game(game).unwrap();
    game.tour().opponents[place].bot.clone()
}

#[test]
fn a_first_match_waits_for_a_key_and_shows_its_keys_until_they_are_used() {
    let mut app = TestWindow::newcomer();
    app.tap(&[ArrowRight, Enter, Enter]);
    app.wait(5.0);
    app.tap(&[KeyM]);
    app.assert_shows("Press any key");
    assert_eq!(app.ticks(), 0);

    // The bar at the foot has each of them once.
    let shown =
        |app: &mut TestWindow| ["| Move", "| Launch"].map(|it| app.words().matches(it).count());
    app.tap(&[KeyQ]);
    assert!(app.ticks() > 0 && !app.words().contains("Press any key"));
    assert_eq!(shown(&mut app), [2, 2]);
    app.tap(&[ArrowLeft]);
    assert_eq!(shown(&mut app), [1, 2]);
    app.wait_for("Rematch");
    assert_eq!(shown(&mut app), [0, 0]);

    app.tap(&[Enter]);
    app.wait(0.5);
    assert_eq!((app.ticks() > 0, shown(&mut app)), (true, [1, 1]));
}

#[test]
fn a_win_gives_stars_and_a_trophy_and_enter_plays_the_next_opponent() {
    let mut app = TestWindow::new();
    app.tap(&[Enter, ArrowRight, Enter]);
    app.assert_shows("Beat Rookie first");
    app.tap(&[ArrowLeft, Enter]);
    app.play_like("expert");
    app.assert_shows("YOU WIN");
    app.assert_shows("Trophy: Off the mark");
    app.tap(&[Enter]);
    assert_eq!(app.names()[1], opponent("pong", 1));

    let mut app = app.restart();
    assert_eq!(
        app.stored("")["standings"]["pong"]["stars"]["rookie"][0],
        true
    );
    app.tap(&[Enter]);
    assert_eq!(app.focused().to_lowercase(), opponent("pong", 1));
    app.tap(&[Escape]);
    app.choose("Trophies");
    assert!(!app.words().contains("Trophies: 0 of"));
}

#[test]
fn losses_take_nothing_from_a_newcomer_and_three_bring_an_easier_opponent() {
    let stars = json!({"stars": {"rookie": [true, false, false]}});
    let mut app = TestWindow::open(folder_with(json!({"standings": {"pong": stars}})), |_| {
        Opening::Menu
    });
    app.tap(&[Enter]);
    for losses in 1..=3 {
        app.tap(&[Enter]);
        app.hold(ArrowUp, 1.0);
        app.wait_for("Rematch");
        assert_eq!(app.focused(), "Rematch");
        app.assert_shows("rating will show after");
        assert_eq!(app.words().contains("Warm up with Rookie"), losses == 3);
    }
    assert_eq!(
        app.stored("")["standings"]["pong"]["rating"]["points"],
        1000.0
    );
}

#[test]
fn a_win_after_a_rewind_gives_its_trophy_and_no_star() {
    let mut app = TestWindow::playing("pong");
    app.wait(4.0);
    app.hold(Backspace, 0.5);
    app.play_like("expert");
    app.assert_shows("Trophy: Second chance");
    assert_eq!(app.focused(), "Rematch");
    let me = app.stored("");
    assert_eq!(me["standings"]["pong"]["stars"], json!({}));
    assert_eq!(me["trophies"].as_object().unwrap().len(), 1);
}

#[test]
fn taking_a_bots_seat_is_a_rescue_only_if_it_was_behind() {
    for seconds in [0.0, 15.0] {
        let mut app = TestWindow::playing("pong --seat rookie --seat skilled");
        app.wait(seconds);
        app.tap(&[KeyT]);
        app.play_like("master");
        app.assert_shows("YOU WIN");
        assert_eq!(app.words().contains("To the rescue"), seconds > 0.0);
    }
}

#[test]
fn free_play_has_every_opponent_with_the_chance_that_odds_gives() {
    let rating = json!({"rating": {"points": 1750.0, "matches": 30}});
    let mut app = TestWindow::open(folder_with(json!({"standings": {"pong": rating}})), |_| {
        Opening::Menu
    });
    app.set_up("Pong");
    assert!(!app.words().contains("Paddle"), "handicaps are folded");
    app.choose("Player 2");
    app.choose("Skilled");
    let odds: f64 = crate::program::output("odds pong 1750 skilled")
        .trim()
        .parse()
        .unwrap();
    assert!((0.1..0.5).contains(&odds));
    app.assert_shows(&format!("Your chance: {:.0}%", odds * 100.0));
}

#[test]
fn the_pause_shows_the_keys_and_a_change_of_handling_applies_to_the_match() {
    let slid = |changes: &[KeyCode]| {
        let mut app = TestWindow::playing("tetris --seat human --mode endless --queue OOO");
        app.wait(3.0);
        app.tap(&[Escape]);
        app.assert_shows("| Hold");
        app.choose("Handling");
        app.tap(changes);
        app.tap(&[Escape]);
        app.wait(1.6);
        app.hold(ArrowLeft, 0.1);
        let state = app.state();
        state["members"][0]["tetris.hand"]["falling"]["placement"]["location"]["x"]
            .as_i64()
            .unwrap()
    };
    assert!(slid(&[ArrowLeft; 120]) < slid(&[]));
}

#[test]
fn on_a_low_screen_the_keys_scroll_a_result_to_its_last_line() {
    let mut app = TestWindow::playing("pong");
    app.resize(844.0, 390.0);
    app.play_like("expert");
    assert!(app.place("Score over time").y > 390.0);
    app.tap(&[ArrowDown; 8]);
    assert!(app.place("Score over time").y < 340.0);
}
