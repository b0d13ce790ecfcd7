//! The open tournament's finished matches. Each opens as a replay.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::Fixture;
use stage::theme::number_text;

use crate::arena::{Arena, read_replay};
use crate::flow::{OrTell, Screen};
use crate::screens::viewer;
use crate::widgets::{BackTo, List, Row, menu_page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fixtures), open);
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Fixtures, "Matches", 760.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Tournament)));
}

fn rows(arena: Res<Arena>) -> Vec<Row> {
    let row = |fixture: Fixture| {
        let played = arena.tournament.result(fixture.number)?;
        let won = played.winner.map_or(0, |it| it.index().min(1));
        let [first, second] = [won, 1 - won].map(|seat| arena.name(fixture.players[seat]));
        let verb = played.winner.map_or("drew with", |_| "beat");
        let scores = [won, 1 - won].map(|seat| number_text(played.scores[seat]));
        let watch = move |_: On<Activate>, mut commands: Commands| {
            commands.queue(move |world: &mut World| {
                if let Some(replay) = read_replay(world, &fixture).or_tell(world) {
                    viewer::watch(world, &replay, Screen::Fixtures);
                }
            })
        };
        let about = match played.helped {
            true => "Somebody stepped into this match, or rewound it.",
            false => "Opens its replay.",
        };
        Some(
            Row::button(format!("{first} {verb} {second}"), watch)
                .value(scores.join(" – "))
                .about(about),
        )
    };
    let mut rows: Vec<_> = arena
        .tournament
        .fixtures()
        .into_iter()
        .rev()
        .filter_map(row)
        .collect();
    if rows.is_empty() {
        rows.push(Row::new("No match has finished yet."));
    }
    rows.push(Row::back("Back"));
    rows
}
