//! Explains the things of a game, over its pause menu.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::Term;

use crate::flow::Moment;
use crate::table::Table;
use crate::widgets::{Dialog, List, Picture, Row, Tile, dialog};

pub(super) fn open(_: On<Activate>, table: Res<Table>, mut commands: Commands) {
    let title = table.game.glossary.map_or("", |it| it.title);
    let page = dialog(title, table.game.accent, "", List::new(rows));
    commands.spawn((page, Dialog, DespawnOnExit(Moment::Paused)));
}

fn rows(table: Res<Table>) -> Vec<Row> {
    let row = |term: Term| {
        Row::tile(
            "",
            Tile::new(
                Picture::icon(&term.picture, Color::WHITE),
                term.name,
                term.says,
            ),
        )
    };
    let terms = table.game.glossary.into_iter().flat_map(|it| (it.terms)());
    terms.map(row).chain([Row::back("Back")]).collect()
}
