//! What a room adds to its match: why it stands still, the ping, and a menu that stops nothing.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use net::{Client, Pause};
use sim::{Elapsed, Ticks};
use stage::Notice;
use stage::theme::{GOLD, GROUND, TEXT};

use super::visiting::Visiting;
use crate::flow::{Moment, Screen, Step};
use crate::input::{Hotkey, IsMenu};
use crate::screens::settings::quick_rows;
use crate::stored::{Kept, Settings};
use crate::table::{Online, Table, is_offline};
use crate::widgets::{Dialog, List, Row, Tips, dialog, display, page, text};

pub(super) fn plugin(app: &mut App) {
    let running = (
        toggle_menu,
        show_sign,
        show_ping.run_if(not(any_with_component::<IsMenu>)),
    );
    app.add_systems(
        Update,
        (
            running.run_if(in_state(Moment::Running)),
            tell_who_is_ready.run_if(in_state(Moment::Result)),
        )
            .run_if(resource_exists::<Visiting>.and_then(not(is_offline)))
            .in_set(Step::Screens),
    );
}

/// A headline and a sentence, over a match that stands still.
#[derive(Component, PartialEq)]
struct Sign(String, String);

fn sign_for(client: &Client, has_begun: bool) -> Option<Sign> {
    let held = client
        .room()
        .members
        .iter()
        .find_map(|it| Some((it, it.held_seconds?)));
    let (headline, words) = match (client.pause()?, client.tries_for(), held) {
        (_, Some(left), _) => (
            "Connection lost".into(),
            format!("Trying again for {} seconds.", left.as_secs()),
        ),
        (Pause::Countdown(left), ..) => {
            let me = client.me().filter(|_| client.plays());
            (
                // A game counts down to its own start.
                if has_begun {
                    (left.as_secs() + 1).to_string()
                } else {
                    "Get ready".into()
                },
                me.map_or("You are watching.".into(), |me| {
                    format!("You are {}.", me.name)
                }),
            )
        }
        (_, _, Some((member, seconds))) => (
            "Waiting".into(),
            format!(
                "{} is away. The seat is held for {seconds} seconds.",
                member.name
            ),
        ),
        _ => ("Waiting".into(), "The connection is slow.".into()),
    };
    Some(Sign(headline, words))
}

/// A menu comes first.
fn show_sign(
    (client, now): (NonSend<Client>, Single<&Elapsed, With<Online>>),
    shown: Query<(Entity, &Sign)>,
    menus: Query<(), With<IsMenu>>,
    mut commands: Commands,
) {
    let wanted = sign_for(&client, now.0 > Ticks(0)).filter(|_| menus.is_empty());
    if shown.iter().next().map(|(_, sign)| sign) == wanted.as_ref() {
        return;
    }
    shown
        .iter()
        .for_each(|(sign, _)| commands.entity(sign).despawn());
    if let Some(sign) = wanted {
        let board = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            align_self: AlignSelf::End,
            margin: UiRect::bottom(vh(6)),
            max_width: percent(90),
            row_gap: px(10),
            padding: px(18).all(),
            border_radius: BorderRadius::all(px(12)),
            ..default()
        };
        let words = children![
            display(sign.0.to_uppercase(), 24.0, GOLD),
            text(&sign.1, 19.0, TEXT)
        ];
        commands.spawn((
            page(Moment::Running),
            sign,
            children![(board, BackgroundColor(GROUND.with_alpha(0.85)), words)],
        ));
    }
}

/// To ten milliseconds, so that the line of keys seldom has to be laid out again.
fn show_ping(client: NonSend<Client>, mut tips: ResMut<Tips>) {
    if let Some(me) = client.me() {
        tips.remark(&format!(
            "Ping {} ms",
            me.ping_ms.div_ceil(10).saturating_mul(10)
        ));
    }
}

/// A key that also goes back has closed the menu already, earlier in the frame.
fn toggle_menu(
    (table, hotkeys): (Res<Table>, Res<ButtonInput<Hotkey>>),
    open: Query<Entity, With<Dialog>>,
    mut was_open: Local<bool>,
    mut commands: Commands,
) {
    if !hotkeys.just_pressed(Hotkey::Pause) {
        *was_open = !open.is_empty();
    } else if std::mem::take(&mut *was_open) {
        open.iter().for_each(|menu| commands.entity(menu).despawn());
    } else {
        let menu = dialog(
            "Online",
            table.game.accent,
            "The match goes on while this is open.",
            List::new(rows),
        );
        commands.spawn((menu, Dialog, DespawnOnExit(Moment::Running)));
        *was_open = true;
    }
}

fn rows(client: Option<NonSend<Client>>, settings: Res<Kept<Settings>>) -> Vec<Row> {
    let give_up = |_: On<Activate>,
                   mut client: NonSendMut<Client>,
                   menu: Single<Entity, With<Dialog>>,
                   mut commands: Commands| {
        client.give_up();
        commands.entity(*menu).despawn();
    };
    let out = match client.is_some_and(|it| it.plays()) {
        true => Row::button("Give up", give_up)
            .about("Of two, you lose. Among more, a bot takes your seat. You stay in the room."),
        false => Row::link("Back to the room", Screen::Room),
    };
    [Row::back("Back to the match"), out]
        .into_iter()
        .chain(quick_rows(&settings))
        .collect()
}

fn tell_who_is_ready(
    client: NonSend<Client>,
    mut told: Local<Vec<String>>,
    mut notices: MessageWriter<Notice>,
) {
    let ready = client
        .room()
        .members
        .iter()
        .filter(|&it| it.is_ready && it.is_seated && Some(it) != client.me());
    let names: Vec<_> = ready.map(|it| it.name.clone()).collect();
    let new = names.iter().filter(|name| !told.contains(name));
    notices.write_batch(new.map(|name| Notice(format!("{name} is ready for the next match."))));
    *told = names;
}
