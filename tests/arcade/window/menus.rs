//! Finding one's way: the menus, the settings and the keys.

use bevy::input::ButtonState;
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use sim::Match;

use super::desk::Desk;

#[test]
fn enter_enter_is_a_game_against_rookie_and_later_the_last_set_up() {
    let mut desk = Desk::new();
    assert_eq!(
        desk.world_mut()
            .query::<&Match>()
            .iter(desk.world())
            .count(),
        3
    );
    desk.tap(&[Enter, Enter]);
    assert_eq!(
        (desk.report().game, desk.names()),
        ("pong".into(), vec!["You".into(), "rookie".into()])
    );
    desk.assert_shows("Get the ball past");

    desk.tap(&[Escape]);
    desk.choose("Menu");
    desk.tap(&[
        ArrowRight, ArrowRight, Enter, ArrowDown, ArrowRight, ArrowUp, Enter,
    ]);
    let mut desk = desk.restart();
    desk.tap(&[Enter, Enter]);
    assert_eq!(
        (desk.report().mode, desk.names().len()),
        ("marathon".into(), 1)
    );
    assert!(
        !desk.words().contains("Fill a row"),
        "only the first match says how to play"
    );
}

#[test]
fn two_presses_in_one_slow_frame_reach_two_screens() {
    let mut desk = Desk::new();
    [true, false, true, false]
        .into_iter()
        .for_each(|down| desk.key(Enter, down));
    desk.frames(5);
    assert_eq!(desk.names(), ["You", "rookie"]);
}

#[test]
fn every_mode_of_every_game_starts_from_the_menu() {
    for (index, modes) in [4, 3, 6].into_iter().enumerate() {
        let mut desk = Desk::new();
        desk.tap(&[ArrowRight].repeat(index));
        let mut started = std::collections::BTreeSet::new();
        for _ in 0..modes {
            desk.tap(&[Enter]);
            desk.focus("Mode");
            desk.tap(&[ArrowRight]);
            desk.choose("Play");
            desk.wait(0.5);
            assert!(desk.ticks() > 0);
            started.insert(desk.report().mode);
            desk.tap(&[Escape]);
            desk.choose("Menu");
        }
        assert_eq!(started.len(), modes);
    }
}

#[test]
fn a_gamepad_works_the_menus_and_a_paddle_and_the_tips_follow_it() {
    let mut desk = Desk::new();
    let pad = desk.world_mut().spawn(Gamepad::default()).id();
    let mut press = |button, frames| {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            desk.world_mut()
                .write_message(GamepadButtonStateChangedEvent::new(pad, button, state));
            desk.frames(frames);
        }
    };
    press(GamepadButton::South, 3);
    press(GamepadButton::South, 3);
    press(GamepadButton::DPadUp, 30);
    assert!(desk.paddle(0) > 50.0);
    desk.assert_shows("Start");
}

#[test]
fn a_gamepad_paints_a_level_saves_it_and_leaves_the_editor() {
    use GamepadButton::{DPadRight, East, South};
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let path = folder.path().join("mine.txt");
    std::fs::write(&path, "#..\n").unwrap();
    let mut desk = Desk::open(folder, |_| shell::Opening::Screen {
        name: "editor",
        file: Some(path.clone()),
    });
    let pad = desk.world_mut().spawn(Gamepad::default()).id();
    for button in [DPadRight, South, East, South] {
        for state in [ButtonState::Released, ButtonState::Pressed] {
            desk.frames(3);
            desk.world_mut()
                .write_message(GamepadButtonStateChangedEvent::new(pad, button, state));
        }
    }
    desk.frames(5);
    desk.assert_shows("Play a bot");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("##."), "{saved}");
}

#[test]
fn the_editor_takes_rebound_keys_and_shows_them() {
    let mut desk = Desk::new();
    desk.choose("Settings");
    desk.choose("Keys");
    desk.tap(&[ArrowRight; 4]);
    desk.choose("Paint");
    desk.tap(&[KeyS]);
    desk.assert_shows("S (used twice)");
    desk.tap(&[Enter, KeyU, Escape, Escape]);

    let mut desk = desk.restart();
    desk.tap(&[ArrowRight, Enter]);
    desk.choose("Level editor");
    desk.assert_shows("U | Paint");
    desk.tap(&[Space, ArrowRight, KeyU, KeyT]);
    desk.type_key(KeyS, true, Some("s"));
    desk.tap(&[Enter, KeyS]);
    let saved = std::fs::read_to_string(desk.folder().join("levels/my-levels-1.txt")).unwrap();
    assert!(saved.contains("\n.#.") && saved.contains("s\n"), "{saved}");
}

#[test]
fn no_usual_key_or_button_is_used_twice() {
    let mut desk = Desk::new();
    desk.choose("Settings");
    desk.choose("Keys");
    for _group in 0..5 {
        for _layout in 0..4 {
            // A long list scrolls, so it is read at each step down.
            for _row in 0..30 {
                assert!(!desk.words().contains("twice"), "{}", desk.words());
                if !desk.words().contains("Reset these") {
                    desk.tap(&[ArrowDown]);
                }
            }
            desk.assert_shows("Reset these");
            desk.focus("For");
            desk.tap(&[ArrowRight]);
        }
        desk.tap(&[ArrowUp, ArrowRight]);
    }
}

#[test]
fn a_shortcut_prints_a_tetris_position() {
    let mut desk = Desk::playing("tetris");
    desk.tap(&[F2]);
    desk.assert_shows("Printed to the terminal: v115@");
}

#[test]
fn a_rebound_key_moves_the_paddle_after_a_restart_and_a_conflict_is_shown() {
    let mut desk = Desk::new();
    desk.choose("Settings");
    desk.choose("Keys");
    desk.choose("Up");
    desk.tap(&[KeyM]);
    desk.assert_shows("M (used twice)");
    desk.tap(&[Enter, KeyU]);
    assert!(!desk.words().contains("used twice"));

    let mut desk = desk.restart();
    desk.tap(&[Enter, Enter]);
    desk.hold(ArrowUp, 0.3);
    assert_eq!(desk.paddle(0), 0.0);
    desk.hold(KeyU, 0.3);
    assert!(desk.paddle(0) > 50.0);
}

#[test]
fn settings_apply_at_once_and_last() {
    let mut desk = Desk::new();
    desk.choose("Settings");
    desk.choose("Patterns");
    desk.focus("Game speed");
    desk.tap(&[ArrowLeft; 9]);
    assert!(desk.world().resource::<stage::Comfort>().patterns);

    let mut desk = desk.restart();
    assert!(desk.world().resource::<stage::Comfort>().patterns);
    desk.tap(&[Enter, Enter]);
    let before = desk.ticks();
    desk.wait(1.0);
    assert_eq!(desk.ticks() - before, 60);
}

#[test]
fn a_lesson_saves_the_readers_bot_and_the_menu_offers_it() {
    let mut desk = Desk::new();
    desk.tap(&[Enter]);
    desk.choose("How it thinks");
    desk.tap(&[ArrowRight]);
    desk.choose("Save as a bot");
    let profile =
        std::fs::read_to_string(desk.folder().join("bots/pong/my-follower-1.toml")).unwrap();
    assert!(profile.contains("speed = 500.0"), "{profile}");
    desk.tap(&[Escape]);
    desk.focus("Seat 2");
    desk.tap(&[ArrowRight; 6]);
    desk.choose("Play");
    assert_eq!(desk.names()[1], "my-follower-1");
}

#[test]
fn a_dropped_level_file_is_offered_and_played() {
    let mut desk = Desk::new();
    let path_buf = desk.folder().join("мой.txt");
    std::fs::write(&path_buf, "Стена\n##\n").unwrap();
    desk.world_mut()
        .write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        });
    desk.frames(4);
    desk.assert_shows("мой");
    desk.choose("Play");
    let game = desk.game();
    assert!(
        serde_json::to_string(&sim::Snapshot::take(desk.world(), game).store())
            .unwrap()
            .contains("Стена")
    );
}

#[test]
fn left_alone_the_menu_shows_a_match_until_any_key() {
    let mut desk = Desk::new();
    desk.wait_for("Any key");
    assert_eq!(desk.names(), ["master", "expert"]);
    desk.tap(&[KeyQ]);
    desk.assert_shows("ARCADE");
}

#[test]
fn entering_and_leaving_each_game_200_times_leaves_no_entity_behind() {
    for index in 0..3 {
        let mut desk = Desk::new();
        desk.tap(&[ArrowRight].repeat(index));
        let mut visit = || {
            desk.tap(&[Enter, Enter, Escape, ArrowDown, ArrowDown, Enter]);
            let world = desk.world_mut();
            (
                world.query::<()>().iter(world).count(),
                world.resource::<Assets<Mesh>>().len(),
            )
        };
        let counts: Vec<_> = (0..200).map(|_| visit()).collect();
        // The cabinets' matches differ by a few capsules and labels.
        assert!(
            counts[199].0 < counts[9].0 + 40 && counts[199].1 == counts[9].1,
            "{counts:?}"
        );
    }
}

#[test]
fn attract_mode_shows_each_game_for_half_a_minute() {
    let mut desk = Desk::new();
    desk.set_frame_rate(8.0);
    desk.wait(46.0);
    for game in ["pong", "arkanoid", "tetris"] {
        let first = desk.game();
        desk.wait(2.0);
        assert_eq!((desk.game(), &*desk.report().game), (first, game));
        desk.wait(28.0);
    }
}

#[test]
#[ignore = "takes a minute"]
#[cfg(target_os = "linux")]
fn an_hour_of_attract_mode_leaves_entities_and_memory_level() {
    let mut desk = Desk::new();
    desk.set_frame_rate(8.0);
    let mut most_in_ten_minutes = || {
        let readings = (0..600).map(|_| {
            desk.wait(1.0);
            let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
            let megabytes = pages.split(' ').nth(1).unwrap().parse::<usize>().unwrap() / 256;
            (desk.world().entity_count() as usize, megabytes)
        });
        readings.fold((0, 0), |most, now| (now.0.max(most.0), now.1.max(most.1)))
    };
    let readings = [(); 6].map(|()| most_in_ten_minutes());
    println!("entities and MB: {readings:?}");
    assert!(readings[5].0 < readings[0].0 + 30 && readings[5].1 < readings[0].1 + 10);
}
