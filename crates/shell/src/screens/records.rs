//! The tables of records, and how the player stands against each ladder.

use bevy::prelude::*;
use sim::{Best, Catalogue, DataFolder, Game, RIVAL};
use storage::Writer;

use super::{Screen, menu_page, viewer};
use crate::stored::{Records, load, me, shelf};
use crate::ui::{Row, label_of, shorten};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Leaf>()
        .add_systems(OnEnter(Screen::Records), open);
}

/// Which table is open.
#[derive(Resource, Default)]
struct Leaf {
    game: usize,
    /// With none, the player's standing.
    table: Option<String>,
}

/// What a mode's records are of.
pub(crate) fn measure(best: Best) -> String {
    label_of(match best {
        Best::Stat(name) => name,
        Best::Time => "time",
        Best::Score | Best::Nothing => "score",
    })
}

fn open(world: &mut World) {
    world.resource_mut::<Writer>().finish();
    load::<Records>(world);
    world.spawn(menu_page(
        Screen::Records,
        "Records",
        620.0,
        rows,
        Screen::Home,
    ));
}

fn rows(world: &World) -> Vec<Row> {
    let leaf = world.resource::<Leaf>();
    let games = world.resource::<Catalogue>().games();
    let Some(game) = games.get(leaf.game) else {
        return Vec::new();
    };
    let tables = world.resource::<Records>().tables.get(game.name);
    let names = tables
        .into_iter()
        .flatten()
        .map(|(name, _)| (Some(name.clone()), label_of(name)));
    let mut rows = vec![
        Row::choice(
            "Game",
            games.iter().map(|game| game.title).enumerate(),
            &leaf.game,
            |world, game| world.insert_resource(Leaf { game, table: None }),
        ),
        Row::choice(
            "Table",
            [(None, "You against the bots".into())]
                .into_iter()
                .chain(names),
            &leaf.table,
            |world, table| world.resource_mut::<Leaf>().table = table,
        )
        .about("A mode has a table once someone has finished it without help."),
    ];
    let Some((name, table)) = leaf
        .table
        .as_ref()
        .and_then(|name| tables?.get_key_value(name))
    else {
        rows.extend(standing_rows(world, game));
        return rows;
    };
    // A table is named for its mode, with any settings after a comma.
    let best = game
        .mode(name.split(',').next().unwrap_or(name))
        .map_or(Best::Score, |mode| mode.best);
    rows.extend(table.iter().enumerate().map(|(place, record)| {
        let path = shelf::replay_path(world.resource::<DataFolder>(), &record.replay);
        let day: String = record.date.chars().take(10).collect();
        Row::button(
            format!("{}.  {}  ·  {day}", place + 1, shorten(&record.name, 16)),
            move |world| viewer::watch_file(world, &path, Screen::Records),
        )
        .value(record.figure_text(best))
        .about(format!("{}. Select it to watch the replay.", measure(best)))
    }));
    rows
}

fn standing_rows(world: &World, game: &Game) -> Vec<Row> {
    let rating = me(world).rating(game.name);
    let bot = |name: &str| {
        let tally = me(world).tally(game.name, name).unwrap_or_default();
        let rating = game
            .rating(name)
            .filter(|_| name != RIVAL)
            .map_or(String::new(), |rating| format!(" ({rating:.0})"));
        Row::new(label_of(name) + &rating)
            .value(format!("{} won, {} lost", tally.wins, tally.losses))
    };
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
