//! What the host chooses: the game, its mode and its settings. They are a [`Draft`], which is
//! offered to the room whenever it changes.

use bevy::prelude::*;
use bevy::ui_widgets::ValueChange;
use net::{Client, REMOTE};
use sim::{Catalogue, Game, Mode, SeatSetup, Setup};

use super::visiting::Visiting;
use crate::flow::{OrTell, Screen, Step};
use crate::screens::draft::{Draft, STRENGTHS};
use crate::screens::offers::Offers;
use crate::screens::setup::match_settings;
use crate::stored::me;
use crate::widgets::Row;
use crate::words::{HUMAN, label_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Room), |mut commands: Commands| {
        commands.remove_resource::<Draft>()
    })
    .add_systems(
        Update,
        (
            begin_draft.run_if(not(resource_exists::<Draft>)),
            offer_draft.run_if(resource_exists_and_changed::<Draft>),
        )
            .chain()
            .run_if(in_state(Screen::Room).and_then(resource_exists::<Visiting>))
            .in_set(Step::Screens),
    );
}

/// The usual match for two of a game, or else of the first game that has one.
pub(super) fn first_setup(catalogue: &Catalogue, game: &str) -> Option<Setup> {
    let named = catalogue.game(game).ok();
    named.iter().chain(catalogue.games()).find_map(|game| {
        Some(Setup {
            game: game.name.into(),
            mode: game.usual_mode(2).ok()?.name.into(),
            seats: [HUMAN, REMOTE].map(SeatSetup::new).into(),
            ..default()
        })
    })
}

/// A host who has started again has no set-up, and goes on with the room's game.
fn begin_draft(world: &mut World) {
    let (client, catalogue) = (world.non_send::<Client>(), world.resource::<Catalogue>());
    let room = client.room();
    let again = || {
        first_setup(
            catalogue,
            &room.offer.as_ref().filter(|_| !room.is_playing)?.game,
        )
    };
    if client.me().is_some_and(|me| me.is_host())
        && let Some(setup) = world.resource::<Visiting>().offered.clone().or_else(again)
        && let Ok(game) = catalogue.game(&setup.game)
    {
        let rating = me(world).rating(game.name).points;
        world.insert_resource(Draft::as_it_is(game, setup, rating));
    }
}

fn offer_draft(world: &mut World) {
    let setup = world.resource::<Draft>().setup.clone();
    if world.resource::<Visiting>().offered.as_ref() != Some(&setup)
        && let Some(mut client) = world.remove_non_send::<Client>()
    {
        match client.offer(world, &setup).or_tell(world) {
            Some(()) => world.resource_mut::<Visiting>().offered = Some(setup),
            None => _ = world.remove_resource::<Draft>(),
        }
        world.insert_non_send(client);
    }
}

fn shared_modes(game: &Game) -> impl Iterator<Item = &'static Mode> + use<> {
    game.modes
        .iter()
        .filter(|mode| mode.seats.iter().any(|&count| count > 1))
}

/// Makes a change as if the host's guest sat beside them.
fn edit(draft: &mut Draft, change: impl FnOnce(&mut Draft)) {
    draft.setup.seats = [HUMAN; 2].map(SeatSetup::new).into();
    change(draft);
    let count = draft.setup.seats.len().max(2);
    draft.setup.seats.resize(count, default());
    draft.setup.seats[1] = SeatSetup::new(REMOTE);
}

pub(super) fn rows(draft: &Draft, catalogue: &Catalogue, offers: &Offers) -> Vec<Row> {
    let set_game = |to: On<ValueChange<&'static str>>,
                    catalogue: Res<Catalogue>,
                    offers: Offers,
                    mut draft: ResMut<Draft>| {
        if let Some((game, setup)) = catalogue
            .game(to.value)
            .ok()
            .zip(first_setup(&catalogue, to.value))
        {
            *draft = Draft::as_it_is(game, setup, offers.me.rating(to.value).points);
        }
    };
    let set_mode = |to: On<ValueChange<&'static str>>, mut draft: ResMut<Draft>| {
        if let Ok(mode) = draft.game.mode(to.value) {
            edit(&mut draft, |it| it.set_mode(mode));
        }
    };
    let set_count = |to: On<ValueChange<usize>>, mut draft: ResMut<Draft>| {
        edit(&mut draft, |it| it.set_field(to.value, &STRENGTHS[0]))
    };
    let games = catalogue
        .games()
        .iter()
        .filter(|it| it.usual_mode(2).is_ok());
    let (modes, mode) = (
        shared_modes(&draft.game).map(|it| (it.name, label_of(it.name))),
        draft.mode(),
    );
    let mut rows = vec![
        Row::choice(
            "Game",
            games.map(|it| (it.name, it.title)),
            &draft.game.name,
            set_game,
        )
        .about("You choose for the room."),
        Row::choice("Mode", modes, &mode.name, set_mode).about(mode.about),
    ];
    if mode.is_for_a_crowd() {
        let mut counts = mode.seats.to_vec();
        counts.sort();
        let row = Row::choice(
            "Players",
            counts.into_iter().map(|it| (it, it)),
            &draft.setup.seats.len(),
            set_count,
        );
        rows.push(
            row.sliding(true)
                .about("Bots take the seats that friends do not."),
        );
    }
    rows.extend(match_settings(draft, offers));
    rows
}
