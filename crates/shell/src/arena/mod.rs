//! The tournament that is open: its matches run in the window's world, whichever of them is on show.

mod berths;
mod keep;
mod open;
mod state;

use bevy::prelude::*;

pub(crate) use berths::visit;
pub(crate) use keep::read_replay;
pub use open::TournamentPlugin;
pub(crate) use open::{begin, can_go_on, go_on};
pub(crate) use state::{Arena, Berth};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((berths::plugin, keep::plugin));
}
