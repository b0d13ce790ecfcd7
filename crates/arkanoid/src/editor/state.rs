//! All that the editor knows while it is open.

use bevy::prelude::*;
use physics::Cell;

use super::document::Document;
use super::draft::{Draft, Leftover};
use super::file::Destination;
use super::palette::Brush;
use super::tools::{Area, Tool};
use crate::levels::{Level, cell_at};

#[derive(Component)]
pub(super) struct Editor {
    pub document: Document,
    pub destination: Destination,
    pub draft: Draft,
    pub leftover: Option<Leftover>,
    pub activity: Activity,
    pub cursor: Cell,
    pub brush: Brush,
    pub tool: Tool,
    pub is_erasing: bool,
    /// Whether what is painted on one side is painted on the other too.
    pub has_mirror: bool,
    pub gesture: Option<Gesture>,
    pub selection: Option<Area>,
    pub verdict: Option<Verdict>,
}

impl Editor {
    pub(super) fn new(
        document: Document,
        destination: Destination,
        draft: Draft,
        leftover: Option<Leftover>,
    ) -> Self {
        Self {
            activity: leftover
                .as_ref()
                .map_or(Activity::Painting, |_| Activity::Offering),
            document,
            destination,
            draft,
            leftover,
            cursor: cell_at(0, 0),
            brush: default(),
            tool: default(),
            is_erasing: false,
            has_mirror: false,
            gesture: None,
            selection: None,
            verdict: None,
        }
    }
}

/// A tool that is down.
pub(super) struct Gesture {
    pub before: Level,
    pub from: Cell,
    pub paints: bool,
    /// The marked area, if it came down in it.
    pub carried: Option<Area>,
}

/// How a trial went. It stands for as long as the level is unchanged.
pub(super) struct Verdict {
    pub level: Level,
    pub lines: Vec<String>,
    pub unreached: Vec<Cell>,
}

/// What the keys are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    /// Asking whether to go on with the leftover draft.
    Offering,
    Painting,
    /// A small window has room for the palette only in place of the level.
    ChoosingBrush,
    In(Menu),
    Typing(Name),
    Trying(Trial),
    /// Asking what to do with unsaved work, before going back or closing the window.
    Leaving {
        quits: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Menu {
    More,
    Level,
    Set,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    Title,
    Author,
    Set,
}

/// Who plays a trial.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trial {
    Person,
    Bot,
}
