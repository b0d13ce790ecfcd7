//! A game's daily challenge: its page, its par, and the line that tells a friend of it.

mod page;
mod par;
mod sharing;

use bevy::prelude::*;

pub(super) use page::{open_day, show};
pub use sharing::daily_opening;
pub(super) use sharing::{copy_result, day_of};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((page::plugin, par::plugin));
}
