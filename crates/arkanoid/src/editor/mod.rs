//! The level editor: a screen of its own, with a document, tools and trial matches.

mod commands;
mod controls;
mod document;
mod draft;
mod draw;
mod file;
mod gesture;
mod layout;
mod opening;
mod palette;
mod pointing;
mod prompts;
mod state;
mod tools;
mod trial;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use stage::{Closing, Drawing};

const BETWEEN_DRAFTS: Duration = Duration::from_secs(1);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(opening::open_editor)
        .add_observer(|_: On<Closing>, mut commands: Commands| {
            commands.run_system_cached(opening::keep_drafts)
        })
        .add_systems(
            Update,
            (
                controls::read_keys,
                pointing::read_pointers,
                opening::keep_drafts.run_if(on_real_timer(BETWEEN_DRAFTS)),
                trial::run_trials.run_if(
                    any_with_component::<state::Editor>
                        .or_else(any_with_component::<trial::OnTrial>),
                ),
                draw::draw_editor,
            )
                .chain()
                .in_set(Drawing::Views),
        );
}
