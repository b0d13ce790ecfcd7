//! The tables of records.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Best, Catalogue, DataFolder};

use super::viewer;
use crate::flow::Screen;
use crate::stored::{Kept, Record, Records, catch_up, replays};
use crate::widgets::{BackTo, List, Row, menu_page};
use crate::words::{best_of, figure_text, label_of, measure, shorten};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Leaf>()
        .add_systems(OnEnter(Screen::Records), (catch_up, open).chain());
}

/// Which table is open.
#[derive(Resource, Default)]
struct Leaf {
    game: usize,
    /// With none, its first.
    table: Option<String>,
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Records, "Records", 620.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

fn rows(leaf: Res<Leaf>, catalogue: Res<Catalogue>, records: Res<Kept<Records>>) -> Vec<Row> {
    let Some(game) = catalogue.games().get(leaf.game) else {
        return vec![Row::back("Back")];
    };
    let games = catalogue.games().iter().map(|game| game.title).enumerate();
    let set_game = |to: On<ValueChange<usize>>, mut leaf: ResMut<Leaf>| {
        (leaf.game, leaf.table) = (to.value, None)
    };
    let about =
        "A mode has a table once someone has finished it without help, and beaten any rival.";
    let mut rows = vec![Row::choice("Game", games, &leaf.game, set_game).about(about)];

    let tables = || records.tables.get(game.name).into_iter().flatten();
    let open = tables().find(|(name, _)| Some(*name) == leaf.table.as_ref());
    if let Some((name, table)) = open.or(tables().next()) {
        let names = tables().map(|(name, _)| (name.clone(), label_of(name)));
        let set = |to: On<ValueChange<String>>, mut leaf: ResMut<Leaf>| {
            leaf.table = Some(to.value.clone())
        };
        rows.push(Row::choice("Table", names, name, set));
        let row = |(record, place)| record_row(record, place, best_of(game, name));
        rows.extend(table.iter().zip(1..).map(row));
    } else {
        rows.push(Row::new("No records yet").about(about));
    }
    rows.push(Row::back("Back"));
    rows
}

fn record_row(record: &Record, place: usize, best: Best) -> Row {
    let (day, replay): (String, _) = (
        record.date.chars().take(10).collect(),
        record.replay.clone(),
    );
    let watch = move |_: On<Activate>, folder: Res<DataFolder>, mut commands: Commands| {
        commands.queue(viewer::watch_file(
            replays::path(&folder, &replay),
            Screen::Records,
        ))
    };
    Row::button(
        format!("{place}.  {}  ·  {day}", shorten(&record.name, 16)),
        watch,
    )
    .value(figure_text(record.figure, best))
    .about(format!("{}. Select it to watch the replay.", measure(best)))
}
