//! The tables of records, and how the player stands against each ladder.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Best, Catalogue, DataFolder, Game, RIVAL};

use super::viewer;
use crate::flow::Screen;
use crate::stored::{Kept, Me, Person, Record, Records, catch_up, replays};
use crate::widgets::{BackTo, List, Row, menu_page};
use crate::words::{figure_text, label_of, measure, shorten};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Leaf>()
        .add_systems(OnEnter(Screen::Records), (catch_up, open).chain());
}

/// Which table is open.
#[derive(Resource, Default)]
struct Leaf {
    game: usize,
    /// With none, the player's standing.
    table: Option<String>,
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Records, "Records", 620.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

fn rows(
    leaf: Res<Leaf>,
    catalogue: Res<Catalogue>,
    records: Res<Kept<Records>>,
    me: Me,
) -> Vec<Row> {
    let Some(game) = catalogue.games().get(leaf.game) else {
        return vec![Row::back("Back")];
    };
    let tables = records.tables.get(game.name);
    let games = catalogue.games().iter().map(|game| game.title).enumerate();
    let names = tables
        .into_iter()
        .flatten()
        .map(|(name, _)| (Some(name.clone()), label_of(name)));
    let names = [(None, "You against the bots".into())]
        .into_iter()
        .chain(names);
    let mut rows = vec![
        Row::choice(
            "Game",
            games,
            &leaf.game,
            |to: On<ValueChange<usize>>, mut leaf: ResMut<Leaf>| {
                (leaf.game, leaf.table) = (to.value, None)
            },
        ),
        Row::choice(
            "Table",
            names,
            &leaf.table,
            |to: On<ValueChange<Option<String>>>, mut leaf: ResMut<Leaf>| {
                leaf.table.clone_from(&to.value)
            },
        )
        .about(
            "A mode has a table once someone has finished it without help, and beaten any rival.",
        ),
    ];
    match leaf
        .table
        .as_ref()
        .and_then(|name| tables?.get_key_value(name))
    {
        None => rows.extend(standing_rows(&me, game)),
        Some((name, table)) => {
            // A table is named for its mode, with any settings after a comma.
            let mode = game.mode(name.split(',').next().unwrap_or(name));
            let best = mode.map_or(Best::Score, |mode| mode.best);
            rows.extend(
                table
                    .iter()
                    .zip(1..)
                    .map(|(record, place)| record_row(record, place, best)),
            );
        }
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

fn standing_rows(me: &Person, game: &Game) -> Vec<Row> {
    let bot = |name: &str| {
        let against = me.against(game.name, name).unwrap_or_default();
        let rating = game.rating(name).filter(|_| name != RIVAL);
        let rating = rating.map_or(String::new(), |rating| format!(" ({rating:.0})"));
        Row::new(label_of(name) + &rating)
            .value(format!("{} won, {} lost", against.wins, against.losses))
    };
    let rating = me.rating(game.name);
    let own = Row::new("Your rating")
        .value(format!("{:.0}", rating.points))
        .about(format!(
            "From {} matches against the bots below.",
            rating.matches
        ));
    [own]
        .into_iter()
        .chain(game.ladder().chain([RIVAL]).map(bot))
        .collect()
}
