//! Nothing is lost: Continue, replays, records and players.

use std::fs;

use bevy::prelude::KeyCode::*;
use sim::files;

use super::desk::{Desk, games};

#[test]
fn closing_the_window_keeps_the_match_which_goes_on_exactly_after_a_countdown() {
    for (index, game) in ["pong", "arkanoid", "tetris"].into_iter().enumerate() {
        let setup = format!("{game} --seat skilled --seat casual");
        let mut desk = Desk::playing(&setup);
        desk.wait(9.0);
        let mut desk = desk.restart();
        desk.tap(&[ArrowRight].repeat(index));
        desk.choose("Continue");
        let kept = desk.ticks();
        desk.wait(1.0);
        assert!(kept > 500 && desk.ticks() == kept);
        desk.wait(9.0);

        let mut unbroken = games().headless();
        let game = unbroken.start(&setup, 1).unwrap();
        assert_eq!(
            unbroken.finish(game, sim::Ticks(desk.ticks())),
            Some(desk.report())
        );
    }
}

#[test]
fn a_crash_loses_less_than_ten_seconds_and_no_key_stays_down() {
    let mut desk = Desk::playing("pong");
    desk.key(ArrowUp, true);
    desk.wait(14.0);
    let mut desk = desk.crash();
    desk.choose("Continue");
    assert!(desk.ticks() >= 9 * 120);
    desk.wait(2.0);
    let top = desk.paddle(0);
    desk.hold(ArrowDown, 0.3);
    assert!(desk.paddle(0) < top - 50.0);
}

#[test]
fn watching_bots_does_not_replace_a_persons_save() {
    let mut desk = Desk::playing("pong");
    desk.wait(3.0);
    let mut desk = desk.restart();
    desk.tap(&[Enter]);
    desk.focus("Seat 1");
    desk.tap(&[ArrowRight]);
    desk.choose("Watch");
    desk.wait(6.0);
    let mut desk = desk.restart();
    desk.choose("Continue");
    assert_eq!(desk.names()[0], "You");
}

#[test]
fn an_outside_bots_seat_resumes_once_the_player_has_filled_it() {
    let mut desk = Desk::playing("pong --seat human --seat 'exec:python3 examples/paddle_bot.py'");
    desk.wait(1.0);
    let mut desk = desk.restart();
    desk.choose("Continue");
    desk.choose("Expert");
    let before = desk.ticks();
    desk.wait(3.0);
    assert_eq!(
        (desk.ticks() > before, desk.names()),
        (true, vec!["You".into(), "expert".into()])
    );
}

#[test]
fn a_corrupt_save_is_set_aside_with_a_message() {
    let mut desk = Desk::playing("pong");
    desk.wait(1.0);
    let mut desk = desk.restart();
    let save = files::list(&desk.folder().join("saves")).remove(0);
    let cut = fs::read(&save).unwrap()[..600].to_vec();
    fs::write(&save, &cut).unwrap();
    desk.choose("Continue");
    desk.assert_shows("it is kept as");
    assert_eq!(
        fs::read(&files::list(&desk.folder().join("saves"))[0]).unwrap(),
        cut
    );
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    let mut desk = Desk::playing("pong");
    fs::write(desk.folder().join("saves"), "in the way").unwrap();
    desk.wait(5.5);
    desk.folder();
    desk.wait(0.5);
    desk.assert_shows("cannot write it");
    assert_eq!(desk.ticks(), 720);
}

fn finished_marathon(keys_first: &[bevy::prelude::KeyCode]) -> Desk {
    let mut desk = Desk::playing("tetris --seat human --mode marathon");
    desk.wait(3.0);
    desk.tap(keys_first);
    desk.tap(&[Space; 20]);
    desk.wait_for("Rematch");
    desk
}

#[test]
fn a_score_is_kept_with_its_replay_unless_the_match_was_helped() {
    finished_marathon(&[KeyH]).assert_shows("sets no record");
    let mut desk = finished_marathon(&[]);
    desk.assert_shows("A new record");
    let played = desk.report();

    let mut desk = desk.restart();
    assert!(!desk.words().contains("Continue"));
    desk.choose("Records");
    desk.tap(&[ArrowLeft, ArrowDown, ArrowRight]);
    desk.choose("1.  You");
    desk.wait(played.seconds + 1.0);
    assert_eq!(desk.report(), played);
}

#[test]
fn a_loss_counts_against_the_rung_for_the_named_player_alone() {
    let mut desk = Desk::new();
    desk.choose("Player");
    desk.choose("Someone new");
    "Зоя/é"
        .chars()
        .for_each(|letter| desk.type_key(KeyA, true, Some(&letter.to_string())));
    desk.tap(&[Enter, Enter, Enter]);
    assert_eq!(desk.names()[0], "Зоя/é");
    desk.wait_for("Your rating: 700 (-300)");

    let mut desk = desk.restart();
    desk.choose("Records");
    desk.assert_shows("0 won, 1 lost");
    desk.tap(&[Escape]);
    desk.choose("Зоя");
    desk.choose("No name");
    desk.choose("Records");
    assert!(!desk.words().contains("1 lost"));
}

#[test]
fn a_continued_match_is_rated_only_against_the_bot_that_played_it() {
    let result_against = |bot: &str| {
        let mut desk = Desk::playing(&format!("pong --seat Human --seat {bot}"));
        desk.wait(1.0);
        let mut desk = desk.restart();
        desk.choose("Continue");
        desk.wait_for("Rematch");
        desk.words()
    };
    assert!(result_against("rival:1000").contains("Your rating: 700 (-300)"));
    assert!(!result_against("file:assets/bots/pong/master.toml").contains("Your rating"));
}

#[test]
fn a_replay_is_the_same_however_it_is_sought_and_can_be_played_on_from() {
    let mut desk = Desk::playing("arkanoid --seat expert --seat casual");
    desk.wait(30.0);
    let mut desk = desk.restart();
    desk.choose("Replays");
    desk.tap(&[Enter, Space, ArrowLeft]);
    assert_eq!(desk.ticks(), 0);
    desk.tap(&[ArrowRight; 3]);
    let first = desk.report();
    desk.tap(&[ArrowRight, ArrowRight, ArrowLeft, ArrowLeft]);
    assert_eq!((desk.ticks(), desk.report()), (1800, first));

    desk.tap(&[Enter]);
    desk.focus("Seat 2");
    desk.tap(&[ArrowRight]);
    desk.choose("Play on");
    assert_eq!(
        (desk.ticks(), desk.names()),
        (1800, vec!["You".into(), "skilled".into()])
    );
    desk.wait(3.0);
    assert!(desk.ticks() > 1800);
}

#[test]
fn playing_on_from_a_replay_keeps_a_bot_in_the_other_seat() {
    for (bot, name) in [
        ("rival", "rival"),
        ("'exec:python3 examples/paddle_bot.py'", "master"),
    ] {
        let mut desk = Desk::playing(&format!("pong --seat human --seat {bot}"));
        desk.wait(1.0);
        let mut desk = desk.restart();
        desk.choose("Replays");
        desk.tap(&[Enter, Enter]);
        desk.choose("Play on");
        assert_eq!(desk.names(), ["You", name]);
    }
}

#[test]
fn the_last_hundred_replays_are_kept_and_any_with_a_star() {
    let mut desk = Desk::playing("pong");
    desk.wait(1.0);
    let mut desk = desk.restart();
    desk.choose("Replays");
    desk.tap(&[ArrowRight, Escape, ArrowUp]);
    let replays = desk.folder().join("replays");
    let starred = files::list(&replays).remove(0);
    for number in 0..105 {
        fs::copy(
            &starred,
            replays.join(format!("match-9{number:03}-pong.replay")),
        )
        .unwrap();
    }
    fs::copy(&starred, replays.join("from a friend.replay")).unwrap();
    desk.tap(&[Enter, Enter]);
    desk.wait(1.0);
    let _folder = desk.restart();
    assert!(starred.exists() && replays.join("from a friend.replay").exists());
    assert_eq!(files::list(&replays).len(), 102);
}
