//! The set-up screen: the mode, who takes each seat, and the game's settings.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{Catalogue, DataFolder, Scope, ScreenInfo, Setting};
use stage::Offer;

use super::choosing::Choosing;
use super::draft::{Draft, STRENGTHS, set_up};
use super::offers::{Offers, put};
use super::{keys, levels, own, saves};
use crate::flow::{Screen, Step};
use crate::input::Move;
use crate::stored::{EditMe, Friend, Saves};
use crate::table::{self, Table, portable};
use crate::widgets::{BackTo, Exhibit, List, Navigate, Row, Split, beside, page, side_menu};
use crate::words::{HUMAN, chance_text, friend_in, label_of, people_in};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Setup), open)
        .add_systems(OnEnter(Screen::Home), |mut commands: Commands| {
            commands.remove_resource::<Draft>()
        })
        .add_systems(
            Update,
            (
                take_offers,
                follow_friend,
                follow_draft.run_if(resource_exists_and_changed::<Draft>),
            )
                .in_set(Step::Screens),
        );
}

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

fn follow_friend(table: Option<Res<Table>>, draft: Option<Res<Draft>>, mut friend: ResMut<Friend>) {
    let setup = (table.as_ref().map(|it| &it.setup)).or(draft.as_ref().map(|it| &it.setup));
    friend.set_if_neq(Friend(setup.and_then(friend_in).map(Into::into)));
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

fn rows(draft: Res<Draft>, offers: Offers, saves: Saves, catalogue: Res<Catalogue>) -> Vec<Row> {
    let game = &draft.game;
    let mut rows = vec![start_row(&draft, &offers)];
    rows.extend(save_rows(&draft, &saves));
    let is_crowd = draft.mode().is_for_a_crowd();
    let most = draft.mode().seats.iter().copied().max();
    let seats = 0..most.filter(|_| !is_crowd).unwrap_or(0);
    let choices = [Choosing::Mode]
        .into_iter()
        .chain(seats.map(Choosing::Seat));
    rows.extend(choices.map(|choosing| card_row(&draft, &offers, choosing)));
    if is_crowd {
        rows.extend(field_rows(&draft, &offers));
    }
    rows.extend(rule_rows(&draft, &offers));
    if let Some((name, _)) = offers.me.friend() {
        rows.push(Row::button(
            format!("Keys for {name}"),
            keys::of_friend(game.name),
        ));
    }
    if draft.settings(Scope::Person).next().is_some() {
        let about = "Tune how the game answers to you, and try it.";
        rows.push(Row::link("Handling", Screen::Handling).about(about));
    }
    if !game.lesson.bot.is_empty() {
        rows.push(
            Row::link("How it thinks", Screen::Lesson)
                .about("See how a bot works, and make your own."),
        );
    }
    rows.extend(catalogue.library(game.name).map(|_| {
        Row::button(
            "Library of levels",
            levels::show(game.clone(), Screen::Library),
        )
    }));
    rows.extend(game.screens.iter().map(|&ScreenInfo { name, title, .. }| {
        Row::button(title, move |_: On<Activate>, mut commands: Commands| {
            commands.queue(own::open(name, None))
        })
    }));
    rows.push(Row::back("Back"));
    rows
}

fn start_row(Draft { game, setup, .. }: &Draft, offers: &Offers) -> Row {
    let is_crowd = setup.seats.len() > 2;
    let Some(own) = people_in(setup).next() else {
        let which = if is_crowd { "any" } else { "either" };
        return Row::button("Watch", begin)
            .about(format!("You can take {which} seat as they play."));
    };
    let row = Row::button("Play", begin);
    let Some(chance) = offers.chance(game, setup, own ^ 1).filter(|_| !is_crowd) else {
        return row;
    };
    let so_far = offers
        .me
        .standing(game.name)
        .against(&setup.seats[own ^ 1].player);
    let about = match offers.me.rating(game.name).is_settled() {
        true => format!(
            "Against them you have won {} and lost {}.",
            so_far.wins, so_far.losses
        ),
        false => "Your chance is a guess until you have played a few matches.".into(),
    };
    row.value(format!("Your chance: {}", chance_text(chance)))
        .about(about)
}

fn begin(_: On<Activate>, draft: Res<Draft>, mut me: EditMe, mut commands: Commands) {
    let (name, kept) = (draft.game.name, portable(&draft.game, draft.setup.clone()));
    me.edit(move |me| {
        (me.last_game, me.is_touring) = (name.into(), false);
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

/// Choosing it shows all the cards. Left and Right go through them here.
fn card_row(draft: &Draft, offers: &Offers, choosing: Choosing) -> Row {
    let (cards, chosen) = choosing.cards(draft, offers);
    let row = Row::tile(choosing.label(), cards[chosen].tile(draft, offers));
    let step = move |moved: On<Navigate>, mut draft: ResMut<Draft>, mut list: Single<&mut List>| {
        let step = match moved.made {
            Move::Left => cards.len() - 1,
            Move::Right => 1,
            _ => return,
        };
        cards[(chosen + step) % cards.len()]
            .clone()
            .choose(&mut draft);
        list.refresh();
    };
    let show_all = move |_: On<Activate>, mut commands: Commands| {
        commands.insert_resource(choosing);
        commands.set_state(Screen::Choosing);
    };
    row.observe(step)
        .observe(show_all)
        .about("Select it to see all that there are.")
}

/// A field of many is chosen as a whole: how many, how strong, and who of them are people.
fn field_rows(draft: &Draft, offers: &Offers) -> [Row; 3] {
    let mut counts = draft.mode().seats.to_vec();
    counts.sort();
    let set_count = |to: On<ValueChange<usize>>, mut draft: ResMut<Draft>| {
        let strength = draft.strength().unwrap_or(&STRENGTHS[0]);
        draft.set_field(to.value, strength);
    };
    let counts = counts.into_iter().map(|count| (count, count));
    let count = Row::choice("Players", counts, &draft.setup.seats.len(), set_count);

    let set_strength = |to: On<ValueChange<&'static str>>, mut draft: ResMut<Draft>| {
        if let Some(strength) = STRENGTHS.iter().find(|it| it.name == to.value) {
            let count = draft.setup.seats.len();
            draft.set_field(count, strength);
        }
    };
    let chosen = draft.strength().map_or("", |it| it.name);
    let strengths = STRENGTHS.iter().map(|it| (it.name, it.label));
    let strengths = strengths.chain(chosen.is_empty().then_some(("", "As last time")));
    let strength = Row::choice("Opponents", strengths, &chosen, set_strength);
    let mut bots = draft.setup.seats.iter().filter(|it| it.player != HUMAN);
    let ends = [bots.next(), bots.next_back()];
    let about = match ends.map(|seat| seat.map(|it| label_of(&it.player))) {
        [Some(first), Some(last)] => format!("Opponents of the tour, from {first} to {last}."),
        _ => "An opponent of the tour.".into(),
    };

    let set_people =
        |to: On<ValueChange<usize>>, mut draft: ResMut<Draft>| draft.set_people(to.value);
    let has_room = offers.players(&draft.game, true)[0] == HUMAN;
    let people = [(1, "You"), (0, "Only bots"), (2, "You and a friend")];
    let people = people
        .into_iter()
        .filter(|&(count, _)| count < 2 || has_room);
    let people = Row::choice(
        "Playing",
        people,
        &people_in(&draft.setup).count(),
        set_people,
    );
    [
        count
            .sliding(true)
            .about("How many start, people included."),
        strength.about(about),
        people.about("With only bots, you watch."),
    ]
}

pub(super) fn match_settings(draft: &Draft, offers: &Offers) -> Vec<Row> {
    let row = |setting: &'static Setting| {
        let set = |to: On<ValueChange<Option<String>>>,
                   folder: Res<DataFolder>,
                   mut draft: ResMut<Draft>| {
            draft.set_option(setting.name, to.value.clone(), &folder)
        };
        offers.setting_row(
            &draft.setup,
            (setting, setting.label),
            &draft.setup.options,
            set,
        )
    };
    draft.settings(Scope::Match).filter_map(row).collect()
}

/// The match's settings, each bot's, each seat's handicaps, and the handling of a friend.
fn rule_rows(draft: &Draft, offers: &Offers) -> Vec<Row> {
    let mut rows = match_settings(draft, offers);
    let seats = draft.setup.seats.iter().enumerate();
    // A field of many is too many for rows of their own.
    let is_crowd = draft.mode().is_for_a_crowd();
    for (index, seat) in seats.filter(|(_, seat)| !is_crowd || seat.player == HUMAN) {
        if seat.player != HUMAN {
            rows.extend(seat_settings(draft, offers, index, Scope::Bot));
        } else if draft.is_friends(index) && offers.me.friend().is_none() {
            rows.extend(seat_settings(draft, offers, index, Scope::Person));
        }
        rows.extend(seat_settings(draft, offers, index, Scope::Handicap));
    }
    rows.extend(offers.handling_rows(&draft.game, &draft.setup, true));
    if rows.is_empty() || draft.is_unfolded {
        return rows;
    }
    let unfold = |_: On<Activate>, mut draft: ResMut<Draft>| draft.is_unfolded = true;
    let about = "Change the match, or even it out. One with a handicap sets no record.";
    vec![Row::button("Rules and handicaps…", unfold).about(about)]
}

fn seat_settings(draft: &Draft, offers: &Offers, index: usize, scope: Scope) -> Vec<Row> {
    let row = |setting: &'static Setting| {
        let label = match draft.setup.seats.len() {
            1 => setting.label.into(),
            3.. if people_in(&draft.setup).count() == 1 => setting.label.into(),
            _ => format!("{}, player {}", setting.label, index + 1),
        };
        let set = move |to: On<ValueChange<Option<String>>>, mut draft: ResMut<Draft>| {
            if let Some(seat) = draft.setup.seats.get_mut(index) {
                put(&mut seat.options, setting.name, to.value.clone());
            }
        };
        offers.setting_row(
            &draft.setup,
            (setting, &label),
            &draft.setup.seats[index].options,
            set,
        )
    };
    draft.settings(scope).filter_map(row).collect()
}
