//! The screen of a match, from its first tick to its result.

mod field;
mod figures;
mod key_sheet;
mod next;
mod pause;
mod ready;
mod result;
mod tips;
mod vacancy;

use bevy::prelude::*;

pub(super) use tips::seat_tips;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        key_sheet::plugin,
        ready::plugin,
        field::plugin,
        pause::plugin,
        result::plugin,
        tips::plugin,
        vacancy::plugin,
    ));
}
