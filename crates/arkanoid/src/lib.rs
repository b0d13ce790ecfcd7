//! Arkanoid: a campaign, races and duels, levels as text, an editor, and a bot that aims.

mod bots;
mod commands;
mod editor;
mod info;
mod levels;
mod rules;
mod shelf;
mod view;

use bevy::prelude::*;
use physics::PhysicsPlugin;
use sim::AddGame;
use stage::StagePlugin;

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
        app.add_plugins((rules::plugin, bots::plugin));
        if app.is_plugin_added::<StagePlugin>() {
            app.add_plugins((view::plugin, editor::plugin, shelf::plugin));
        }
    }
}
