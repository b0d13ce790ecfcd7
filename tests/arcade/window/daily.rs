//! The daily challenge: its par, its streak and its link.

use bevy::prelude::KeyCode::*;
use serde_json::json;
use sim::Challenge;

use super::harness::{TestWindow, folder_with, games};

fn date(days_ago: u64) -> String {
    (chrono::Local::now().date_naive() - chrono::Days::new(days_ago)).to_string()
}

fn by_link(person: serde_json::Value, date: &str) -> TestWindow {
    let mut app = TestWindow::open(folder_with(person), |catalogue| {
        shell::daily_opening(&catalogue.game("pong").unwrap(), date).unwrap()
    });
    app.wait_for("Press any key");
    app
}

/// Plays as the bot that set the par, which makes the same moves again.
fn make_par(app: &mut TestWindow, date: &str) {
    let mut rehearsal = games().headless();
    let day = date.parse::<chrono::NaiveDate>().unwrap().to_epoch_days();
    let challenge = Challenge::of(&rehearsal.catalogue().game("pong").unwrap(), day).unwrap();
    assert_eq!(app.report().seed, challenge.seed);
    let par = challenge.par_run().finish(rehearsal.world_mut()).unwrap();
    app.set_frame_rate(f64::MAX);
    app.tap(&[KeyQ]);
    app.play_like(&par.bot);
    app.assert_shows("PAR REACHED");
}

#[test]
fn par_on_the_day_lengthens_the_streak_and_enter_copies_a_line_that_plays_it() {
    let (today, made) = (date(0), json!({"result": 1, "par": 1, "in_time": true}));
    let dailies = json!({date(1): made, date(2): made});
    let mut app = by_link(json!({"standings": {"pong": {"dailies": dailies}}}), &today);
    make_par(&mut app, &today);
    app.assert_shows("Trophy: A habit");
    app.tap(&[Enter]);
    app.assert_shows(&format!(
        "3 days in a row. arcade play pong --daily {today}"
    ));
    assert_eq!(app.stored("")["standings"]["pong"]["rating"]["matches"], 0);
}

#[test]
fn an_old_link_plays_its_own_day_and_adds_nothing_to_a_streak() {
    let pong = games().headless().catalogue().game("pong").unwrap();
    for day in 1..=pong.tour().twists.len() {
        let date = format!("2026-03-{day:02}");
        let mut app = by_link(json!({}), &date);
        make_par(&mut app, &date);
        let best = &app.stored("")["standings"]["pong"]["dailies"][&date];
        assert_eq!(
            (&best["result"], &best["in_time"]),
            (&best["par"], &json!(false))
        );
    }
}

#[test]
fn a_daily_that_is_continued_and_tried_again_is_still_the_same_challenge() {
    let mut app = by_link(json!({}), "2026-03-04");
    let fresh = app.report();
    app.tap(&[KeyQ]);
    app.wait(2.0);
    let mut app = app.restart();
    app.choose("Continue");
    app.set_frame_rate(f64::MAX);
    app.tap(&[KeyR]);
    assert_eq!(app.report(), fresh);
}

#[test]
fn each_games_page_shows_a_par_which_can_be_watched() {
    for game in ["Pong", "Arkanoid", "Tetris"] {
        let mut app = TestWindow::new();
        app.focus(game);
        app.choose("Daily");
        app.wait_for("set this par");
        app.choose("Par");
        app.assert_shows("Take seat 1");
        assert_eq!(app.report().game, game.to_lowercase());
    }
}
