//! The replay viewer: seeking, and playing on from any moment.

mod controls;
mod play_on;
mod screening;
mod timeline;

use bevy::prelude::*;

pub(super) use screening::{watch, watch_file};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((controls::plugin, timeline::plugin));
}
