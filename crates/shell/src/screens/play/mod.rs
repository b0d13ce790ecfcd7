//! The screen of a match, from its first tick to its result.

mod encore;
mod field;
mod figures;
mod glossary;
mod introduction;
mod key_sheet;
mod next;
mod pause;
mod ready;
mod result;
mod splits;
mod tips;
mod vacancy;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        encore::plugin,
        introduction::plugin,
        next::plugin,
        key_sheet::plugin,
        ready::plugin,
        field::plugin,
        pause::plugin,
        result::plugin,
        splits::plugin,
        tips::plugin,
        vacancy::plugin,
    ));
}
