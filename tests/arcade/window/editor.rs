//! The level editor's tools and menus, by keys, by the mouse and by a finger.

use std::fs;

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use serde_json::json;
use sim::files;

use super::harness::{TestWindow, folder_with};

/// On the first level of the user's set `mine`, as the library opens it.
fn editing(text: &str) -> TestWindow {
    let folder = folder_with(json!({}));
    files::write(&folder.path().join("levels/mine.txt"), text.as_bytes()).unwrap();
    let mut app = TestWindow::open(folder, |_| shell::Opening::Menu);
    for label in ["Levels", "Library", "Mine", "1", "Edit"] {
        app.choose(label);
    }
    app
}

/// The text of the only set, with a space for each line's end.
fn saved(app: &mut TestWindow) -> String {
    let [path] = files::list(&app.folder().join("levels"))
        .try_into()
        .unwrap();
    fs::read_to_string(path).unwrap().trim().replace('\n', " ")
}

#[test]
fn keys_draw_a_mirrored_line_move_an_area_and_take_back_a_shape() {
    let mut app = editing("......\n......\n......\n");
    app.tap(&[KeyM, Tab, Space, ArrowRight, ArrowDown, Space, KeyM, KeyS]);
    assert_eq!(saved(&mut app), "#....# .#..#. ......");
    app.tap(&[Tab, Space, ArrowDown, ArrowRight, Escape, KeyS]);
    assert_eq!(saved(&mut app), "#....# .#..#. ......");
    app.tap(&[
        Tab, Tab, Tab, Space, ArrowUp, ArrowLeft, Space, Space, ArrowRight, ArrowDown, Space, KeyS,
    ]);
    assert_eq!(saved(&mut app), "#....# ..#.#. ......");
    app.tap(&[KeyZ, KeyS]);
    assert_eq!(saved(&mut app), "#....# .#..#. ......");
}

#[test]
fn a_set_is_reordered_and_named_from_its_menus_and_the_editor_leads_back_to_the_library() {
    let mut app = editing("#\n---\n2\n---\n3\n");
    app.tap(&[KeyO]);
    for label in ["The set", "Move it later", "Move it later", "Name the set"] {
        app.choose(label);
    }
    app.type_name(" 22");
    app.tap(&[KeyO]);
    app.choose("This level");
    app.focus("Columns");
    app.tap(&[ArrowRight, ArrowRight, Escape, Escape]);
    app.choose("Save");
    assert_eq!(saved(&mut app), "2 --- 3 --- #..");
    app.wait_until(|app| app.words().contains("Mine 22 |   | 3 levels"));
}

#[test]
fn a_finger_chooses_a_brick_and_a_tool_paints_and_saves_on_a_phone() {
    let mut app = editing("....\n....\n....\n");
    app.resize(390.0, 844.0);
    let (first, last) = (Vec2::new(50.0, 90.0), Vec2::new(340.0, 280.0));
    app.touch_at(1, first);
    // The brush's button and the second swatch, and then the fourth tool.
    for at in [(100.0, 705.0), (75.0, 35.0), (170.0, 655.0)] {
        app.touch_at(1, at.into());
    }
    app.finger(2, Started, first + Vec2::X * 100.0);
    app.finger(3, Started, first);
    app.finger(2, Moved, last);
    app.finger(2, Ended, last);
    app.frames(2);
    app.touch("More");
    app.touch("Save");
    assert_eq!(saved(&mut app), "#www .w.w .www");
}

#[test]
fn the_mouse_paints_and_its_right_button_erases() {
    let mut app = editing("#...\n");
    app.click_at(Vec2::new(200.0, 70.0), MouseButton::Right);
    app.click_at(Vec2::new(800.0, 70.0), MouseButton::Left);
    app.click("Save");
    assert_eq!(saved(&mut app), "...#");
}

#[test]
fn a_level_of_ours_is_copied_and_never_changed() {
    let mut app = TestWindow::new();
    for label in ["Levels", "1  First Light", "Copy into"] {
        app.choose(label);
    }
    app.tap(&[Space, KeyS]);
    app.assert_shows("Saved in your library as First Light.");
    assert!(saved(&mut app).contains("#............ ............. ............. .rrrrrrrrrrr."));
}
