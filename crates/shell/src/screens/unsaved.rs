//! Quitting, which first says what could not be saved.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use stage::theme::BAD;

use crate::flow::{Quit, Screen, go};
use crate::stored::settle;
use crate::widgets::{BackTo, List, Row, dialog};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Quit>, mut commands: Commands| commands.queue(quit_or_ask))
        .add_systems(OnEnter(Screen::Unsaved), open);
}

const MOST_NAMED: usize = 5;

#[derive(Resource)]
struct Lost(Vec<(String, String)>);

/// Asking a second time, as by closing the window again, quits whatever is lost.
fn quit_or_ask(world: &mut World) {
    let lost = settle(world);
    if lost.is_empty() || *world.resource::<State<Screen>>() == Screen::Unsaved {
        world.write_message(AppExit::Success);
    } else {
        world.insert_resource(Lost(lost));
        go(world, Screen::Unsaved);
    }
}

fn open(lost: Res<Lost>, mut commands: Commands) {
    let Lost(lost) = &*lost;
    let mut lines = vec!["Quitting now loses:".to_owned()];
    lines.extend(
        lost.iter()
            .take(MOST_NAMED)
            .map(|(what, why)| format!("· {what} ({why})")),
    );
    lines
        .extend((lost.len() > MOST_NAMED).then(|| format!("and {} more", lost.len() - MOST_NAMED)));
    let question = dialog("Not saved", BAD, &lines.join("\n"), List::new(rows));
    commands.spawn((
        question,
        BackTo(Screen::Home),
        DespawnOnExit(Screen::Unsaved),
    ));
}

fn rows() -> Vec<Row> {
    let quit = |_: On<Activate>, mut commands: Commands| commands.trigger(Quit);
    vec![
        Row::back("Go back").about("Make some room, and quit again: it is saved then."),
        Row::button("Quit anyway", quit),
    ]
}
