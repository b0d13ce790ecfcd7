//! Naming a new player or a friend, and renaming the player.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use stage::Notice;

use super::draft::Draft;
use crate::flow::Screen;
use crate::stored::Roster;
use crate::widgets::{BackTo, Entered, Trail, page, text_form};
use crate::words::HUMAN;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Naming), open);
}

const LONGEST_NAME: usize = 16;

/// Whom the name is for.
#[derive(Resource, Clone, Copy)]
pub(super) enum Naming {
    Newcomer,
    /// The person who is playing.
    Me,
    /// For this seat of the set-up.
    Friend(usize),
}

impl Naming {
    /// The observer of a button that opens this screen.
    pub(super) fn ask(self) -> impl FnMut(On<Activate>, Commands) {
        move |_, mut commands| {
            commands.insert_resource(self);
            commands.set_state(Screen::Naming);
        }
    }
}

fn open(naming: Res<Naming>, mut commands: Commands) {
    let (title, back) = match *naming {
        Naming::Newcomer => ("Your name", Screen::Players),
        Naming::Me => ("Your new name", Screen::Players),
        Naming::Friend(_) => ("Their name", Screen::Choosing),
    };
    commands.spawn((
        page(Screen::Naming),
        BackTo(back),
        observe(take_name),
        children![text_form(title, "", LONGEST_NAME)],
    ));
}

fn take_name(
    entered: On<Entered>,
    naming: Res<Naming>,
    draft: Option<ResMut<Draft>>,
    mut roster: Roster,
    mut trail: ResMut<Trail>,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextState<Screen>>,
) {
    match (*naming, draft) {
        (Naming::Friend(index), Some(mut draft)) => {
            let name = (!entered.text.is_empty()).then(|| roster.add(&entered.text));
            draft.seat(index, (HUMAN.into(), name));
            next.set(Screen::Setup);
        }
        (Naming::Me, _) => match roster.rename(&entered.text) {
            Ok(()) => next.set(Screen::Players),
            Err(refusal) => _ = notices.write(Notice(refusal)),
        },
        _ => {
            roster.choose(&entered.text);
            trail.forget();
            next.set(Screen::Home);
        }
    }
}
