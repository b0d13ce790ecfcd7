//! Asks who takes each seat, and plays on from the moment that is on show.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Catalogue, Clock, Game, Outcome, Player, PlayerKind, Seat, SeatReport, Seats};

use super::screening::{RUN_UP, Screening, seek};
use crate::flow::{OrTell, Screen};
use crate::screens::offers::Offers;
use crate::table;
use crate::widgets::{ACCENT, Dialog, List, Row, dialog};
use crate::words::{HUMAN, label_of};

/// Who would take each seat.
#[derive(Resource)]
struct Takers(Vec<String>);

/// Among many, the seats that are still in, each with its name and the bot that would keep it.
#[derive(Resource, Default)]
struct Crowd(Vec<(usize, String, String)>);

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
    let match_id = screening.match_id;
    commands.queue(move |world: &mut World| find_crowd(world, match_id, &game));
    let question = dialog("From here", ACCENT, "", List::new(rows));
    commands.spawn((question, Dialog, DespawnOnExit(Screen::Viewer)));
    Ok(())
}

/// Among many the person has one seat: their own if it is still in, or else the one on show.
fn find_crowd(world: &mut World, match_id: Entity, game: &Game) {
    let seats = Seats::of(world, match_id).to_vec();
    if seats.len() <= 2 {
        return world.insert_resource(Crowd::default());
    }
    let stand_in = game.ladder().last().unwrap_or(HUMAN);
    let (mut takers, mut crowd, mut own) = (Vec::new(), Vec::new(), None);
    for (index, (&seat, likely)) in seats.iter().zip(&world.resource::<Takers>().0).enumerate() {
        let player = world.get::<Player>(seat).expect("a seat has a player");
        let keeper = match player.kind {
            _ if likely != HUMAN => likely,
            PlayerKind::Bot if game.rating(&player.name).is_some() => &player.name,
            _ => stand_in,
        };
        takers.push(keeper.to_owned());
        if SeatReport::place_of(world, seat).is_none() {
            crowd.push((index, label_of(&player.title()), keeper.to_owned()));
            own = own.or((player.kind == PlayerKind::Human).then_some(index));
        }
    }
    let shown = Seat::spotlit(world, match_id).map(Seat::index);
    let open = crowd.iter().map(|&(index, ..)| index);
    let taken = own.or(open.min_by_key(|&index| Some(index) != shown));
    takers[taken.unwrap_or(0)] = HUMAN.into();
    world.insert_resource(Takers(takers));
    world.insert_resource(Crowd(crowd));
}

fn crowd_row(crowd: &Crowd, takers: &Takers) -> Row {
    let set = |to: On<ValueChange<usize>>, crowd: Res<Crowd>, mut takers: ResMut<Takers>| {
        for (index, _, keeper) in &crowd.0 {
            takers.0[*index] = if *index == to.value { HUMAN } else { keeper }.into();
        }
    };
    let own = takers.0.iter().position(|it| it == HUMAN).unwrap_or(0);
    let seats = crowd.0.iter().map(|(index, name, _)| (*index, name));
    Row::choice("Play in place of", seats, &own, set)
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
        // A replay may be anyone's, and never chooses a program of the user's for them.
        let is_ours =
            |name: &String| offered.contains(name) && !game.is_named_bot(name, &offers.folder);
        players.push(name.filter(is_ours));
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
    (takers, crowd): (Res<Takers>, Res<Crowd>),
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
    let is_crowd = takers.0.len() > 2;
    rows.extend(is_crowd.then(|| crowd_row(&crowd, &takers)));
    for (index, taker) in takers.0.iter().enumerate().filter(|_| !is_crowd) {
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
    if game.coaching().is_some_and(|it| it.practise.is_some()) {
        rows.extend(match takers.0.len() {
            2 => [0, 1]
                .map(|seat| {
                    practice_row(
                        format!("Practise player {}'s position", seat + 1),
                        Some(seat),
                    )
                })
                .into(),
            _ => vec![practice_row("Practise this position".into(), None)],
        });
    }
    rows.push(Row::back("Back"));
    rows
}

/// With no `seat`, it is the one that is shown large.
fn practice_row(label: String, seat: Option<usize>) -> Row {
    let setup = move |world: &World| {
        let Screening {
            seekable,
            match_id,
            head,
            ..
        } = world.resource();
        let (game, shown) = (
            seekable.recording().game(),
            Seat::spotlit(world, *match_id).map(Seat::index),
        );
        let seat = *Seats::of(world, *match_id).get(seat.or(shown).unwrap_or(0))?;
        let mut setup = game.coaching()?.practise?(world, seat)?;
        if let Some(rules) = table::portable(game, head.notes.setup.clone())
            .options
            .text("rules")
        {
            setup.options.set("rules", rules);
        }
        Some(setup)
    };
    let open = move |world: &mut World| {
        if let Some(setup) = setup(world)
            .ok_or("That seat has no position to practise.")
            .or_tell(world)
        {
            table::start(setup, None).apply(world);
        }
    };
    Row::button(label, move |_: On<Activate>, mut commands: Commands| {
        commands.queue(open)
    })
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
