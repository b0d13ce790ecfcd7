//! Opens the editor, and keeps its draft up to date.

use bevy::prelude::*;
use sim::DataFolder;
use stage::{Notice, OwnScreen};
use storage::Writer;

use super::document::Document;
use super::draft::{Draft, Leftover};
use super::file::Destination;
use super::palette::Brush;
use super::state::{Activity, Editor};
use crate::editor_keys::EDITOR;
use crate::levels::cell_at;

pub(super) fn open_editor(
    opened: On<Add, OwnScreen>,
    screens: Query<&OwnScreen>,
    folder: Res<DataFolder>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some(screen) = screens
        .get(opened.entity)
        .ok()
        .filter(|screen| screen.name == EDITOR.name)
    else {
        return;
    };
    let (levels, destination) =
        Destination::open(screen.file.as_deref(), &folder).unwrap_or_else(|refusal| {
            notices.write(Notice(refusal.to_string()));
            (Vec::new(), Destination::fresh("my-levels", &folder))
        });
    let leftover = Leftover::find(screen.file.as_deref(), &folder);
    commands.entity(opened.entity).insert(Editor {
        document: Document::new(levels),
        destination,
        cursor: cell_at(0, 0),
        brush: Brush::default(),
        activity: leftover
            .as_ref()
            .map_or(Activity::Painting, |_| Activity::Offering),
        draft: Draft::new(&folder),
        leftover,
        verdict: String::new(),
    });
}

pub(super) fn keep_drafts(editors: Query<&mut Editor>, mut writer: ResMut<Writer>) {
    for editor in editors {
        let Editor {
            document,
            destination,
            draft,
            ..
        } = editor.into_inner();
        draft.keep(document.unsaved(), destination, &mut writer);
    }
}
