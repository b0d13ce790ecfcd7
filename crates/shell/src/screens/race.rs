//! The run against the clock that a player has to beat, and whether they are racing its replay.

use bevy::prelude::*;
use sim::{Best, Game, Setup};

use crate::flow::Screen;
use crate::stored::{Me, Record, Records};
use crate::table;
use crate::words::{name_on_screen, people_in};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), |mut commands: Commands| {
        commands.remove_resource::<Racing>()
    });
}

/// Exists from when a race is chosen until the player is back at the cabinets.
#[derive(Resource)]
pub(super) struct Racing;

/// Whether a set-up is of one person against the clock.
pub(super) fn is_run(game: &Game, setup: &Setup) -> bool {
    let is_timed = game
        .mode(&setup.mode)
        .is_ok_and(|mode| mode.best == Best::Time);
    is_timed && setup.seats.len() == 1 && people_in(setup).count() == 1
}

/// Their best at such a run.
pub(super) fn best_run<'a>(
    game: &Game,
    setup: &Setup,
    me: &Me,
    records: &'a Records,
) -> Option<&'a Record> {
    let table = records
        .tables
        .get(game.name)?
        .get(&table::table_name(setup))?;
    table
        .iter()
        .find(|it| it.name == name_on_screen(me.name()))
        .filter(|_| is_run(game, setup))
}

/// The pieces are new ones, so that the time can stand as a record.
pub(super) fn start(setup: Setup) -> impl Command {
    move |world: &mut World| {
        world.insert_resource(Racing);
        table::start(setup, None).apply(world);
    }
}
