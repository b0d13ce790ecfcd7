//! Naming a new player.

use bevy::prelude::*;
use bevy::ui_widgets::observe;

use super::players::choose;
use crate::flow::Screen;
use crate::widgets::{ACCENT, BackTo, Entered, column, heading, page, text_field};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Naming), open);
}

const LONGEST_NAME: usize = 16;

fn open(mut commands: Commands) {
    // At the top, where a phone's keyboard does not cover it.
    let top = Node {
        align_self: AlignSelf::Start,
        padding: UiRect::top(vh(2)),
        ..column(720.0)
    };
    commands.spawn((
        page(Screen::Naming),
        BackTo(Screen::Players),
        observe(|name: On<Entered>, mut commands: Commands| {
            commands.run_system_cached_with(choose, name.text.clone())
        }),
        children![(
            top,
            children![heading("Your name", ACCENT), text_field(LONGEST_NAME)]
        )],
    ));
}
