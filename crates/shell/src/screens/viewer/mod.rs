//! The replay viewer: seeking, and playing on from any moment.

mod controls;
mod highlights;
mod play_on;
mod screening;
mod stepping;
mod timeline;

use bevy::prelude::*;

pub(super) use highlights::show_only_highlights;
pub(super) use screening::{watch, watch_file};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        controls::plugin,
        highlights::plugin,
        stepping::plugin,
        timeline::plugin,
    ));
}
