//! A card with a picture and a sentence.

use bevy::prelude::*;
use stage::theme::{DIM, PANEL, TEXT};

use super::buttons::{Ground, card};
use super::picture::Picture;
use super::style::{across, breaks_anywhere, down, text};
use crate::words::shorten;

#[derive(Clone)]
pub(crate) struct Tile {
    pub picture: Picture,
    pub title: String,
    /// A word or two at the end of the title's line.
    pub note: String,
    pub sentence: String,
    is_poster: bool,
}

impl Tile {
    pub(crate) fn new(picture: Picture, title: &str, sentence: &str) -> Self {
        Self {
            picture,
            title: shorten(title, 24),
            note: String::new(),
            sentence: shorten(sentence, 140),
            is_poster: false,
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }

    /// Large, with its words under its picture, where a few have a whole page to themselves.
    pub(crate) fn poster(self, is_poster: bool) -> Self {
        Self { is_poster, ..self }
    }

    /// Known by its title.
    pub(crate) fn card(self) -> impl Bundle {
        let name = self.title.clone();
        self.card_named(&name)
    }

    pub(crate) fn card_named(self, name: &str) -> impl Bundle + use<> {
        let node = Node {
            padding: if self.is_poster {
                px(20).all()
            } else {
                UiRect::axes(px(10), px(6))
            },
            border: px(2).all(),
            border_radius: BorderRadius::all(px(12)),
            min_width: px(0),
            // Or a list would count what its text might have needed at another width.
            overflow: Overflow::clip(),
            flex_direction: if self.is_poster {
                FlexDirection::Column
            } else {
                FlexDirection::Row
            },
            row_gap: px(8),
            ..across(12.0)
        };
        let (picture, title_size, size) = if self.is_poster {
            (150.0, 26.0, 18.0)
        } else {
            (60.0, 19.0, 14.0)
        };
        let under = Node {
            align_self: if self.is_poster {
                AlignSelf::Stretch
            } else {
                AlignSelf::Center
            },
            ..down(1.0)
        };
        let title = Node {
            min_width: px(0),
            flex_grow: 1.0,
            flex_basis: px(0),
            ..default()
        };
        let note = (
            text(self.note, 14.0, DIM),
            TextLayout::no_wrap(),
            across(0.0),
        );
        let words = children![
            (
                across(8.0),
                children![
                    (text(self.title, title_size, TEXT), title, breaks_anywhere()),
                    note
                ]
            ),
            text(self.sentence, size, DIM)
        ];
        let parts = children![self.picture.sized(picture), (under, words)];
        let ground = (Ground(PANEL), BackgroundColor(PANEL));
        (card(name, node), ground, parts)
    }
}

/// As many tiles to a line as fit.
pub(crate) fn tiles() -> Node {
    Node {
        display: Display::Grid,
        grid_template_columns: vec![RepeatedGridTrack::minmax(
            GridTrackRepetition::AutoFill,
            MinTrackSizingFunction::Px(285.0),
            MaxTrackSizingFunction::Fraction(1.0),
        )],
        column_gap: px(8),
        row_gap: px(8),
        flex_shrink: 0.0,
        ..default()
    }
}
