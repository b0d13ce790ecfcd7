//! Asks who takes each seat, and plays on from the moment that is on show.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Catalogue, Clock, Game, Outcome, Player, PlayerKind, Seats};

use super::screening::{RUN_UP, Screening, seek};
use crate::flow::{OrTell, Screen};
use crate::screens::offers::Offers;
use crate::table;
use crate::widgets::{ACCENT, Dialog, List, Row, dialog};
use crate::words::{HUMAN, label_of};

/// Who would take each seat.
#[derive(Resource)]
struct Takers(Vec<String>);

pub(super) fn ask_who_plays(
    screening: Res<Screening>,
    (catalogue, offers): (Res<Catalogue>, Offers),
    mut matches: Query<(&mut Clock, &Seats, Has<Outcome>)>,
    players: Query<&Player>,
    mut commands: Commands,
) -> Result {
    let game = catalogue.game(&screening.head.report.game)?;
    let (mut clock, seats, is_over) = matches.get_mut(screening.match_id)?;
    // A match that is over leaves nothing to play.
    if is_over {
        commands.queue(seek(screening.seekable.length() - RUN_UP));
    }
    clock.paused = true;
    commands.insert_resource(Takers(likely_players(
        players.iter_many(seats.iter()),
        &game,
        &offers,
    )));
    let question = dialog("From here", ACCENT, "", List::new(rows));
    commands.spawn((question, Dialog, DespawnOnExit(Screen::Viewer)));
    Ok(())
}

/// Those who are in the seats, with a person among them. The top rung stands in for anyone who
/// cannot be had.
fn likely_players<'a>(
    seated: impl Iterator<Item = &'a Player>,
    game: &Game,
    offers: &Offers,
) -> Vec<String> {
    let mut players: Vec<Option<String>> = Vec::new();
    let has_person = |players: &[Option<String>]| players.contains(&Some(HUMAN.into()));
    for player in seated {
        let name = match player.kind {
            PlayerKind::Human => Some(HUMAN.into()),
            PlayerKind::Bot => Some(player.name.clone()),
            PlayerKind::Outside => None,
        };
        let offered = offers.players(game, has_person(&players));
        players.push(name.filter(|name| offered.contains(name)));
    }
    if !has_person(&players) {
        let free = players.iter().position(Option::is_none).unwrap_or(0);
        players[free] = Some(HUMAN.into());
    }
    let stand_in = game.ladder().last().unwrap_or(HUMAN);
    players
        .into_iter()
        .map(|it| it.unwrap_or(stand_in.into()))
        .collect()
}

fn rows(
    screening: Res<Screening>,
    takers: Res<Takers>,
    catalogue: Res<Catalogue>,
    offers: Offers,
) -> Vec<Row> {
    let Ok(game) = catalogue.game(&screening.head.report.game) else {
        return Vec::new();
    };
    let choice = |name: String| match name.as_str() {
        HUMAN => (name, "You".into()),
        bot => (name.clone(), label_of(bot)),
    };
    let mut rows = vec![Row::button(
        "Play on",
        |_: On<Activate>, mut commands: Commands| commands.queue(play_on),
    )];
    for (index, taker) in takers.0.iter().enumerate() {
        let mut others = takers
            .0
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index);
        let players = offers.players(&game, others.any(|(_, name)| name == HUMAN));
        let set = move |to: On<ValueChange<String>>, mut takers: ResMut<Takers>| {
            takers.0[index].clone_from(&to.value)
        };
        rows.push(Row::choice(
            format!("Player {}", index + 1),
            players.into_iter().map(choice),
            taker,
            set,
        ));
    }
    rows.push(Row::back("Back"));
    rows
}

fn play_on(world: &mut World) {
    let players = world.resource::<Takers>().0.clone();
    world.resource_scope(|world, shown: Mut<Screening>| {
        table::play_on(
            world,
            shown.match_id,
            &shown.seekable,
            shown.head.clone(),
            &players,
        )
        .or_tell(world);
    });
}
