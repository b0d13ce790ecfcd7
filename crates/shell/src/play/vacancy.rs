//! No file holds an outside bot's command, so a saved match asks who takes that bot's seat.

use bevy::prelude::*;
use sim::Player;
use stage::theme::{DIM, TEXT};

use super::{HUMAN, Moment, Table, go_on};
use crate::screens::{Screen, go};
use crate::ui::{Menu, OrTell, Page, Row, heading, label_of, panel, shorten, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Vacant), ask_who_sits);
}

fn ask_who_sits(world: &mut World) {
    let table = world.resource::<Table>();
    let Some(index) = table.vacancy(world) else {
        return go_on(world, Moment::Countdown);
    };
    let accent = table.known.accent;
    let gone = world.get::<Player>(table.seats(world)[index]);
    let gone = shorten(gone.map_or("", |player| &player.name), 60);
    let menu = Menu::new(accent, move |world| rows(world, index), go(Screen::Home));
    let parts = children![
        heading("Empty seat", accent),
        text(format!("An outside bot was here: {gone}"), 17.0, DIM),
        text("Who takes its seat?", 20.0, TEXT),
        menu.leaving(80.0),
    ];
    world.spawn((
        Page,
        DespawnOnExit(Moment::Vacant),
        children![(panel(440.0), parts)],
    ));
}

fn rows(world: &World, index: usize) -> Vec<Row> {
    let bots = world.resource::<Table>().known.bot_names(world.resource());
    let row =
        |player: String| Row::button(label_of(&player), move |world| fill(world, index, &player));
    bots.into_iter().chain([HUMAN.into()]).map(row).collect()
}

fn fill(world: &mut World, index: usize, player: &str) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let occupant = table.known.occupant(player, world.resource());
        if let Some(occupant) = occupant.or_tell(world) {
            table.setup.seats[index].player = player.into();
            table.seat(world, index, &occupant);
        }
        table.mark_helped(world);
    });
    // Entering it again asks about the next empty seat, if there is one.
    go_on(world, Moment::Vacant);
}
