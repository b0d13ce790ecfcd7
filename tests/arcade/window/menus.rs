//! Finding one's way: the menus, the settings and the keys.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use sim::Match;

use super::harness::TestWindow;

#[test]
fn enter_enter_is_a_game_against_rookie_and_later_the_last_set_up() {
    let mut app = TestWindow::new();
    assert_eq!(
        app.world_mut().query::<&Match>().iter(app.world()).count(),
        3
    );
    app.tap(&[Enter, Enter]);
    assert_eq!(
        (app.report().game, app.names()),
        ("pong".into(), vec!["You".into(), "rookie".into()])
    );

    app.tap(&[Escape]);
    app.choose("Menu");
    app.set_up("Tetris");
    app.tap(&[ArrowDown, ArrowRight, ArrowRight, ArrowUp, Enter]);
    let mut app = app.restart();
    app.tap(&[Enter, Enter]);
    assert_eq!(
        (app.report().mode, app.names().len()),
        ("marathon".into(), 1)
    );
}

#[test]
fn two_presses_in_one_slow_frame_reach_two_screens() {
    let mut app = TestWindow::new();
    [true, false, true, false]
        .into_iter()
        .for_each(|down| app.key(Enter, down));
    app.frames(5);
    assert_eq!(app.names(), ["You", "rookie"]);
}

#[test]
fn every_mode_of_every_game_starts_from_the_menu() {
    for (game, modes) in [("Pong", 4), ("Arkanoid", 3), ("Tetris", 8)] {
        let mut app = TestWindow::new();
        let mut started = std::collections::BTreeSet::new();
        for _ in 0..modes {
            app.set_up(game);
            app.focus("Mode");
            app.tap(&[ArrowRight]);
            app.choose("Play");
            app.wait(0.5);
            assert!(app.ticks() > 0);
            started.insert(app.report().mode);
            app.tap(&[Escape]);
            app.choose("Menu");
        }
        assert_eq!(started.len(), modes);
    }
}

#[test]
fn the_editor_takes_rebound_keys_and_shows_them() {
    let mut app = TestWindow::new();
    app.choose("Settings");
    app.choose("Keys");
    app.tap(&[ArrowRight; 4]);
    app.choose("Paint");
    app.tap(&[KeyS]);
    app.assert_shows("S (used twice)");
    app.tap(&[Enter, KeyU, Escape, Escape]);

    let mut app = app.restart();
    app.set_up("Arkanoid");
    app.choose("Level editor");
    app.assert_shows("U | Paint");
    app.tap(&[Space, ArrowRight, KeyU, KeyT]);
    app.type_key(KeyS, true, Some("s"));
    app.frames(2);
    app.tap(&[Enter, KeyS]);
    let saved = std::fs::read_to_string(app.folder().join("levels/my-levels-1.txt")).unwrap();
    assert!(saved.contains("\n.#.") && saved.contains("s\n"), "{saved}");
}

#[test]
fn no_usual_key_or_button_is_used_twice() {
    let mut app = TestWindow::new();
    app.choose("Settings");
    app.choose("Keys");
    for _group in 0..5 {
        for _layout in 0..4 {
            assert!(!app.words().contains("twice"), "{}", app.words());
            app.assert_shows("Reset these");
            app.focus("For");
            app.tap(&[ArrowRight]);
        }
        app.tap(&[ArrowUp, ArrowRight]);
    }
}

#[test]
fn a_shortcut_copies_a_tetris_position_or_shows_it() {
    let mut app = TestWindow::playing("tetris");
    app.tap(&[F2]);
    app.assert_shows("position: v115@");
}

#[test]
fn a_key_conflicts_only_with_what_can_be_pressed_at_the_same_time() {
    let conflicts = |(group, layout): (usize, usize), action: &str, key| {
        let mut app = TestWindow::new();
        app.choose("Settings");
        app.choose("Keys");
        app.tap(
            &[
                [ArrowRight].repeat(group),
                vec![ArrowDown],
                [ArrowRight].repeat(layout),
            ]
            .concat(),
        );
        app.choose(action);
        app.tap(&[key]);
        app.words().contains("used twice")
    };
    assert!(conflicts((0, 1), "Up", ArrowUp));
    assert!(conflicts((2, 2), "Hold", F2));
    assert!(!conflicts((0, 0), "Up", ArrowUp));
    assert!(!conflicts((0, 0), "Up", Period), "only watchers step");
    assert!(conflicts((3, 0), "Hint", Period));
    assert!(!conflicts((4, 0), "Paint", KeyH));
}

#[test]
fn going_back_restores_the_focus_and_going_forward_starts_at_the_top() {
    let mut app = TestWindow::new();
    app.set_up("Tetris");
    app.choose("Handling");
    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Handling");
    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Play");
    app.tap(&[Enter]);
    app.assert_shows("Clears send garbage");
    assert_eq!(app.focused(), "Play");
}

#[test]
fn a_rebound_key_moves_the_paddle_after_a_restart_and_a_conflict_is_shown() {
    let mut app = TestWindow::new();
    app.choose("Settings");
    app.choose("Keys");
    app.choose("Up");
    app.tap(&[KeyM]);
    app.assert_shows("M (used twice)");
    app.tap(&[Enter, KeyU]);
    assert!(!app.words().contains("used twice"));

    let mut app = app.restart();
    app.tap(&[Enter, Enter]);
    app.hold(ArrowUp, 0.3);
    assert_eq!(app.paddle(0), 0.0);
    app.hold(KeyU, 0.3);
    assert!(app.paddle(0) > 50.0);
}

#[test]
fn settings_apply_at_once_and_last() {
    let mut app = TestWindow::new();
    app.choose("Settings");
    app.choose("Patterns");
    app.focus("Game speed");
    app.tap(&[ArrowLeft; 9]);
    assert!(app.world().resource::<stage::Comfort>().patterns);

    let mut app = app.restart();
    assert!(app.world().resource::<stage::Comfort>().patterns);
    app.tap(&[Enter, Enter]);
    let before = app.ticks();
    app.wait(1.0);
    assert_eq!(app.ticks() - before, 60);
}

#[test]
fn a_lesson_saves_the_readers_bot_and_the_menu_offers_it() {
    let mut app = TestWindow::new();
    app.set_up("Pong");
    app.choose("How it thinks");
    app.tap(&[ArrowRight]);
    app.choose("Save as a bot");
    let profile =
        std::fs::read_to_string(app.folder().join("bots/pong/my-follower-1.toml")).unwrap();
    assert!(profile.contains("speed = 500.0"), "{profile}");
    app.tap(&[Escape]);
    app.choose("Player 2");
    app.choose("My-follower-1");
    app.choose("Play");
    assert_eq!(app.names()[1], "my-follower-1");
}

#[test]
fn a_dropped_level_file_is_offered_and_played() {
    let mut app = TestWindow::new();
    let path_buf = app.folder().join("мой.txt");
    std::fs::write(&path_buf, "Стена\n##\n").unwrap();
    app.world_mut().write_message(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf,
    });
    app.frames(4);
    app.assert_shows("мой");
    app.choose("Play");
    let game = app.match_id();
    assert!(
        serde_json::to_string(&sim::Snapshot::take(app.world(), game).store())
            .unwrap()
            .contains("Стена")
    );
}

#[test]
fn left_alone_the_menu_shows_a_match_until_any_key() {
    let mut app = TestWindow::new();
    app.wait_for("Any key");
    assert_eq!(app.names(), ["master", "expert"]);
    app.tap(&[KeyQ]);
    app.assert_shows("ARCADE");
}

#[test]
fn entering_and_leaving_each_game_200_times_leaves_no_entity_behind() {
    for index in 0..3 {
        let mut app = TestWindow::new();
        app.tap(&[ArrowRight].repeat(index));
        let mut visit = || {
            app.tap(&[Enter, Enter, Escape, ArrowDown, ArrowDown, Enter]);
            std::fs::remove_dir_all(app.folder().join("saves")).unwrap();
            let world = app.world_mut();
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
    let mut app = TestWindow::new();
    app.set_frame_rate(8.0);
    app.wait(46.0);
    for game in ["pong", "arkanoid", "tetris"] {
        let first = app.match_id();
        app.wait(2.0);
        assert_eq!((app.match_id(), &*app.report().game), (first, game));
        app.wait(28.0);
    }
}

#[test]
#[ignore = "takes a minute"]
#[cfg(target_os = "linux")]
fn an_hour_of_attract_mode_leaves_entities_and_memory_level() {
    TestWindow::new().assert_level_for_an_hour();
}

#[test]
fn no_help_speaks_of_flags_or_files_and_no_instruction_of_keys() {
    let app = super::harness::games().headless();
    for game in app.catalogue().games() {
        let settings = game
            .settings
            .iter()
            .filter(|it| !matches!(it.values, sim::Values::Hidden));
        let bots = game
            .bots
            .iter()
            .map(|(name, text)| game.parse_profile(name.as_ref(), text).unwrap().about);
        let fixed = (settings.map(|it| it.about))
            .chain(game.modes.iter().map(|it| it.about))
            .chain(game.lesson.knobs.iter().map(|it| it.about))
            .chain(game.lesson.text.iter().copied());
        for help in fixed.map(String::from).chain(bots) {
            let is_jargon = ["--", "`", "_", " file", " flag", ".toml"].map(|it| help.contains(it));
            assert!(!is_jargon.contains(&true), "{help}");
        }
        let names_key = ["key", "Space", "arrow", "mouse"].map(|it| game.how_to_play.contains(it));
        assert!(!names_key.contains(&true), "{}", game.how_to_play);
    }
}
