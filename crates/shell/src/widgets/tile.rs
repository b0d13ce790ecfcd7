//! A card with a picture and a sentence, and a page of them to choose from.

use bevy::prelude::*;
use stage::theme::{DIM, PANEL, TEXT};

use super::buttons::{Ground, Menu, card};
use super::focus::Accent;
use super::pages::{BackTo, page};
use super::picture::Picture;
use super::scroller::spawn_scroller;
use super::style::{across, breaks_anywhere, column, down, heading, text};
use crate::flow::Screen;
use crate::words::shorten;

#[derive(Clone)]
pub(crate) struct Tile {
    pub picture: Picture,
    pub title: String,
    /// A word or two at the end of the title's line.
    pub note: String,
    pub sentence: String,
}

impl Tile {
    pub(crate) fn new(picture: Picture, title: &str, sentence: &str) -> Self {
        Self {
            picture,
            title: shorten(title, 24),
            note: String::new(),
            sentence: shorten(sentence, 140),
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }

    /// Known by its title.
    pub(crate) fn card(self) -> impl Bundle {
        let name = self.title.clone();
        self.card_named(&name)
    }

    pub(crate) fn card_named(self, name: &str) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::axes(px(10), px(6)),
            border: px(2).all(),
            border_radius: BorderRadius::all(px(12)),
            min_width: px(0),
            ..across(12.0)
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
                    (text(self.title, 19.0, TEXT), title, breaks_anywhere()),
                    note
                ]
            ),
            text(self.sentence, 14.0, DIM)
        ];
        let parts = children![self.picture.sized(60.0), (down(1.0), words)];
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

/// Spawns a page with a title, and gives the column under it, which scrolls.
pub(crate) fn spawn_gallery(
    commands: &mut Commands,
    (screen, back): (Screen, Screen),
    title: &str,
    accent: Color,
) -> Entity {
    let page = (page(screen), Menu, BackTo(back), Accent(accent));
    let page = commands.spawn(page).id();
    let top = Node {
        align_self: AlignSelf::Start,
        row_gap: px(6),
        ..column(1160.0)
    };
    let top = (top, ChildOf(page), children![heading(title, accent)]);
    let top = commands.spawn(top).id();
    spawn_scroller(commands, top, 12.0)
}
