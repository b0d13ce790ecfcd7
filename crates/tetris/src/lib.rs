//! Tetris: guideline rules, tunable handling, versus with garbage, and bots that search.

mod bots;
mod commands;
mod info;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;
use sim::AddGame;
use stage::StagePlugin;

/// Adds the rules, bots and commands of Tetris, and its view if the app has a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct TetrisPlugin;

impl Plugin for TetrisPlugin {
    fn build(&self, app: &mut App) {
        app.add_game::<rules::Tetris>(info::TETRIS)
            .command(commands::PERFT)
            .command(commands::TBP);
        app.add_plugins((rules::plugin, bots::plugin));
        if app.is_plugin_added::<StagePlugin>() {
            app.add_plugins(view::plugin);
        }
    }
}
