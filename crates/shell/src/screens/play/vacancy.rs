//! No file holds an outside bot's command, so a saved match asks who takes that bot's seat.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{Player, RIVAL};

use crate::flow::{Moment, Screen};
use crate::screens::offers::Offers;
use crate::table::{AtTable, Table, fill_seat};
use crate::widgets::{BackTo, List, Row, dialog};
use crate::words::{label_of, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Vacant), find_vacancy.pipe(ask_who_sits));
}

/// The number of the seat that the question is about.
#[derive(Component)]
struct Vacancy(usize);

fn find_vacancy(world: &World) -> Option<usize> {
    world.resource::<Table>().vacancy(world)
}

fn ask_who_sits(
    In(vacancy): In<Option<usize>>,
    (table, people): (Res<Table>, AtTable),
    players: Query<&Player>,
    mut commands: Commands,
) {
    let Some(index) = vacancy else {
        return commands.set_state(Moment::Countdown);
    };
    let gone = players
        .get(people.seats()[index])
        .map_or("", |player| &player.name);
    let words = format!(
        "An outside bot was here: {}\nWho takes its seat?",
        shorten(gone, 60)
    );
    let question = dialog("Empty seat", table.game.accent, &words, List::new(rows));
    commands.spawn((
        question,
        Vacancy(index),
        BackTo(Screen::Home),
        DespawnOnExit(Moment::Vacant),
    ));
}

fn rows(table: Res<Table>, people: AtTable, offers: Offers) -> Vec<Row> {
    let row = |player: String| {
        let label = label_of(&player);
        Row::button(
            label,
            move |_: On<Activate>, vacancy: Single<&Vacancy>, mut commands: Commands| {
                commands.queue(fill_seat(vacancy.0, player.clone()));
                // Entering it again asks about the next empty seat, if there is one.
                commands.set_state(Moment::Vacant);
            },
        )
    };
    let players = offers.players(&table.game, people.count() > 0).into_iter();
    players.filter(|player| player != RIVAL).map(row).collect()
}
