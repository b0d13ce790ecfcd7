//! The set-up screen: the mode, who takes each seat, and the game's settings.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Catalogue, DataFolder, Occupant, Scope, ScreenInfo, Setting};
use stage::Offer;

use super::draft::{Draft, Offers, put, set_up};
use super::{own, saves};
use crate::flow::{Screen, Step};
use crate::stored::{EditMe, Saves, WinsAndLosses};
use crate::table::{self, portable};
use crate::widgets::{BackTo, Exhibit, List, Row, Split, beside, page, side_menu};
use crate::words::{HUMAN, label_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Setup), open).add_systems(
        Update,
        (
            take_offers,
            follow_draft.run_if(resource_exists_and_changed::<Draft>),
        )
            .in_set(Step::Screens),
    );
}

/// In place of a player, for a mode that can do without the seat.
const NOBODY: &str = "";

#[derive(Component)]
struct Preview;

fn open(draft: Res<Draft>, mut commands: Commands) {
    let menu = side_menu(draft.game.title, draft.game.accent, 520.0, List::new(rows));
    let parts = children![menu, (Preview, beside(), draft.preview())];
    commands.spawn((page(Screen::Setup), Split, BackTo(Screen::Home), parts));
}

fn follow_draft(
    draft: Res<Draft>,
    preview: Single<(Entity, Option<&Exhibit>), With<Preview>>,
    mut commands: Commands,
) {
    let ((node, shown), wanted) = (*preview, draft.preview());
    if shown != Some(&wanted) {
        commands.entity(node).insert(wanted);
    }
}

fn take_offers(
    mut offers: MessageReader<Offer>,
    catalogue: Res<Catalogue>,
    mut commands: Commands,
) {
    for offer in offers.read().cloned() {
        if let Ok(game) = catalogue.game(offer.game) {
            commands.queue(set_up(game, None));
            commands.queue(move |world: &mut World| {
                world
                    .resource_mut::<Draft>()
                    .offer(offer.setting, offer.value)
            });
        }
    }
}

fn rows(draft: Res<Draft>, offers: Offers, saves: Saves) -> Vec<Row> {
    let (game, mode, seats) = (&draft.game, draft.mode(), &draft.setup.seats);
    let is_watched = seats.iter().all(|seat| seat.player != HUMAN);
    let mut rows =
        vec![Row::button(if is_watched { "Watch" } else { "Play" }, begin).about(mode.about)];
    rows.extend(save_rows(&draft, &saves));
    rows.push(mode_row(&draft));
    let most_seats = mode.seats.iter().copied().max().unwrap_or(0);
    rows.extend((0..most_seats).map(|index| seat_row(&draft, &offers, index)));
    for index in (0..seats.len()).filter(|&index| seats[index].player != HUMAN) {
        rows.extend(seat_settings(&draft, &offers, index, Scope::Bot));
    }
    rows.extend(match_settings(&draft, &offers));
    rows.extend(handicap_rows(&draft, &offers));
    if draft.settings(Scope::Person).next().is_some() {
        rows.push(
            Row::link("Handling", Screen::Handling).about("Set how the keys repeat, and try it."),
        );
    }
    if !game.lesson.bot.is_empty() {
        rows.push(
            Row::link("How it thinks", Screen::Lesson)
                .about("See how a bot works, and make your own."),
        );
    }
    rows.extend(game.screens.iter().map(|&ScreenInfo { name, title, .. }| {
        Row::button(title, move |_: On<Activate>, mut commands: Commands| {
            commands.queue(own::open(name, None))
        })
    }));
    rows.push(Row::back("Back"));
    rows
}

fn begin(_: On<Activate>, draft: Res<Draft>, mut me: EditMe, mut commands: Commands) {
    let (name, kept) = (draft.game.name, portable(&draft.game, draft.setup.clone()));
    me.edit(move |me| {
        me.last_game = name.into();
        me.setups.insert(name.into(), kept.clone());
    });
    commands.queue(table::start(draft.setup.clone(), None));
}

fn save_rows(draft: &Draft, saves: &Saves) -> Vec<Row> {
    let (game, saves) = (draft.game.clone(), saves.of(draft.game.name));
    let Some(save) = saves.first().cloned() else {
        return Vec::new();
    };
    let all = Row::button("Saved matches", saves::list(game.clone(), Screen::Setup));
    let label = saves::label(&save);
    let resume = move |_: On<Activate>, mut commands: Commands| {
        commands.queue(table::resume(game.clone(), save.clone()))
    };
    vec![
        Row::button(label, resume).about("It is kept if you start another."),
        all.value(saves.len().to_string())
            .about("Continue or discard any of them."),
    ]
}

fn mode_row(draft: &Draft) -> Row {
    let modes = draft
        .game
        .modes
        .iter()
        .map(|mode| (mode.name, label_of(mode.name)));
    let set = |to: On<ValueChange<&'static str>>, mut draft: ResMut<Draft>| {
        if let Ok(mode) = draft.game.mode(to.value) {
            draft.set_mode(mode);
        }
    };
    Row::choice("Mode", modes, &draft.mode().name, set).about(draft.mode().about)
}

fn match_settings(draft: &Draft, offers: &Offers) -> Vec<Row> {
    let row = |setting: &'static Setting| {
        let set = |to: On<ValueChange<Option<String>>>,
                   folder: Res<DataFolder>,
                   mut draft: ResMut<Draft>| {
            draft.set_option(setting.name, to.value.clone(), &folder)
        };
        offers.setting_row(draft, (setting, setting.label), &draft.setup.options, set)
    };
    draft.settings(Scope::Match).filter_map(row).collect()
}

fn seat_row(draft: &Draft, offers: &Offers, index: usize) -> Row {
    let seats = &draft.setup.seats;
    let current = seats
        .get(index)
        .map_or(NOBODY, |seat| &seat.player)
        .to_owned();
    let mut people =
        (0..seats.len()).filter(|&other| other != index && seats[other].player == HUMAN);
    let other_person = people.next();
    let mut players = offers.players(&draft.game, other_person.is_some());
    // The mode can be played with the seats before this one.
    players.extend(draft.mode().seats.contains(&index).then(|| NOBODY.into()));
    players.extend((!players.contains(&current)).then(|| current.clone()));
    let label = |player: &str| match player {
        NOBODY => "Nobody".into(),
        HUMAN if other_person.is_some_and(|other| other < index) => "A friend".into(),
        HUMAN => "You".into(),
        bot => label_of(bot),
    };
    let set = move |to: On<ValueChange<String>>, mut draft: ResMut<Draft>| {
        if to.value == NOBODY {
            return draft.setup.seats.truncate(index);
        }
        let count = draft.setup.seats.len().max(index + 1);
        draft.set_seats(count);
        draft.setup.seats[index].player.clone_from(&to.value);
    };
    let choices = players.iter().map(|player| (player.clone(), label(player)));
    Row::choice(format!("Seat {}", index + 1), choices, &current, set)
        .about(about_player(draft, offers, &current))
}

fn about_player(Draft { game, .. }: &Draft, offers: &Offers, player: &str) -> String {
    if player == NOBODY {
        return "Put someone here for a race on equal terms.".into();
    }
    match (
        game.occupant(player, &offers.folder),
        offers.me.against(game.name, player),
    ) {
        (Ok(Occupant::Bot(profile)), Some(WinsAndLosses { wins, losses })) => {
            format!("{} You have won {wins} and lost {losses}.", profile.about)
        }
        (Ok(Occupant::Bot(profile)), None) => profile.about,
        (Ok(_), _) => "Choose a bot for every seat to watch them play.".into(),
        (Err(error), _) => error.to_string(),
    }
}

/// Each seat's handicaps, and the handling of a friend, which is not the player's own.
fn handicap_rows(draft: &Draft, offers: &Offers) -> Vec<Row> {
    let seats = 0..draft.setup.seats.len();
    let friends = seats
        .clone()
        .filter(|&index| draft.setup.seats[index].player == HUMAN)
        .skip(1);
    let handicaps = seats.flat_map(|index| seat_settings(draft, offers, index, Scope::Handicap));
    let handling = friends.flat_map(|index| seat_settings(draft, offers, index, Scope::Person));
    let rows: Vec<_> = handicaps.chain(handling).collect();
    if rows.is_empty() || draft.shows_handicaps {
        return rows;
    }
    let unfold = |_: On<Activate>, mut draft: ResMut<Draft>| draft.shows_handicaps = true;
    vec![
        Row::button("Handicaps…", unfold)
            .about("Even out a match. One with a handicap sets no record."),
    ]
}

fn seat_settings(draft: &Draft, offers: &Offers, index: usize, scope: Scope) -> Vec<Row> {
    let row = |setting: &'static Setting| {
        let label = match draft.setup.seats.len() {
            1 => setting.label.into(),
            _ => format!("{}, seat {}", setting.label, index + 1),
        };
        let set = move |to: On<ValueChange<Option<String>>>, mut draft: ResMut<Draft>| {
            if let Some(seat) = draft.setup.seats.get_mut(index) {
                put(&mut seat.options, setting.name, to.value.clone());
            }
        };
        offers.setting_row(
            draft,
            (setting, &label),
            &draft.setup.seats[index].options,
            set,
        )
    };
    draft.settings(scope).filter_map(row).collect()
}
