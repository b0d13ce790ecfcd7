//! The window itself: applying the settings, closing, resting and timing frames.

#[cfg(target_family = "wasm")]
mod browser;
mod closing;
mod meter;
mod power;
mod settings;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        closing::plugin,
        meter::plugin,
        power::plugin,
        settings::plugin,
    ));
    #[cfg(target_family = "wasm")]
    app.add_plugins(browser::plugin);
}
