//! Arkanoid's journey, its library, and levels that travel as codes.

use std::fs;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::json;
use sim::{Match, files};

use super::harness::{TestWindow, folder_with};
use super::layouts::assert_fits;
use crate::files::fixtures;

/// One brick that the first launch cannot miss.
const EASY: &str = "title: One Wall\nauthor: Ada\ndrops: 0\n#\n";

fn with_sets(sets: impl IntoIterator<Item = (String, String)>) -> TestWindow {
    let folder = folder_with(json!({"reached": {"arkanoid": 5}}));
    for (name, text) in sets {
        files::write(&folder.path().join("levels").join(name), text.as_bytes()).unwrap();
    }
    let mut app = TestWindow::open(folder, |_| shell::Opening::Menu);
    app.choose("Levels");
    app
}

fn with_an_easy_level() -> TestWindow {
    let mut app = with_sets([("walls.txt".into(), EASY.into())]);
    for label in ["Library", "Walls", "1  One Wall"] {
        app.choose(label);
    }
    app
}

#[test]
fn the_map_opens_on_the_furthest_level_and_keeps_later_ones_shut() {
    let mut app = with_sets([]);
    assert_eq!(app.focused(), "6  Abacus");
    app.choose("7  Attic");
    app.assert_shows("opens the next");
    app.choose("2  Twin Peaks");
    app.assert_shows("Beat Dot's 1:59.5");
    app.tap(&[Enter, Escape]);
    app.choose("Levels");
    assert_eq!(
        (app.focused().as_str(), app.match_count()),
        ("2  Twin Peaks", 0)
    );
}

#[test]
fn a_cleared_level_wins_its_medals_for_good_but_not_with_help() {
    for has_help in [true, false] {
        let mut app = with_an_easy_level();
        app.choose("Play");
        app.tap(if has_help { &[KeyH, Space] } else { &[Space] });
        app.wait_for("Rematch");
        let bests = app.stored("")["standings"]["arkanoid"]["levels"].take();
        let best = bests.as_object().and_then(|it| it.values().next());
        assert_eq!(best.is_none(), has_help, "{bests}");
        if let Some(best) = best {
            // From the paddle to the top row, at the pace of a first serve.
            assert!(
                best["is_flawless"] == true
                    && (190..260).contains(&best["ticks"].as_u64().unwrap()),
                "{best}"
            );
            app.tap(&[Enter, Escape]);
            app.wait_until(|app| app.words().contains("1 cleared, best 1,"));
        }
    }
}

#[test]
fn a_lost_journey_goes_on_from_its_level_and_a_ghost_leaves_with_its_match() {
    let mut app = with_sets([]);
    app.tap(&[Enter]);
    app.choose("Race Bramble's ghost");
    app.tap(&[Space]);
    app.wait(3.0);
    let mut matches = app
        .world_mut()
        .query_filtered::<(&sim::Elapsed, Has<tape::Recording>), With<Match>>();
    let mut times: Vec<_> = matches
        .iter(app.world())
        .map(|(time, is_own)| (is_own, time.0.0))
        .collect();
    times.sort();
    assert!(
        matches!(times[..], [(false, ghost), (true, own)] if ghost.abs_diff(own) < 120),
        "{times:?}"
    );
    app.key(ArrowLeft, true);
    app.wait_until(|app| {
        app.key(Space, true);
        app.key(Space, false);
        app.words().contains("Go on from level 6")
    });
    app.choose("Levels");
    assert_eq!(app.match_count(), 0);
}

#[test]
fn a_library_of_many_sets_shows_what_is_in_sight_and_finds_a_level_by_its_author() {
    let set = |number| {
        (
            format!("set{number}.txt"),
            format!("##\n---\ntitle: Wall {number}\nauthor: Ada{number}\n#.#\n"),
        )
    };
    let mut app = with_sets(
        (0..250)
            .map(set)
            .chain([("broken.txt".into(), "#x#\n".into())]),
    );
    app.choose("Library");
    app.wait_until(|app| {
        app.words().contains("Set1 | by Ada1 | 2 levels") && app.words().contains("cannot be read")
    });
    assert!(app.words().matches("Not played yet").count() < 40);
    app.choose("Broken");
    app.assert_shows("broken.txt");
    app.choose("Search");
    app.type_name("ADA249");
    app.wait_until(|app| {
        app.words()
            .contains("Set249 | by Ada249 | 2 levels | Gentle")
    });
    assert!(!app.words().contains("Set1"));
    app.choose("Set249");
    assert_eq!(app.focused(), "2  Wall 249");
}

#[test]
fn any_level_can_be_raced_or_watched() {
    for (label, mode, names) in [
        ("Race a bot", "race", &["You", "rival"][..]),
        ("Watch", "campaign", &["master"]),
    ] {
        let mut app = with_an_easy_level();
        app.choose(label);
        assert_eq!(
            (app.report().mode.as_str(), app.names()),
            (mode, names.iter().map(|it| it.to_string()).collect())
        );
        app.wait_for("Rematch");
        app.choose("Levels");
        assert_eq!(app.focused(), "1  One Wall");
    }
}

#[test]
fn a_pasted_code_or_link_joins_the_library_once_and_a_damaged_one_is_refused() {
    let code = fs::read_to_string(fixtures().join("level-code.txt")).unwrap();
    let mut app = with_sets([]);
    app.world_mut().trigger(stage::Pasted(code[..40].into()));
    app.frames(4);
    app.assert_shows("damaged or cut short");
    for text in [
        code.clone(),
        format!("https://example.org/?game=arkanoid&levels={code}"),
    ] {
        app.world_mut().trigger(stage::Pasted(text));
        app.frames(4);
        assert_eq!(app.focused(), "1  Safecracker");
        app.tap(&[Escape]);
    }
    assert_eq!(files::list(&app.folder().join("levels")).len(), 1);
    app.world_mut()
        .trigger(stage::Pasted("a shopping list".into()));
    app.frames(4);
    app.type_name(code.trim());
    assert_eq!(app.focused(), "1  Safecracker");
}

#[test]
fn the_pause_screen_explains_the_capsules_and_going_back_stays_paused() {
    let mut app = TestWindow::playing("arkanoid");
    app.tap(&[Escape]);
    app.choose("Capsules");
    app.assert_shows("The paddle can fire.");
    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Capsules");
}

#[test]
fn each_screen_of_the_levels_fits_a_phone() {
    for (width, height) in [(390.0, 844.0), (844.0, 390.0)] {
        let mut app = with_sets([("walls.txt".into(), EASY.into())]);
        app.resize(width, height);
        app.tap(&[Enter]);
        assert_fits(&mut app);
        app.tap(&[Escape]);
        for label in ["Library", "Walls", "1  One Wall", "Edit"] {
            app.choose(label);
            assert_fits(&mut app);
        }
    }
}
