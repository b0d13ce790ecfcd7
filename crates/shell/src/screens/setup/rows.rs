//! The rows of the set-up screen.

use std::path::Path;

use bevy::prelude::*;
use sim::{Choice, DataFolder, Occupant, Options, RIVAL, Scope, Setting, Values};

use super::Draft;
use super::draft::put;
use crate::play::{self, HUMAN, portable};
use crate::screens::{Screen, go, home, own};
use crate::stored::{Tally, edit_me, me};
use crate::ui::{Row, label_of};

/// In place of a player, for a mode that can do without the seat.
const NOBODY: &str = "";

pub(super) fn all(world: &World) -> Vec<Row> {
    let draft = world.resource::<Draft>();
    let (game, mode, seats) = (draft.game.clone(), draft.mode(), &draft.setup.seats);
    let is_watched = seats.iter().all(|seat| seat.player != HUMAN);
    let mut rows =
        vec![Row::button(if is_watched { "Watch" } else { "Play" }, begin).about(mode.about)];
    if let Some(label) = home::continue_label(world, &game) {
        let game = game.clone();
        rows.push(
            Row::button(label, move |world| play::resume(world, game.clone()))
                .about("A new match takes its place, and leaves its replay."),
        );
    }
    rows.push(mode_row(draft));
    let most_seats = mode.seats.iter().copied().max().unwrap_or(0);
    rows.extend((0..most_seats).map(|index| seat_row(world, index)));
    for (index, seat) in seats.iter().enumerate() {
        if seat.player != HUMAN {
            rows.extend(seat_settings(world, index, Scope::Bot));
        }
    }
    rows.extend(match_settings(world));
    rows.extend(handicap_rows(world));

    if draft.settings(Scope::Person).next().is_some() {
        rows.push(
            Row::button("Handling", go(Screen::Handling))
                .about("Set how the keys repeat, and try it."),
        );
    }
    if !game.lesson.bot.is_empty() {
        rows.push(
            Row::button("How it thinks", go(Screen::Lesson))
                .about("See how a bot works, and make your own."),
        );
    }
    rows.extend(
        game.screens
            .iter()
            .map(|it| Row::button(it.title, move |world| own::open(world, it.name, None))),
    );
    rows.push(Row::button("Back", go(Screen::Home)));
    rows
}

fn mode_row(draft: &Draft) -> Row {
    let modes = draft.game.modes.iter();
    let choices = modes.map(|mode| (mode.name, label_of(mode.name)));
    let set = |world: &mut World, name| {
        let mut draft = world.resource_mut::<Draft>();
        if let Ok(mode) = draft.game.mode(name) {
            draft.set_mode(mode);
        }
    };
    Row::choice("Mode", choices, &draft.mode().name, set).about(draft.mode().about)
}

fn match_settings(world: &World) -> Vec<Row> {
    let draft = world.resource::<Draft>();
    let row = |setting: &'static Setting| {
        let set = |world: &mut World, value| {
            let folder = world.resource::<DataFolder>().clone();
            let mut draft = world.resource_mut::<Draft>();
            draft.set_option(setting.name, value, &folder);
        };
        setting_row(world, setting, setting.label, &draft.setup.options, set)
    };
    draft.settings(Scope::Match).filter_map(row).collect()
}

fn begin(world: &mut World) {
    let draft = world.resource::<Draft>();
    let (name, setup) = (draft.game.name, draft.setup.clone());
    let kept = portable(&draft.game, setup.clone());
    edit_me(world, move |me| {
        me.last_game = name.into();
        me.setups.insert(name.into(), kept.clone());
    });
    play::start(world, setup, None);
}

fn seat_row(world: &World, index: usize) -> Row {
    let draft = world.resource::<Draft>();
    let seats = &draft.setup.seats;
    let current = seats
        .get(index)
        .map_or(NOBODY, |seat| &seat.player)
        .to_owned();
    let mut players = vec![HUMAN.to_owned()];
    players.extend(draft.game.bot_names(world.resource()));
    players.push(RIVAL.into());
    // The mode can be played with the seats before this one.
    if draft.mode().seats.contains(&index) {
        players.push(NOBODY.into());
    }
    if !players.contains(&current) {
        players.push(current.clone());
    }
    let follows_person = seats.iter().take(index).any(|seat| seat.player == HUMAN);
    let label = |player: &str| match player {
        NOBODY => "Nobody".into(),
        HUMAN if follows_person => "A friend".into(),
        HUMAN => "You".into(),
        bot => label_of(bot),
    };
    let set = move |world: &mut World, player: String| {
        let mut draft = world.resource_mut::<Draft>();
        if player == NOBODY {
            return draft.setup.seats.truncate(index);
        }
        let count = draft.setup.seats.len().max(index + 1);
        draft.set_seats(count);
        draft.setup.seats[index].player = player;
    };
    let choices = players.iter().map(|player| (player.clone(), label(player)));
    Row::choice(format!("Seat {}", index + 1), choices, &current, set)
        .about(about_player(world, &current))
}

fn about_player(world: &World, player: &str) -> String {
    if player == NOBODY {
        return "Put someone here for a race on equal terms.".into();
    }
    let game = &world.resource::<Draft>().game;
    match game.occupant(player, world.resource()) {
        Ok(Occupant::Bot(profile)) => match me(world).tally(game.name, player) {
            Some(Tally { wins, losses }) => {
                format!("{} You have won {wins} and lost {losses}.", profile.about)
            }
            None => profile.about,
        },
        Ok(_) => "Choose a bot for every seat to watch them play.".into(),
        Err(error) => error.to_string(),
    }
}

/// Each seat's handicaps, and the handling of a friend, which is not the player's own.
fn handicap_rows(world: &World) -> Vec<Row> {
    let draft = world.resource::<Draft>();
    let seats = &draft.setup.seats;
    let mut rows: Vec<_> = (0..seats.len())
        .flat_map(|index| seat_settings(world, index, Scope::Handicap))
        .collect();
    for (friend, _) in seats
        .iter()
        .enumerate()
        .filter(|(_, seat)| seat.player == HUMAN)
        .skip(1)
    {
        rows.extend(seat_settings(world, friend, Scope::Person));
    }
    if rows.is_empty() || draft.shows_handicaps {
        return rows;
    }
    vec![
        Row::button("Handicaps…", |world| {
            world.resource_mut::<Draft>().shows_handicaps = true
        })
        .about("Even out a match. One with a handicap sets no record."),
    ]
}

fn seat_settings(world: &World, index: usize, scope: Scope) -> Vec<Row> {
    let draft = world.resource::<Draft>();
    let row = |setting: &'static Setting| {
        let label = if draft.setup.seats.len() > 1 {
            format!("{}, seat {}", setting.label, index + 1)
        } else {
            setting.label.into()
        };
        let set = move |world: &mut World, value| {
            let seat = &mut world.resource_mut::<Draft>().into_inner().setup.seats[index];
            put(&mut seat.options, setting.name, value);
        };
        setting_row(
            world,
            setting,
            &label,
            &draft.setup.seats[index].options,
            set,
        )
    };
    draft.settings(scope).filter_map(row).collect()
}

/// The row of a setting, if there is anything to choose. `set` gets nothing for the usual value.
pub(crate) fn setting_row(
    world: &World,
    setting: &Setting,
    label: &str,
    options: &Options,
    set: impl Fn(&mut World, Option<String>) + Send + Sync + 'static,
) -> Option<Row> {
    let (mut choices, usual) = {
        let draft = world.resource::<Draft>();
        setting.choices(
            &draft
                .setup
                .clone()
                .having_reached(me(world).reached(draft.game.name)),
            world.resource(),
        )
    };
    let current = options.text(setting.name).unwrap_or(&usual).to_owned();
    let set = move |world: &mut World, value: String| {
        set(world, Some(value).filter(|value| *value != usual))
    };
    if !choices.iter().any(|choice| choice.value == current) {
        choices.push(Choice::file(Path::new(&current)));
    }
    let row = match setting.values {
        _ if choices.len() < 2 => return None,
        Values::Span {
            low, high, step, ..
        } => Row::slider(
            label,
            (low..=high).step_by(step as usize),
            current.parse().unwrap_or(0.0),
            move |world, value| set(world, value.to_string()),
        ),
        _ => Row::choice(
            label,
            choices
                .into_iter()
                .map(|choice| (choice.value, choice.label)),
            &current,
            set,
        ),
    };
    Some(row.about(format!("{}.", setting.about.replace('`', ""))))
}
