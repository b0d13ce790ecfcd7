//! What the keys, a gamepad and the mouse do in the editor.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use physics::Cell;
use stage::{Canvas, Keystroke, Notice, OwnScreen};
use storage::Writer;

use super::document::Document;
use super::palette::Brush;
use super::state::{Activity, Editor, ORIGIN, Trial};
use crate::levels::{Level, MAX_ENEMIES, MAX_NAME, cell_at};
use crate::rules::grid_of;

/// What the screen has to do after a key.
enum Errand {
    Answer { restores: bool },
    Save,
    SaveAndLeave { quits: bool },
    Leave { quits: bool },
}

pub(super) fn read_keys(
    mut keystrokes: MessageReader<Keystroke>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut editors: Query<(Entity, &mut Editor, &mut OwnScreen)>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
    mut writer: ResMut<Writer>,
    mut commands: Commands,
) {
    let is_closing = closings.read().count() > 0;
    for (entity, mut editor, mut screen) in &mut editors {
        if is_closing && screen.unsaved {
            editor.activity = Activity::Leaving { quits: true };
        }
        for keystroke in keystrokes.read() {
            let leaves = match editor.press(keystroke) {
                Some(Errand::Answer { restores }) => {
                    editor.answer_offer(restores, &mut writer);
                    None
                }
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
                let Editor {
                    document,
                    destination,
                    draft,
                    ..
                } = &mut *editor;
                document.mark_saved();
                draft.keep(None, destination, &mut writer);
                exit.write_batch(quits.then_some(AppExit::Success));
                commands.entity(entity).try_despawn();
            }
        }
        screen.unsaved = editor.document.has_unsaved_work();
    }
}

impl Editor {
    fn answer_offer(&mut self, restores: bool, writer: &mut Writer) {
        self.activity = Activity::Painting;
        let Some(leftover) = self.leftover.take() else {
            return;
        };
        if restores {
            (self.document, self.destination) =
                (Document::new(leftover.levels), leftover.destination);
            self.document.mark_unsaved();
            self.draft.take_over(leftover.path);
        } else {
            writer.write(move || sim::files::remove(&leftover.path));
        }
    }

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

    fn press(&mut self, keystroke: &Keystroke) -> Option<Errand> {
        match (self.activity, keystroke.action.unwrap_or_default()) {
            (Activity::Offering, "paint") => return Some(Errand::Answer { restores: true }),
            (Activity::Offering, "discard") => return Some(Errand::Answer { restores: false }),
            (Activity::Painting, "save") => return Some(Errand::Save),
            (Activity::Painting, "back") if self.document.has_unsaved_work() => {
                self.activity = Activity::Leaving { quits: false }
            }
            (Activity::Painting, "back") => return Some(Errand::Leave { quits: false }),
            (Activity::Painting, action) => self.command(action),
            (Activity::Leaving { quits }, "save" | "paint") => {
                return Some(Errand::SaveAndLeave { quits });
            }
            (Activity::Leaving { quits }, "discard") => return Some(Errand::Leave { quits }),
            (_, "back") => self.go_on_painting(),
            (Activity::Titling, _) => self.type_title(keystroke),
            _ => {}
        }
        None
    }

    fn go_on_painting(&mut self) {
        self.document.end_stroke();
        self.activity = Activity::Painting;
    }

    fn type_title(&mut self, keystroke: &Keystroke) {
        match keystroke.key {
            Some(KeyCode::Enter) => self.go_on_painting(),
            Some(KeyCode::Backspace) => self.document.stroke(|level| {
                level.title.pop();
            }),
            _ => self.document.stroke(|level| {
                let typed = keystroke.text.chars().filter(|letter| !letter.is_control());
                level.title = level.title.chars().chain(typed).take(MAX_NAME).collect();
            }),
        }
    }

    fn command(&mut self, action: &str) {
        let (brush, cursor, document) = (self.brush, self.cursor, &mut self.document);
        match action {
            "left" => self.step(-1, 0),
            "right" => self.step(1, 0),
            "up" => self.step(0, -1),
            "down" => self.step(0, 1),
            "paint" => document.edit(|level| brush.apply(level, cursor, true)),
            "erase" => document.edit(|level| brush.apply(level, cursor, false)),
            "previous_brush" => self.brush = brush.next(-1),
            "next_brush" => self.brush = brush.next(1),
            "undo" => document.undo(),
            "redo" => document.redo(),
            "title" => self.activity = Activity::Titling,
            "previous_level" => document.turn(-1),
            "next_level" => document.turn(1),
            "add_level" => document.add_level(),
            "remove_level" => document.remove_level(),
            "narrower" => self.resize(-1, 0),
            "wider" => self.resize(1, 0),
            "shorter" => self.resize(0, -1),
            "taller" => self.resize(0, 1),
            "enemies" => document.edit(|it| it.enemies = next_step(it.enemies, 1, MAX_ENEMIES)),
            "boss" => document.edit(|level| level.boss = next_step(level.boss, 8, 32)),
            "drops" => document.edit(|level| level.drops = next_step(level.drops, 6, 48)),
            "play" => self.activity = Activity::Trying(Trial::Person),
            "bot" => self.activity = Activity::Trying(Trial::Bot),
            _ => {}
        }
        let extent = self.document.level().extent();
        self.cursor = cell_at(
            usize::from(self.cursor.column).min(extent.columns - 1),
            usize::from(self.cursor.row).min(extent.rows - 1),
        );
    }

    fn step(&mut self, right: i16, down: i16) {
        let extent = self.document.level().extent();
        let next = extent.step(self.cursor, (right, down));
        self.cursor = next.unwrap_or(self.cursor);
    }

    /// Moves the right and the bottom edge of the map.
    fn resize(&mut self, right: isize, down: isize) {
        self.document.edit(|level| {
            let extent = level.extent();
            let columns = extent.columns.saturating_add_signed(right);
            *level = level.resized(columns, extent.rows.saturating_add_signed(down));
        });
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
