//! Pong: two paddles, spin, pick-ups, and a ladder of opponents.

mod bots;
mod info;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;
use physics::PhysicsPlugin;
use sim::AddGame;
use stage::StagePlugin;

/// Adds Pong's rules and bots, and its view if the app has a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct PongPlugin;

impl Plugin for PongPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_game::<rules::Pong>(info::PONG);
        app.add_plugins((rules::plugin, bots::plugin));
        if app.is_plugin_added::<StagePlugin>() {
            app.add_plugins(view::plugin);
        }
    }
}
