//! The screen of a match, from its first tick to its result.

mod chart;
mod field;
mod pause;
mod result;
mod tips;
mod vacancy;

use bevy::prelude::*;

pub(super) use tips::seat_tips;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        chart::plugin,
        field::plugin,
        pause::plugin,
        result::plugin,
        tips::plugin,
        vacancy::plugin,
    ));
}
