//! The bots. Each tick one looks, plans from what it saw a moment ago, and moves its hand.

mod attack;
mod forecast;
mod habits;
mod outside;
mod plan;
mod play;
mod profile;
mod scene;

use bevy::prelude::*;

pub(crate) use forecast::Forecast;
pub(crate) use plan::{Plan, Stance};
pub(crate) use profile::Profile;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((outside::plugin, play::plugin));
}
