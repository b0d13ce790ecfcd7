//! The room's screen: what one can do there, beside the invitation and who has come.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange, observe};
use net::{Client, LONGEST_NAME, Offer, Room};
use sim::Catalogue;
use stage::CopyText;
use stage::theme::{GOOD, TEXT};

use super::hosting;
use super::invitation::invitation;
use super::members::{spawn_members, status};
use super::visiting::{Visiting, leave, show_match};
use crate::flow::{Screen, Step, go};
use crate::screens::draft::Draft;
use crate::screens::offers::Offers;
use crate::widgets::{
    ACCENT, Back, Dialog, Entered, Exhibit, List, Reflows, Row, Shape, Split, dialog, down, page,
    rest, side_menu, text, text_page,
};
use crate::words::label_of;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Room), open).add_systems(
        Update,
        (refresh_rows, show_invitation, show_members, show_preview)
            .run_if(in_state(Screen::Room).and_then(resource_exists::<Visiting>))
            .in_set(Step::Screens),
    );
}

/// Where the invitation goes, once there is a link.
#[derive(Component)]
struct Invitation;

/// Where bots play what is on offer.
#[derive(Component)]
struct Preview;

/// What the table of members shows.
#[derive(Component, Default, PartialEq)]
struct Members(Room, String);

fn open(visiting: Option<Res<Visiting>>, shape: Res<Shape>, mut commands: Commands) {
    if visiting.is_none() {
        return commands.set_state(Screen::Online);
    }
    let side = Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(shape.pick(18, 6, 6)),
        padding: UiRect::axes(px(shape.pick(24, 8, 4)), vh(shape.pick(4, 2, 1))),
        min_height: px(shape.pick(0, 0, 260)),
        max_width: px(640),
        overflow: Overflow::clip(),
        ..rest()
    };
    let unshrunk = || Node {
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(4.0)
    };
    let preview = Node {
        display: shape.pick(Display::Flex, Display::None, Display::None),
        ..rest()
    };
    let side = (
        side,
        children![
            (Invitation, unshrunk()),
            (Members::default(), unshrunk()),
            (Preview, preview)
        ],
    );
    let menu = side_menu(
        "Room",
        ACCENT,
        shape.pick(440.0, 340.0, 520.0),
        List::new(rows),
    );
    commands.spawn((
        page(Screen::Room),
        Split,
        Reflows,
        observe(ask_to_leave),
        children![menu, side],
    ));
}

fn show_invitation(
    place: Single<Entity, (With<Invitation>, Without<Children>)>,
    (client, shape): (NonSend<Client>, Res<Shape>),
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if let Some(link) = client.link() {
        commands
            .entity(*place)
            .with_child(invitation(link, client.port(), *shape, &mut images));
    }
}

fn show_members(
    table: Single<(Entity, &mut Members)>,
    client: NonSend<Client>,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let (table, mut shown) = table.into_inner();
    if shown.set_if_neq(Members(client.room().clone(), status(&client))) {
        commands
            .entity(table)
            .despawn_related::<Children>()
            .with_children(|table| {
                table.spawn(text(&shown.1, shape.pick(19.0, 15.0, 15.0), TEXT));
                spawn_members(table, &client, *shape);
            });
    }
}

fn show_preview(
    preview: Single<(Entity, Has<Exhibit>), With<Preview>>,
    (client, catalogue, shape): (NonSend<Client>, Res<Catalogue>, Res<Shape>),
    mut shown: Local<Option<Offer>>,
    mut commands: Commands,
) {
    let (node, is_filled) = *preview;
    if let Some(offer) = client
        .room()
        .offer
        .as_ref()
        .filter(|_| *shape == Shape::Wide)
        && (shown.replace(offer.clone()).as_ref() != Some(offer) || !is_filled)
        && let Ok(game) = catalogue.game(&offer.game)
        && let Ok(mode) = game.mode(&offer.mode)
        && let Some(&seats) = mode.seats.iter().find(|&&count| count > 1)
    {
        let mut setup = Exhibit::of_rungs(&game, [1, 2]).setup;
        setup.mode = mode.name.into();
        setup.seats.resize(seats, setup.seats[0].clone());
        commands.entity(node).insert(Exhibit::new(setup));
    }
}

/// A ping changes often, and the rows do not show it.
fn refresh_rows(
    client: NonSend<Client>,
    draft: Option<Res<Draft>>,
    lists: Query<&mut List>,
    mut shown: Local<String>,
) {
    let me = client.me().map(|me| (&me.name, me.is_seated));
    let now = format!(
        "{:?}",
        (
            &client.room().offer,
            me,
            client.is_ready(),
            client.has_match(),
            draft.is_some()
        )
    );
    if std::mem::replace(&mut *shown, now.clone()) != now {
        lists.into_iter().for_each(|mut list| list.refresh());
    }
}

fn rows(
    client: Option<NonSend<Client>>,
    draft: Option<Res<Draft>>,
    catalogue: Res<Catalogue>,
    offers: Offers,
) -> Vec<Row> {
    let Some((client, me)) = client.as_ref().and_then(|it| Some((it, it.me()?))) else {
        return vec![Row::back("Cancel")];
    };
    let mut rows = Vec::new();
    if client.has_match() {
        let watch = |_: On<Activate>, mut commands: Commands| commands.queue(show_match);
        rows.push(Row::button("Watch the match", watch));
    }
    if me.is_seated || me.is_host() {
        let toggle = |_: On<Activate>, mut client: NonSendMut<Client>| {
            let is_ready = client.is_ready();
            client.set_ready(!is_ready);
        };
        let row =
            Row::button("Ready", toggle).about("The match starts when every player is ready.");
        rows.push(if client.is_ready() {
            row.value("Yes").colour(GOOD)
        } else {
            row.value("Not yet")
        });
    }
    rows.push(Row::button("Copy the link", copy_link).about("Then paste it to a friend."));
    match (draft, &client.room().offer) {
        (Some(draft), _) => rows.extend(hosting::rows(&draft, &catalogue, &offers)),
        (None, Some(offer)) => {
            let game = catalogue.game(&offer.game).ok();
            let about = game
                .as_ref()
                .and_then(|it| it.mode(&offer.mode).ok())
                .map_or("", |it| it.about);
            rows.push(
                Row::new("Game")
                    .value(game.map_or(&*offer.game, |it| it.title))
                    .about("The host chooses."),
            );
            rows.push(Row::new("Mode").value(label_of(&offer.mode)).about(about));
            rows.extend(
                offer
                    .terms
                    .split(" · ")
                    .filter(|it| !it.is_empty())
                    .map(Row::new),
            );
        }
        (None, None) => {}
    }
    if !me.is_host() {
        let set = |to: On<ValueChange<bool>>, mut client: NonSendMut<Client>| {
            client.wants_seat = to.value
        };
        let row = Row::choice(
            "You",
            [(true, "Play"), (false, "Watch")],
            &client.wants_seat,
            set,
        );
        rows.push(row.about("If the seats are all taken, you watch until one is free."));
    }
    rows.push(Row::button("Your name", ask_for_name).value(&me.name));
    rows.push(Row::back("Leave the room"));
    rows
}

fn copy_link(_: On<Activate>, client: NonSend<Client>, mut commands: Commands) {
    if let Some(link) = client.link() {
        commands.trigger(CopyText {
            what: "link",
            text: link.to_string(),
        });
    }
}

fn ask_for_name(_: On<Activate>, mut commands: Commands) {
    let rename = |entered: On<Entered>, mut client: NonSendMut<Client>, mut commands: Commands| {
        client.name.clone_from(&entered.text);
        commands.set_state(Screen::Room);
    };
    commands.spawn((
        text_page("Your name", "", LONGEST_NAME),
        Dialog,
        DespawnOnExit(Screen::Room),
        observe(rename),
    ));
}

/// Someone who is alone there is not asked.
fn ask_to_leave(_: On<Back>, client: Option<NonSend<Client>>, mut commands: Commands) {
    let words = match client.filter(|it| it.room().members.len() > 1) {
        None => return commands.queue(go_out),
        Some(client) if client.me().is_some_and(|me| me.is_host()) => "It closes for everyone.",
        Some(_) => "Its link lets you in again.",
    };
    let answers = || {
        let out = |_: On<Activate>, mut commands: Commands| commands.queue(go_out);
        vec![Row::back("Stay"), Row::button("Leave", out)]
    };
    commands.spawn((
        dialog("Leave the room?", ACCENT, words, List::new(answers)),
        Dialog,
        DespawnOnExit(Screen::Room),
    ));
}

fn go_out(world: &mut World) {
    leave(world);
    go(world, Screen::Online);
}

/// The observer of a result's button.
pub(crate) fn ask_for_rematch(
    _: On<Activate>,
    client: Option<NonSendMut<Client>>,
    mut commands: Commands,
) {
    client.into_iter().for_each(|mut it| it.set_ready(true));
    commands.set_state(Screen::Room);
}
