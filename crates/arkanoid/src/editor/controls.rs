//! Sends each keystroke to what the editor is doing, and saves, shares and leaves.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use sim::{DataFolder, LevelContent};
use stage::{CopyText, Keystroke, Notice, OwnScreen, Prompt, link_to};
use storage::Writer;

use super::document::Document;
use super::state::{Activity, Editor, Menu, Name};
use crate::info::ARKANOID;
use crate::shelf;
use crate::view::{Scenery, Staged};

/// What lies beyond the editor.
#[derive(SystemParam)]
pub(super) struct Outside<'w, 's> {
    folder: Res<'w, DataFolder>,
    notices: MessageWriter<'w, Notice>,
    exit: MessageWriter<'w, AppExit>,
    writer: ResMut<'w, Writer>,
    commands: Commands<'w, 's>,
}

pub(super) fn read_keys(
    mut keystrokes: MessageReader<Keystroke>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut editors: Query<(Entity, &mut Editor, &mut OwnScreen)>,
    mut outside: Outside,
) {
    let is_closing = closings.read().count() > 0;
    let keystrokes: Vec<_> = keystrokes.read().collect();
    for (entity, editor, mut screen) in &mut editors {
        let editor = editor.into_inner();
        if is_closing && screen.unsaved {
            editor.lift();
            editor.activity = Activity::Leaving { quits: true };
        }
        if let Some(quits) = keystrokes
            .iter()
            .find_map(|it| editor.press(it, &mut outside))
        {
            editor.document.mark_saved();
            editor
                .draft
                .keep(None, &editor.destination, &mut outside.writer);
            outside.exit.write_batch(quits.then_some(AppExit::Success));
            outside.commands.entity(entity).try_despawn();
        }
        screen.unsaved = editor.document.has_unsaved_work();
    }
}

impl Editor {
    /// If the editor is to close, gives whether the program does too.
    fn press(&mut self, keystroke: &Keystroke, outside: &mut Outside) -> Option<bool> {
        let (action, number) = (
            keystroke.action.unwrap_or_default(),
            keystroke.text.parse().unwrap_or(0),
        );
        match (self.activity, action) {
            (Activity::Offering, "restore" | "discard") => {
                self.answer_offer(action == "restore", outside)
            }
            // If the save fails, the editor stays open with the work in it.
            (Activity::Leaving { quits }, "save") => return self.save(outside).then_some(quits),
            (Activity::Leaving { quits }, "discard") => return Some(quits),
            (Activity::Typing(name), Prompt::TYPED) => {
                self.give_name(name, &keystroke.text, outside)
            }
            (Activity::Painting, "back") if self.gesture.is_some() || self.selection.is_some() => {
                self.let_go()
            }
            (Activity::Painting, "back") if self.document.has_unsaved_work() => {
                self.activity = Activity::Leaving { quits: false }
            }
            (Activity::Painting, "back") => return Some(false),
            (_, "back") => self.activity = Activity::Painting,
            (Activity::In(Menu::Level | Menu::Set), _) => self.command(action, number),
            (Activity::Painting | Activity::In(Menu::More), _) => {
                self.activity = Activity::Painting;
                match action {
                    "save" => _ = self.save(outside),
                    "copy_code" | "copy_link" => self.share(action == "copy_link", outside),
                    _ => self.command(action, number),
                }
            }
            _ => {}
        }
        None
    }

    fn answer_offer(&mut self, restores: bool, outside: &mut Outside) {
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
            outside
                .writer
                .write(move || sim::files::remove(&leftover.path));
        }
    }

    fn give_name(&mut self, name: Name, typed: &str, outside: &mut Outside) {
        self.activity = Activity::Painting;
        let typed = typed.replace(char::is_control, " ").trim().to_owned();
        match name {
            Name::Title => self.document.edit(|level| level.title = typed),
            Name::Author => self.document.edit(|level| level.author = typed),
            Name::Set => {
                let renamed = self.destination.rename(&typed, &outside.folder);
                outside
                    .notices
                    .write_batch(renamed.err().map(|it| Notice(it.to_string())));
            }
        }
    }

    /// Saves, tells the author how it went, and gives whether it worked.
    fn save(&mut self, outside: &mut Outside) -> bool {
        let saved = self.destination.save(&self.document.levels());
        let path = &self.destination.path;
        outside.notices.write(Notice(match &saved {
            Err(failure) => failure.to_string(),
            Ok(()) if shelf::is_own(path, &outside.folder) => {
                format!("Saved in your library as {}.", shelf::title_of(path))
            }
            Ok(()) => format!("Saved {}", path.display()),
        }));
        saved.map(|()| self.document.mark_saved()).is_ok()
    }

    fn share(&self, as_link: bool, outside: &mut Outside) {
        let level = Staged(self.document.level().clone(), Scenery::of(0, false));
        let (what, text) = match as_link {
            true => ("link", link_to(ARKANOID.name, &level.link())),
            false => ("code", level.code()),
        };
        outside.commands.trigger(CopyText { what, text });
    }
}
