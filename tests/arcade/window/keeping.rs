//! Nothing is lost: Continue, replays, records and players.

use std::fs;

use bevy::prelude::KeyCode::*;
use sim::files;

use super::harness::{TestWindow, games};

#[test]
fn closing_the_window_keeps_the_match_which_goes_on_exactly_after_a_countdown() {
    for (index, game) in ["pong", "arkanoid", "tetris"].into_iter().enumerate() {
        let setup = format!("{game} --seat skilled --seat casual");
        let mut app = TestWindow::playing(&setup);
        app.wait(9.0);
        let mut app = app.restart();
        app.tap(&[ArrowRight].repeat(index));
        app.choose("Continue");
        let kept = app.ticks();
        app.wait(1.0);
        assert!(kept > 500 && app.ticks() == kept);
        app.wait(9.0);

        let mut unbroken = games().headless();
        let game = unbroken.start(&setup, 1).unwrap();
        assert_eq!(
            unbroken.finish(game, sim::Ticks(app.ticks())),
            Some(app.report())
        );
    }
}

#[test]
fn a_crash_loses_less_than_ten_seconds_and_no_key_stays_down() {
    let mut app = TestWindow::playing("pong");
    app.key(ArrowUp, true);
    app.wait(11.0);
    app.hang_disk();
    app.wait(5.0);
    let mut app = app.crash();
    app.choose("Continue");
    assert!(
        (9 * 120..11 * 120).contains(&app.ticks()),
        "{}",
        app.ticks()
    );
    app.wait(2.0);
    let top = app.paddle(0);
    app.hold(ArrowDown, 0.3);
    assert!(app.paddle(0) < top - 50.0);
}

#[test]
fn watching_bots_does_not_replace_a_persons_save() {
    let mut app = TestWindow::playing("pong");
    app.wait(3.0);
    let mut app = app.restart();
    app.set_up("Pong");
    app.focus("Player 1");
    app.tap(&[ArrowRight]);
    app.choose("Watch");
    app.wait(6.0);
    let mut app = app.restart();
    app.choose("Continue");
    assert_eq!(app.names()[0], "You");
}

#[test]
fn an_outside_bots_seat_resumes_once_the_player_has_filled_it() {
    let mut app =
        TestWindow::playing("pong --seat human --seat 'exec:python3 examples/paddle_bot.py'");
    app.wait(1.0);
    let mut app = app.restart();
    app.choose("Continue");
    app.choose("Expert");
    let before = app.ticks();
    app.wait(3.0);
    assert_eq!(
        (app.ticks() > before, app.names()),
        (true, vec!["You".into(), "expert".into()])
    );
}

#[test]
fn a_corrupt_save_is_set_aside_with_a_message() {
    let mut app = TestWindow::playing("pong");
    app.wait(1.0);
    let mut app = app.restart();
    let save = files::list(&app.folder().join("saves")).remove(0);
    let cut = fs::read(&save).unwrap()[..600].to_vec();
    fs::write(&save, &cut).unwrap();
    app.choose("Continue");
    app.assert_shows("it is kept as");
    assert_eq!(
        fs::read(&files::list(&app.folder().join("saves"))[0]).unwrap(),
        cut
    );
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    let mut app = TestWindow::playing("pong");
    fs::write(app.folder().join("saves"), "in the way").unwrap();
    app.wait(5.5);
    app.folder();
    app.wait(0.5);
    app.assert_shows("cannot write it");
    assert_eq!(app.ticks(), 720);
}

fn finished_marathon(keys_first: &[bevy::prelude::KeyCode]) -> TestWindow {
    let mut app = TestWindow::playing("tetris --seat human --mode marathon");
    app.wait(3.0);
    app.tap(keys_first);
    app.tap(&[Space; 20]);
    app.wait_for("Rematch");
    app
}

#[test]
fn a_score_is_kept_with_its_replay_unless_the_match_was_helped() {
    finished_marathon(&[KeyH]).assert_shows("sets no record");
    let mut app = finished_marathon(&[]);
    app.assert_shows("A new record");
    let played = app.report();

    let mut app = app.restart();
    assert!(!app.words().contains("Continue"));
    app.choose("Records");
    app.tap(&[ArrowLeft]);
    app.choose("1.  You");
    app.wait(played.seconds + 1.0);
    assert_eq!(app.report(), played);
}

#[test]
fn a_loss_counts_against_the_rung_for_the_named_player_alone() {
    let mut app = TestWindow::new();
    app.choose("Player");
    app.choose("Someone new");
    app.type_name("Зоя/é");
    app.tap(&[Enter, Enter, Enter]);
    assert_eq!(app.names()[0], "Зоя/é");
    app.wait_for("Rematch");

    let mut app = app.restart();
    app.tap(&[Enter]);
    app.assert_shows("won 0 and lost 1");
    app.tap(&[Escape]);
    app.choose("Зоя");
    app.choose("No name");
    app.tap(&[Enter]);
    app.assert_shows("not met yet");
}

#[test]
fn a_continued_match_is_rated_only_against_the_bot_that_played_it() {
    let result_against = |bot: &str| {
        let mut app = TestWindow::playing(&format!("pong --seat Human --seat {bot}"));
        app.wait(1.0);
        let mut app = app.restart();
        app.choose("Continue");
        app.wait_for("Rematch");
        app.words()
    };
    assert!(result_against("rival:1000").contains("Your rating"));
    assert!(!result_against("file:assets/bots/pong/master.toml").contains("Your rating"));
}

#[test]
fn a_replay_is_the_same_however_it_is_sought_and_can_be_played_on_from() {
    let mut app = TestWindow::playing("arkanoid --seat expert --seat casual");
    app.wait(30.0);
    let mut app = app.restart();
    app.choose("Replays");
    app.tap(&[Enter, Space, ArrowLeft]);
    assert_eq!(app.ticks(), 0);
    app.tap(&[ArrowRight; 3]);
    let first = app.report();
    app.tap(&[ArrowRight, ArrowRight, ArrowLeft, ArrowLeft]);
    assert_eq!((app.ticks(), app.report()), (1800, first));

    app.tap(&[Enter]);
    app.focus("Player 2");
    app.tap(&[ArrowRight]);
    let arkanoid = games().headless().catalogue().game("arkanoid").unwrap();
    let mut bots = arkanoid.tour().opponents.iter().map(|it| it.bot.clone());
    let next = bots.find(|bot| bot == "casual").and(bots.next()).unwrap();
    app.choose("Play on");
    assert_eq!((app.ticks(), app.names()), (1800, vec!["You".into(), next]));
    app.wait(3.0);
    assert!(app.ticks() > 1800);
}

#[test]
fn playing_on_from_a_replay_keeps_a_bot_in_the_other_seat() {
    for (bot, name) in [
        ("rival", "rival"),
        ("'exec:python3 examples/paddle_bot.py'", "master"),
    ] {
        let mut app = TestWindow::playing(&format!("pong --seat human --seat {bot}"));
        app.wait(1.0);
        let mut app = app.restart();
        app.choose("Replays");
        app.tap(&[Enter, Enter]);
        app.choose("Play on");
        assert_eq!(app.names(), ["You", name]);
    }
}

#[test]
fn a_lost_match_enters_no_table_of_records() {
    let mut app = TestWindow::playing("tetris --seat human --seat master --mode marathon");
    app.wait(3.0);
    app.tap(&[Space; 20]);
    app.wait_for("Rematch");
    assert!(app.report().seats[0].score > 0);
    assert!(!app.words().contains("record"), "{}", app.words());
}

#[test]
fn continue_shows_the_time_of_the_matchs_own_clock() {
    let mut app = TestWindow::playing("tetris --seat human --mode sprint");
    app.wait(10.5);
    let seconds = app.report().seats[0].stats["milliseconds"] / 1000;
    assert!(seconds < 10);
    app.restart()
        .assert_shows(&format!("Continue sprint at 0:0{seconds}"));
}

#[test]
fn a_match_by_a_rules_file_is_not_rated() {
    let mut app = TestWindow::playing("pong --goal 3 --rules assets/rules/pong.toml");
    app.wait_for("Rematch");
    app.assert_shows("sets no record");
    assert!(!app.words().contains("Your rating"));
}
