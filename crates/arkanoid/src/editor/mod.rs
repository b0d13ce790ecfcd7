//! The level editor: a screen of its own, with a document, a brush and trial matches.

mod controls;
mod document;
mod draw;
mod file;
mod hints;
mod palette;
mod trial;

use bevy::prelude::*;
use physics::Cell;
use sim::DataFolder;
use stage::{Drawing, Notice, OwnScreen};

use crate::editor_keys::EDITOR;
use crate::levels::cell_at;
use document::Document;
use file::Destination;
use palette::Brush;
use trial::Trial;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(open_editor).add_systems(
        Update,
        (
            controls::read_keys,
            controls::read_mouse,
            trial::run_trials,
            draw::draw_editor,
        )
            .chain()
            .in_set(Drawing::Views),
    );
}

/// Where the level is on the editor's canvas.
const ORIGIN: Vec2 = Vec2::new(-220.0, 0.0);

#[derive(Component)]
struct Editor {
    document: Document,
    destination: Destination,
    cursor: Cell,
    brush: Brush,
    activity: Activity,
    /// How the last trial went.
    verdict: String,
}

/// What the keys are for.
#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Painting,
    Titling,
    Trying(Trial),
    /// Asking what to do with unsaved work, before going to the menu or closing the window.
    Leaving {
        quits: bool,
    },
}

fn open_editor(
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
    commands.entity(opened.entity).insert(Editor {
        document: Document::new(levels),
        destination,
        cursor: cell_at(0, 0),
        brush: Brush::default(),
        activity: Activity::Painting,
        verdict: String::new(),
    });
}
