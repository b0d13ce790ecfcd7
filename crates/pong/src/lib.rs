//! Pong: two paddles, spin, pick-ups, and a ladder of opponents.

// Some state and helpers are there for the view alone. The usual build finds what is truly unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod bots;
mod coaching;
mod game;
mod info;
mod judge;
mod learning;
mod rules;
#[cfg(test)]
mod tests;
#[cfg(feature = "view")]
mod view;

use bevy::prelude::*;
use physics::PhysicsPlugin;
use sim::AddGame;

/// Adds Pong's rules and bots, and its view if the app has a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct PongPlugin;

impl Plugin for PongPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_game::<rules::Pong>(info::PONG);
        app.add_plugins((rules::plugin, bots::plugin, coaching::plugin));
        #[cfg(feature = "view")]
        if app.is_plugin_added::<stage::StagePlugin>() {
            app.add_plugins(view::plugin);
        }
    }
}
