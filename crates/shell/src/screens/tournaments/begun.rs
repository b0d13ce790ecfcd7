//! The player's tournaments, to go on with, to look back at or to discard.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::Catalogue;

use crate::arena::{self, Arena};
use crate::flow::Screen;
use crate::stored::{Begun, Disk, Kept, Me, Tournaments};
use crate::widgets::{ACCENT, BackTo, Dialog, List, More, Row, dialog, menu_page};
use crate::words::{count_text, minute_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Tournaments), open);
}

/// The tournament that the question is about.
#[derive(Resource)]
struct Doomed(String);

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
        let players = count_text(tournament.setup.seats.len(), "player");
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
            commands.insert_resource(Doomed(doomed.clone()));
            let question = dialog(
                "Discard it?",
                ACCENT,
                "Its replays go too.",
                List::new(answers),
            );
            commands.spawn((question, Dialog, DespawnOnExit(Screen::Tournaments)));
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

fn answers() -> Vec<Row> {
    let discard = |_: On<Activate>,
                   doomed: Res<Doomed>,
                   (mut all, mut disk): (ResMut<Kept<Tournaments>>, Disk),
                   mut commands: Commands| {
        all.discard(&mut disk, doomed.0.clone());
        commands.set_state(Screen::Tournaments);
    };
    vec![Row::back("Keep it"), Row::button("Discard it", discard)]
}
