//! Arkanoid: a campaign, races and duels, levels as text, an editor, and a bot that aims.

// Some state and helpers are there for the view alone. The usual build finds what is truly unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod bots;
mod coaching;
mod commands;
#[cfg(feature = "view")]
mod editor;
mod editor_keys;
mod game;
mod info;
mod judge;
mod learning;
mod levels;
mod rules;
mod shelf;
#[cfg(feature = "view")]
mod view;

use bevy::prelude::*;
use physics::PhysicsPlugin;
use sim::AddGame;

/// Adds Arkanoid's rules, bots and commands, and its view and editor if the app has a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArkanoidPlugin;

impl Plugin for ArkanoidPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_game::<rules::Arkanoid>(info::ARKANOID)
            .command(commands::LEVELS);
        app.add_plugins((rules::plugin, bots::plugin, coaching::plugin));
        #[cfg(feature = "view")]
        if app.is_plugin_added::<stage::StagePlugin>() {
            app.add_plugins((view::plugin, editor::plugin));
        }
    }
}
