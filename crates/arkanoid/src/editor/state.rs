//! All that the editor knows while it is open.

use bevy::prelude::*;
use physics::Cell;

use super::document::Document;
use super::draft::{Draft, Leftover};
use super::file::Destination;
use super::palette::Brush;

/// Where the level is on the editor's canvas.
pub(super) const ORIGIN: Vec2 = Vec2::new(-220.0, 0.0);

#[derive(Component)]
pub(super) struct Editor {
    pub document: Document,
    pub destination: Destination,
    pub draft: Draft,
    pub leftover: Option<Leftover>,
    pub cursor: Cell,
    pub brush: Brush,
    pub activity: Activity,
    /// How the last trial went.
    pub verdict: String,
}

/// What the keys are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    /// Asking whether to go on with the leftover draft.
    Offering,
    Painting,
    Titling,
    Trying(Trial),
    /// Asking what to do with unsaved work, before going to the menu or closing the window.
    Leaving {
        quits: bool,
    },
}

/// Who plays a trial.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trial {
    Person,
    Bot,
}
