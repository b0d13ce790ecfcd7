//! Tetris: guideline rules, tunable handling, versus with garbage, and bots that search.

// Some state and helpers are there for the view alone. The usual build finds what is truly unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod bots;
mod coaching;
mod colours;
mod commands;
mod game;
mod import;
mod info;
mod judge;
mod learning;
mod position;
mod rules;
#[cfg(test)]
mod tests;
#[cfg(feature = "view")]
mod view;

use bevy::prelude::*;
use sim::AddGame;

/// Adds the rules, bots and commands of Tetris, and its view if the app has a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct TetrisPlugin;

impl Plugin for TetrisPlugin {
    fn build(&self, app: &mut App) {
        app.add_game::<rules::Tetris>(info::TETRIS)
            .foreign_replays(commands::TETRIO_REPLAYS)
            .command(commands::IMPORT)
            .command(commands::PERFT)
            .command(commands::SOLVE)
            .command(commands::TBP);
        app.add_plugins((
            rules::plugin,
            learning::plugin,
            bots::plugin,
            coaching::plugin,
        ));
        #[cfg(feature = "view")]
        if app.is_plugin_added::<stage::StagePlugin>() {
            app.add_plugins(view::plugin);
        }
    }
}
