//! What the keys, a gamepad and the mouse do in the editor.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use physics::Cell;
use stage::{Canvas, Notice, OwnScreen};

use super::palette::Brush;
use super::trial::Trial;
use super::{Activity, Editor, ORIGIN, gamepad};
use crate::levels::{Level, MAX_ENEMIES, MAX_NAME, cell_at};
use crate::rules::grid_of;

/// What the screen has to do after a key.
enum Errand {
    Save,
    SaveAndLeave { quits: bool },
    Leave { quits: bool },
}

pub(super) fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut closings: MessageReader<WindowCloseRequested>,
    held: Res<ButtonInput<KeyCode>>,
    mut editors: Query<(Entity, &mut Editor, &mut OwnScreen)>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    let presses: Vec<_> = events
        .read()
        .filter(|event| event.state.is_pressed())
        .collect();
    let buttons: Vec<_> = buttons
        .read()
        .filter(|event| event.state.is_pressed())
        .collect();
    let is_closing = closings.read().count() > 0;
    let shift = held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    // The key that opened the editor is not meant for it.
    for (entity, mut editor, mut screen) in editors
        .iter_mut()
        .filter(|(_, editor, _)| !editor.is_added())
    {
        if is_closing && screen.unsaved {
            editor.activity = Activity::Leaving { quits: true };
        }
        editor.on_gamepad = presses.is_empty() && (editor.on_gamepad || !buttons.is_empty());
        let activity = editor.activity;
        let typed = presses
            .iter()
            .map(|press| (press.key_code, press.text.as_deref()));
        let pushed = buttons
            .iter()
            .filter_map(|event| gamepad::key_for(event.button, activity));
        for (key, text) in typed.chain(pushed.map(|key| (key, None))) {
            let leaves = match editor.press(key, text.unwrap_or_default(), shift) {
                Some(Errand::Save) => {
                    editor.save(&mut notices);
                    None
                }
                // If the save fails, the editor stays open with the work in it.
                Some(Errand::SaveAndLeave { quits }) => editor.save(&mut notices).then_some(quits),
                Some(Errand::Leave { quits }) => Some(quits),
                None => None,
            };
            if let Some(quits) = leaves {
                exit.write_batch(quits.then_some(AppExit::Success));
                commands.entity(entity).try_despawn();
            }
        }
        screen.unsaved = editor.document.has_unsaved_work();
    }
}

impl Editor {
    /// Saves, tells the author how it went, and gives whether it worked.
    fn save(&mut self, notices: &mut MessageWriter<Notice>) -> bool {
        if let Err(failure) = self.destination.save(&self.document.levels()) {
            notices.write(Notice(failure.to_string()));
            return false;
        }
        self.document.mark_saved();
        notices.write(Notice(format!("Saved {}", self.destination.path.display())));
        true
    }

    fn press(&mut self, key: KeyCode, text: &str, shift: bool) -> Option<Errand> {
        match (self.activity, key) {
            (Activity::Painting, KeyCode::KeyS) => return Some(Errand::Save),
            (Activity::Painting, KeyCode::Escape) if self.document.has_unsaved_work() => {
                self.activity = Activity::Leaving { quits: false }
            }
            (Activity::Painting, KeyCode::Escape) => return Some(Errand::Leave { quits: false }),
            (Activity::Painting, key) => self.command(key, shift),
            (Activity::Leaving { quits }, KeyCode::KeyS | KeyCode::Enter) => {
                return Some(Errand::SaveAndLeave { quits });
            }
            (Activity::Leaving { quits }, KeyCode::KeyD) => return Some(Errand::Leave { quits }),
            (_, KeyCode::Escape) | (Activity::Titling, KeyCode::Enter) => {
                self.document.end_stroke();
                self.activity = Activity::Painting;
            }
            (Activity::Titling, KeyCode::Backspace) => self.document.stroke(|level| {
                level.title.pop();
            }),
            (Activity::Titling, _) => self.document.stroke(|level| {
                let typed = text.chars().filter(|letter| !letter.is_control());
                level.title = level.title.chars().chain(typed).take(MAX_NAME).collect();
            }),
            _ => {}
        }
        None
    }

    fn command(&mut self, key: KeyCode, shift: bool) {
        let (brush, cursor) = (self.brush, self.cursor);
        match key {
            KeyCode::ArrowLeft => self.step((-1, 0), shift),
            KeyCode::ArrowRight => self.step((1, 0), shift),
            KeyCode::ArrowUp => self.step((0, -1), shift),
            KeyCode::ArrowDown => self.step((0, 1), shift),
            KeyCode::Space | KeyCode::Enter => {
                self.document.edit(|level| brush.apply(level, cursor, true))
            }
            KeyCode::KeyX | KeyCode::Backspace => self
                .document
                .edit(|level| brush.apply(level, cursor, false)),
            KeyCode::KeyQ => self.brush = brush.next(-1),
            KeyCode::KeyE => self.brush = brush.next(1),
            KeyCode::KeyZ if !shift => self.document.undo(),
            KeyCode::KeyZ | KeyCode::KeyY => self.document.redo(),
            KeyCode::KeyT => self.activity = Activity::Titling,
            KeyCode::KeyF => self
                .document
                .edit(|level| level.enemies = next_step(level.enemies, 1, MAX_ENEMIES)),
            KeyCode::KeyG => self
                .document
                .edit(|level| level.boss = next_step(level.boss, 8, 32)),
            KeyCode::KeyD => self
                .document
                .edit(|level| level.drops = next_step(level.drops, 6, 48)),
            KeyCode::KeyN => self.document.add_level(),
            KeyCode::Delete => self.document.remove_level(),
            KeyCode::PageUp => self.document.turn(-1),
            KeyCode::PageDown => self.document.turn(1),
            KeyCode::KeyP => self.activity = Activity::Trying(Trial::Person),
            KeyCode::KeyB => self.activity = Activity::Trying(Trial::Bot),
            _ => {}
        }
        let extent = self.document.level().extent();
        self.cursor = cell_at(
            usize::from(self.cursor.column).min(extent.columns - 1),
            usize::from(self.cursor.row).min(extent.rows - 1),
        );
    }

    /// Moves the cursor or, with Shift, the right or the bottom edge of the map.
    fn step(&mut self, (right, down): (i16, i16), resizes: bool) {
        let extent = self.document.level().extent();
        if resizes {
            let columns = extent.columns.saturating_add_signed(right.into());
            let rows = extent.rows.saturating_add_signed(down.into());
            self.document
                .edit(|level| *level = level.resized(columns, rows));
        } else {
            self.cursor = extent
                .step(self.cursor, (right, down))
                .unwrap_or(self.cursor);
        }
    }
}

/// The next multiple of `step` above `value`, going round to 0 after `most`.
fn next_step(value: u8, step: u8, most: u8) -> u8 {
    let next = (value / step + 1) * step;
    if next > most { 0 } else { next }
}

pub(super) fn read_mouse(
    buttons: Res<ButtonInput<MouseButton>>,
    mut moves: MessageReader<CursorMoved>,
    mut editors: Query<(&mut Editor, &Canvas)>,
    mut has_clicked: Local<bool>,
) {
    // The click that opened the editor is not meant for it.
    *has_clicked = !editors.is_empty() && (*has_clicked || buttons.get_just_pressed().len() > 0);
    let is_down =
        |button| *has_clicked && (buttons.pressed(button) || buttons.just_pressed(button));
    let (paints, erases) = (is_down(MouseButton::Left), is_down(MouseButton::Right));
    let has_moved = moves.read().count() > 0;
    for (mut editor, canvas) in &mut editors {
        if editor.activity != Activity::Painting {
            continue;
        }
        let pointer = canvas.pointer();
        if buttons.just_pressed(MouseButton::Left)
            && let Some(brush) = pointer.and_then(Brush::at)
        {
            editor.brush = brush;
        }
        if (has_moved || paints || erases)
            && let Some(cell) = pointer.and_then(|at| cell_under(at, editor.document.level()))
        {
            let brush = editor.brush;
            editor.cursor = cell;
            if paints || erases {
                editor
                    .document
                    .stroke(|level| brush.apply(level, cell, paints));
            }
        }
        // Wherever the pointer is, or a drag that ends off the canvas would join the next one.
        if buttons.get_just_released().len() > 0 {
            editor.document.end_stroke();
        }
    }
}

/// The cell of the map at a point of the canvas.
fn cell_under(point: Vec2, level: &Level) -> Option<Cell> {
    let (grid, point) = (grid_of(level.extent()), point - ORIGIN);
    let cell = grid
        .cells_in(Rect::from_center_size(point, Vec2::ZERO))
        .next();
    cell.filter(|_| grid.bounds().contains(point))
}
