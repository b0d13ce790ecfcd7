//! Everything round a match: menus, input devices, settings and storage.
//!
//! It knows the games only through the [catalogue](sim::Catalogue). Its modules are layers, and each
//! uses only those before it: `flow`, `calendar`, `words`, `stored`, `input`, `widgets`, `table`,
//! `arena`, `screens`, `window`.

mod arena;
mod calendar;
mod flow;
mod input;
mod screens;
mod stored;
mod table;
mod widgets;
mod window;
mod words;

use bevy::prelude::*;
use sim::Games;
use tape::{ReplayRunner, TapePlugin};

pub use arena::TournamentPlugin;
pub use flow::Opening;
pub use screens::{daily_opening, start_in_room};

/// The menus, for an app that has the stage and these games.
pub struct ShellPlugin {
    /// The games again, for the world in which replays are played unseen.
    pub games: Games,
    /// The first screen.
    pub opening: Opening,
}

impl Plugin for ShellPlugin {
    fn build(&self, app: &mut App) {
        app.insert_non_send(ReplayRunner::new(&self.games))
            .insert_resource(screens::Rehearsals(self.games.clone()))
            .insert_resource(self.opening.clone())
            .add_plugins((
                (TapePlugin, net::NetPlugin),
                flow::plugin,
                stored::plugin,
                input::plugin,
                widgets::plugin,
                table::plugin,
                arena::plugin,
                screens::plugin,
                window::plugin,
            ));
    }
}
