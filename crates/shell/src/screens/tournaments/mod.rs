//! Tournaments: those that have been begun, a new one's players, the live grid, and its matches.

mod begun;
mod entries;
mod fixtures;
mod grid;
mod live;
mod standings;

use bevy::prelude::*;

pub(super) use begun::show;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        begun::plugin,
        entries::plugin,
        fixtures::plugin,
        grid::plugin,
        live::plugin,
        standings::plugin,
    ));
}
