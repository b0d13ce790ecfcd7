//! The player's tournaments, to go on with, to look back at or to discard.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{Catalogue, counted};

use crate::arena::{self, Arena};
use crate::flow::Screen;
use crate::stored::{Begun, Disk, Kept, Me, Tournaments};
use crate::widgets::{BackTo, List, More, Row, ask_to_discard, menu_page};
use crate::words::minute_of;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Tournaments), open);
}

/// The observer of the menu's button. With none begun, it leads straight to a new one.
pub(crate) fn show(_: On<Activate>, all: Res<Kept<Tournaments>>, me: Me, mut commands: Commands) {
    commands.set_state(match all.begun.values().any(|it| it.player == me.name()) {
        true => Screen::Tournaments,
        false => Screen::Entries,
    });
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Tournaments, "Tournaments", 900.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

fn rows(all: Res<Kept<Tournaments>>, me: Me, catalogue: Res<Catalogue>) -> Vec<Row> {
    let row = |(date, begun): (&String, &Begun)| {
        let (tournament, doomed) = (&begun.tournament, date.clone());
        let players = counted(tournament.setup.seats.len(), "player");
        let label = format!(
            "{}  ·  {players}  ·  {}",
            Arena::title_of(tournament),
            minute_of(date)
        );
        let game = catalogue.game(&tournament.setup.game);
        let row = if game.is_ok_and(|game| arena::can_go_on(&game, begun)) {
            let (date, begun) = (date.clone(), begun.clone());
            Row::button(label, move |_: On<Activate>, mut commands: Commands| {
                commands.queue(arena::go_on(date.clone(), begun.clone()))
            })
            .about("An unfinished one goes on from where you left it.")
        } else {
            Row::new(label).about("It was begun from a terminal. The same command goes on with it.")
        };
        let ask = move |_: On<More>, mut commands: Commands| {
            let date = doomed.clone();
            let discard =
                move |world: &mut World| _ = world.run_system_cached_with(discard, date.clone());
            ask_to_discard(
                &mut commands,
                Screen::Tournaments,
                "Its replays go too.",
                discard,
            );
        };
        row.more(ask).value(match begun.is_over() {
            true => "Finished".into(),
            false => format!("{} played", tournament.played_count()),
        })
    };
    let own = all
        .begun
        .iter()
        .rev()
        .filter(|(_, it)| it.player == me.name());
    let new = Row::link("New tournament", Screen::Entries)
        .about("A league or a cup, for any bots and for you.");
    [new]
        .into_iter()
        .chain(own.map(row))
        .chain([Row::back("Back")])
        .collect()
}

fn discard(In(date): In<String>, mut all: ResMut<Kept<Tournaments>>, mut disk: Disk) {
    all.discard(&mut disk, date);
}
