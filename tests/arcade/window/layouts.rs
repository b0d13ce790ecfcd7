//! Keyboards of any layout, the system's shortcuts, and text that has to fit.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::text::TextLayoutInfo;
use bevy::ui::UiGlobalTransform;
use bevy::ui_widgets::Button;

use super::harness::TestWindow;

fn press(app: &mut TestWindow, place: KeyCode, letter: &str) {
    app.type_key(place, true, Some(letter));
    app.type_key(place, false, Some(letter));
    app.frames(4);
}

#[test]
fn a_word_goes_by_its_letter_and_a_games_key_by_its_place() {
    let mut app = TestWindow::playing("tetris");
    let seed = app.report().seed;
    // As on Dvorak.
    press(&mut app, KeyZ, ";");
    app.assert_shows("; | X | Turn");
    press(&mut app, KeyP, "l");
    assert!(!app.words().contains("PAUSED"));
    press(&mut app, KeyR, "p");
    app.assert_shows("PAUSED");
    assert_eq!(app.report().seed, seed);
    press(&mut app, KeyO, "r");
    assert_ne!(app.report().seed, seed);
}

#[test]
fn a_letter_that_lies_on_a_games_key_is_the_games() {
    let mut app = TestWindow::playing("pong");
    let seed = app.report().seed;
    // As on Colemak, where R is at the place for Down.
    app.type_key(KeyS, true, Some("r"));
    app.wait(0.3);
    assert!(app.report().seed == seed && app.paddle(0) < -50.0);
    // As on a Russian keyboard.
    press(&mut app, KeyP, "з");
    app.assert_shows("PAUSED");
}

#[test]
fn a_systems_shortcut_is_no_key_of_ours_unless_its_modifier_is_bound() {
    let mut app = TestWindow::playing("pong");
    let seed = app.report().seed;
    for (modifier, key) in [
        (ControlLeft, KeyR),
        (AltLeft, Tab),
        (SuperRight, KeyP),
        (SuperLeft, KeyT),
    ] {
        app.key(modifier, true);
        app.tap(&[key]);
        app.key(modifier, false);
    }
    let mut views = app.world_mut().query::<&stage::View>();
    assert!(!views.single(app.world()).unwrap().mind && !app.words().contains("PAUSED"));
    assert_eq!((app.report().seed, app.names()[0].as_str()), (seed, "You"));

    let mut app = TestWindow::new();
    for label in ["Settings", "Keys", "Up"] {
        app.choose(label);
    }
    app.tap(&[ControlLeft]);
    let mut app = app.restart();
    app.tap(&[Enter, Enter]);
    app.key(ControlLeft, true);
    app.wait(0.3);
    app.tap(&[KeyP]);
    assert!(app.paddle(0) > 50.0 && app.words().contains("PAUSED"));
}

/// No text is under 14 pixels, and on a small screen no button is under 44.
#[track_caller]
fn assert_is_large_enough(app: &mut TestWindow) {
    let mut texts = app.world_mut().query::<(&Text, &TextFont)>();
    let mut buttons = app
        .world_mut()
        .query_filtered::<(&ComputedNode, Option<&Name>), With<Button>>();
    let (world, scale) = (app.world(), app.world().resource::<UiScale>().0);
    for (text, font) in texts.iter(world) {
        let FontSize::Px(pixels) = font.font_size else {
            panic!()
        };
        assert!(pixels * scale >= 14.0, "{} is {pixels} px", text.0);
    }
    for (node, name) in buttons.iter(world) {
        assert!(
            node.size().min_element() >= 44.0,
            "{name:?} is {}",
            node.size()
        );
    }
}

/// Each text lies within its parent and the window, or within a list that scrolls to it.
#[track_caller]
pub(super) fn assert_fits(app: &mut TestWindow) {
    assert_is_large_enough(app);
    let window = app.window();
    let mut texts = app
        .world_mut()
        .query::<(Entity, &Text, &TextLayoutInfo, &ChildOf)>();
    let world = app.world();
    let size = world.get::<Window>(window).unwrap().size();
    let area = |node| {
        let (size, place) = (
            world.get::<ComputedNode>(node).unwrap(),
            world.get::<UiGlobalTransform>(node).unwrap(),
        );
        Rect::from_center_size(place.translation, size.size())
    };
    for (entity, text, layout, &ChildOf(parent)) in texts
        .iter(world)
        .filter(|it| area(it.3.parent()).width() > 0.0)
    {
        let corner = area(entity).min;
        // A line that wraps keeps the space at its end.
        let inked = layout.size - Vec2::X * if text.contains(' ') { 4.0 } else { 0.0 };
        let ink = Rect::from_corners(corner, corner + inked * world.resource::<UiScale>().0)
            .inflate(-1.5);
        let mut above =
            std::iter::successors(Some(parent), |&it| Some(world.get::<ChildOf>(it)?.0));
        let scrolls = above.any(|it| world.get::<bevy::ui_widgets::ScrollArea>(it).is_some());
        let height = if scrolls { f32::MAX } else { size.y };
        let room = Rect::new(0.0, if scrolls { -height } else { 0.0 }, size.x, height)
            .intersect(area(parent));
        assert!(
            text.is_empty()
                || (layout.size.x > 0.0 && room.contains(ink.min) && room.contains(ink.max)),
            "{} at {ink:?} in {room:?} of {size}",
            text.0
        );
    }
}

#[test]
fn the_widest_name_fits_every_screen_of_the_smallest_window_and_of_a_phone() {
    for (width, height) in [(640.0, 480.0), (390.0, 844.0), (844.0, 390.0)] {
        let mut app = TestWindow::new();
        app.resize(width, height);
        app.choose("Player");
        app.choose("Someone new");
        app.type_name(&"Щ".repeat(20));
        app.assert_shows(&"Щ".repeat(16));
        assert_fits(&mut app);
        for key in [Enter, Enter, Enter, Escape, Escape] {
            app.tap(&[key]);
            assert_fits(&mut app);
        }
        app.wait_for("Rematch");
        assert_fits(&mut app);
        app.choose("Menu");
        for screen in [
            "Coach", "Trophies", "Replays", "Records", "Settings", "Щ", "Daily",
        ] {
            app.choose(screen);
            assert_fits(&mut app);
            app.tap(&[Escape]);
        }
        for game in ["Pong", "Arkanoid", "Tetris"] {
            app.choose(game);
            assert_fits(&mut app);
            app.tap(&[Escape]);
            app.set_up(game);
            for cards in ["Mode", "Player 2"] {
                app.choose(cards);
                assert_fits(&mut app);
                app.tap(&[Escape]);
            }
            app.choose("Rules");
            assert_fits(&mut app);
            app.tap(&[Escape]);
        }
    }
}

#[test]
fn interface_size_enlarges_a_phones_screens_and_they_still_fit() {
    let mut app = TestWindow::new();
    app.resize(390.0, 844.0);
    app.choose("Settings");
    app.focus("Interface size");
    app.tap(&[ArrowRight, ArrowRight, Escape]);
    assert_eq!(app.world().resource::<UiScale>().0, 1.25);
    assert_fits(&mut app);
    for screen in ["Pong", "Play", "Daily", "Trophies", "Players"] {
        app.choose(screen);
        assert_fits(&mut app);
        app.tap(&[Escape]);
    }
}
