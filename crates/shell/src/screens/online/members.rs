//! Who is in the room, in words and as a table.

use bevy::prelude::*;
use net::{Client, Member, Room};
use sim::counted;
use stage::theme::{BAD, DIM, GOLD, GOOD, PANEL, TEXT};

use crate::widgets::{Picture, Shape, across, down, line, star, text};
use crate::words::shorten;

/// More are counted, and not listed.
const MOST_LISTED: usize = 8;

/// The wins so far of those who play, or who have won.
pub(crate) fn score_of_evening(room: &Room) -> String {
    let players = room.members.iter().filter(|it| it.is_seated || it.wins > 0);
    let scores: Vec<_> = players
        .map(|it| format!("{} for {}", it.wins, shorten(&it.name, 12)))
        .collect();
    format!("Wins in this room: {}", scores.join(", "))
}

/// What the room is waiting for.
pub(super) fn status(client: &Client) -> String {
    let room = client.room();
    let lacking = (room.offer.as_ref()).map_or(0, |it| {
        usize::from(it.least).saturating_sub(room.guests().count())
    });
    let unready = room
        .members
        .iter()
        .find(|it| (it.is_seated || it.is_host()) && (!it.is_ready || it.is_away));
    match unready {
        _ if client.link().is_none() => "Calling the server…".into(),
        _ if client.tries_for().is_some() => "The connection is lost. Trying again…".into(),
        _ if room.is_playing => "A match is going on.".into(),
        _ if lacking > 0 => format!(
            "Waiting for {} to join.",
            if lacking == 1 {
                "a friend".into()
            } else {
                counted(lacking, "friend")
            }
        ),
        Some(_) if client.me().is_some_and(|me| me.is_seated) && !client.is_ready() => {
            "Choose Ready when you are.".into()
        }
        Some(member) => format!("Waiting for {}.", member.name),
        None => "Starting…".into(),
    }
}

/// Players come before watchers.
pub(super) fn spawn_members(table: &mut ChildSpawnerCommands, client: &Client, shape: Shape) {
    let mut members: Vec<_> = client.room().members.iter().collect();
    members.sort_by_key(|it| !it.is_seated);
    for &member in members.iter().take(MOST_LISTED) {
        table.spawn(member_line(member, Some(member) == client.me(), shape));
    }
    if members.len() > MOST_LISTED {
        table.spawn(text(
            format!("and {} more", members.len() - MOST_LISTED),
            15.0,
            DIM,
        ));
    }
}

fn member_line(member: &Member, is_me: bool, shape: Shape) -> impl Bundle + use<> {
    let (state, colour) = match member {
        Member { is_away: true, .. } => ("Away", BAD),
        Member {
            is_seated: false, ..
        } => ("Watching", DIM),
        Member { is_ready: true, .. } => ("Ready", GOOD),
        _ => ("Not ready", DIM),
    };
    let size = shape.pick(19.0, 15.0, 15.0);
    let name = format!(
        "{}{}",
        shorten(&member.name, 14),
        if is_me { " (you)" } else { "" }
    );
    let cell = |width: f32| Node {
        width: px(width * size),
        justify_content: JustifyContent::End,
        ..across(2.0)
    };
    let node = Node {
        padding: UiRect::axes(px(8), px(shape.pick(7, 3, 3))),
        border_radius: BorderRadius::all(px(8)),
        ..across(6.0)
    };
    let parts = children![
        Picture::person(&member.name).sized(1.5 * size),
        (
            Node {
                overflow: Overflow::clip(),
                ..down(0.0)
            },
            children![line(&name, 24, size, TEXT)]
        ),
        (cell(4.6), children![line(state, 12, size, colour)]),
        (
            cell(3.4),
            children![line(&format!("{} ms", member.ping_ms), 12, 14.0, DIM)]
        ),
        (
            cell(2.4),
            children![
                star(member.wins > 0, size),
                line(&member.wins.to_string(), 6, size, GOLD)
            ]
        ),
    ];
    (node, BackgroundColor(PANEL), parts)
}
