//! A game's unfinished matches, to continue or to discard.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{Game, files};
use tape::Head;

use crate::flow::{OrTell, Screen};
use crate::stored::{Save, Saves};
use crate::table;
use crate::widgets::{BackTo, List, More, Row, ask_to_discard, menu_page};
use crate::words::{clock_of, label_of, minute_of, players_of, shorten, time_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Saves), open);
}

#[derive(Resource)]
struct Listed(Arc<Game>, Screen);

/// The observer of a button that opens this screen.
pub(super) fn list(game: Arc<Game>, back: Screen) -> impl FnMut(On<Activate>, Commands) {
    move |_, mut commands| {
        commands.insert_resource(Listed(game.clone(), back));
        commands.set_state(Screen::Saves);
    }
}

/// What the button for a saved match says.
pub(super) fn label(save: &Save) -> String {
    let about = |Head { report, .. }: &Head| {
        let (mode, time) = (shorten(&report.mode, 12), time_text(clock_of(report)));
        format!("Continue {mode} at {time}")
    };
    save.head.as_ref().map_or("Continue".into(), about)
}

fn open(listed: Res<Listed>, mut commands: Commands) {
    let page = menu_page(Screen::Saves, "Saved matches", 900.0, List::new(rows));
    commands.spawn((page, BackTo(listed.1)));
}

fn rows(listed: Res<Listed>, saves: Saves) -> Vec<Row> {
    let row = |save: Save| {
        let (label, time) = match &save.head {
            Some(Head { notes, report, .. }) => (
                format!(
                    "{}  ·  {}  ·  {}",
                    minute_of(&notes.date),
                    label_of(&report.mode),
                    players_of(report)
                ),
                format!("at {}", time_text(clock_of(report))),
            ),
            None => ("A match that cannot be read".into(), String::new()),
        };
        let (game, doomed) = (listed.0.clone(), save.clone());
        let resume = move |_: On<Activate>, mut commands: Commands| {
            commands.queue(table::resume(game.clone(), save.clone()))
        };
        let ask = move |_: On<More>, mut commands: Commands| {
            let path = doomed.path.clone();
            let discard = move |world: &mut World| _ = files::remove(&path).or_tell(world);
            ask_to_discard(&mut commands, Screen::Saves, "Its replay stays.", discard);
        };
        Row::button(label, resume)
            .value(time)
            .more(ask)
            .about("Each stays until you finish or discard it.")
    };
    let saves = saves.of(listed.0.name).into_iter();
    saves.map(row).chain([Row::back("Back")]).collect()
}
