//! A game's levels: the map of its journey, the library of its sets, and what can be done with each.

mod choices;
mod doors;
mod index;
mod journey;
mod library;
mod set;
mod shelving;

use bevy::prelude::*;

pub(super) use doors::{go_on_from, go_to, show};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        doors::plugin,
        index::plugin,
        journey::plugin,
        library::plugin,
        set::plugin,
    ));
}
