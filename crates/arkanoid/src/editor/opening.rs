//! Opens the editor, and keeps its draft up to date.

use std::path::Path;

use bevy::prelude::*;
use sim::{DataFolder, Error, Place};
use stage::{Notice, OnLevel, OwnScreen};
use storage::Writer;

use super::document::Document;
use super::draft::{Draft, Leftover};
use super::file::Destination;
use super::state::Editor;
use crate::editor_keys::EDITOR;
use crate::{levels, shelf};

pub(super) fn open_editor(
    opened: On<Add, OwnScreen>,
    screens: Query<(&OwnScreen, Option<&OnLevel>)>,
    folder: Res<DataFolder>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some((screen, on)) =
        (screens.get(opened.entity).ok()).filter(|(it, _)| it.name == EDITOR.name)
    else {
        return;
    };
    let place = on.map(|OnLevel(place)| place);
    let own = place
        .map(|it| Path::new(&it.set))
        .filter(|it| shelf::is_own(it, &folder));
    let (file, copied) = (
        own.or(screen.file.as_deref()),
        place.filter(|_| own.is_none()),
    );
    let opening = match copied {
        Some(place) => copy(place, &folder),
        None => Destination::open(file, &folder).map(|(levels, to)| (Document::new(levels), to)),
    };
    let (mut document, destination) = opening.unwrap_or_else(|refusal| {
        notices.write(Notice(refusal.to_string()));
        (Document::new(Vec::new()), Destination::fresh("", &folder))
    });
    document.show(place.map_or(0, |place| place.level));
    let leftover = Leftover::find(file, &folder).filter(|_| copied.is_none());
    let editor = Editor::new(document, destination, Draft::new(&folder), leftover);
    commands.entity(opened.entity).insert(editor);
}

/// One level of someone else's set, as a set of the user's own.
fn copy(place: &Place, folder: &DataFolder) -> Result<(Document, Destination), Error> {
    let level = levels::named(&place.set)?.get(place.level).cloned();
    let destination = Destination::fresh(level.as_ref().map_or("", |it| &it.title), folder);
    Ok((Document::new(level.into_iter().collect()), destination))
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
