//! Asks who takes each seat, and plays on from the moment that is on show.

use bevy::prelude::*;
use sim::{Catalogue, Clock, Game, Outcome, Player, PlayerKind, RIVAL, Seats};
use stage::theme::GROUND;

use super::{RUN_UP, Screening, seek};
use crate::input::Nav;
use crate::play::{self, HUMAN};
use crate::screens::Screen;
use crate::ui::{ACCENT, Menu, OrTell, Page, Row, heading, label_of, panel};

#[derive(Component)]
struct Question;

pub(super) fn ask_who_plays(world: &mut World) {
    let screening = world.resource::<Screening>();
    let (game, length) = (screening.game, screening.reel.length());
    let catalogue = world.resource::<Catalogue>();
    let Ok(known) = catalogue.game(&screening.head.report.game) else {
        return;
    };
    // A match that is over leaves nothing to play.
    if world.get::<Outcome>(game).is_some() {
        seek(world, length - RUN_UP);
    }
    if let Some(mut clock) = world.get_mut::<Clock>(game) {
        clock.paused = true;
    }

    let mut names = vec![HUMAN.to_owned()];
    names.extend(known.bot_names(world.resource()));
    names.push(RIVAL.into());
    world.resource_mut::<Screening>().players = likely_players(world, game, &known, &names);
    let menu = Menu::new(ACCENT, move |world| rows(world, &names), close);
    world.spawn((
        Question,
        Page,
        DespawnOnExit(Screen::Viewer),
        BackgroundColor(GROUND.with_alpha(0.7)),
        children![(panel(440.0), children![heading("From here", ACCENT), menu])],
    ));
}

/// Those who are in the seats, with a person among them. The top rung stands in for a bot that is
/// not one of the `names`.
fn likely_players(world: &World, game: Entity, known: &Game, names: &[String]) -> Vec<String> {
    let at_hand = |&seat: &Entity| {
        let player = world.get::<Player>(seat)?;
        match player.kind {
            PlayerKind::Human => Some(HUMAN),
            PlayerKind::Bot => names.contains(&player.name).then_some(player.name.as_str()),
            PlayerKind::Outside => None,
        }
    };
    let seats = world.get::<Seats>(game).map_or(&[][..], |seats| seats);
    let mut players: Vec<_> = seats.iter().map(at_hand).collect();
    if !players.contains(&Some(HUMAN)) {
        let free = players.iter().position(Option::is_none).unwrap_or(0);
        players[free] = Some(HUMAN);
    }
    let stand_in = known.ladder().last().unwrap_or(HUMAN);
    let name = |player: Option<&str>| player.unwrap_or(stand_in).to_owned();
    players.into_iter().map(name).collect()
}

fn rows(world: &World, names: &[String]) -> Vec<Row> {
    let choice = |name: &String| match name.as_str() {
        HUMAN => (name.clone(), "You".into()),
        bot => (name.clone(), label_of(bot)),
    };
    let mut rows = vec![Row::button("Play on", play_on)];
    for (index, player) in world.resource::<Screening>().players.iter().enumerate() {
        rows.push(Row::choice(
            format!("Seat {}", index + 1),
            names.iter().map(choice),
            player,
            move |world, player| world.resource_mut::<Screening>().players[index] = player,
        ));
    }
    rows.push(Row::button("Back", close));
    rows
}

fn close(world: &mut World) {
    // The move that closed it is spent.
    world.resource_mut::<Nav>().now = None;
    let mut questions = world.query_filtered::<Entity, With<Question>>();
    if let Ok(question) = questions.single(world) {
        world.despawn(question);
    }
}

fn play_on(world: &mut World) {
    world.resource_scope(|world, shown: Mut<Screening>| {
        let head = shown.head.clone();
        play::play_on(world, shown.game, &shown.reel, head, &shown.players).or_tell(world);
    });
}
