//! Everything round a match: menus, input devices, settings and storage.
//!
//! It knows the games only through the [catalogue](sim::Catalogue).

mod input;
mod play;
mod screens;
mod stored;
mod ui;
mod window;

use std::path::PathBuf;

use bevy::prelude::*;
use sim::{Games, Setup};
use stage::Drawing;
use tape::{Projector, TapePlugin};

/// The menus, for an app that has the stage and these games.
pub struct ShellPlugin {
    /// The games again, for the world in which replays are played unseen.
    pub games: Games,
    /// The first screen.
    pub opening: Opening,
}

/// What the window opens on.
#[derive(Resource, Clone, Debug)]
pub enum Opening {
    /// The cabinets.
    Menu,
    /// A match.
    Match {
        /// What to play.
        setup: Setup,
        /// With none, each match has a fresh one.
        seed: Option<u64>,
    },
    /// The replay viewer, or a screen of one of the games.
    Screen {
        /// Its name.
        name: &'static str,
        /// A file for it to open.
        file: Option<PathBuf>,
    },
}

impl Plugin for ShellPlugin {
    fn build(&self, app: &mut App) {
        use Step::*;
        app.insert_non_send(Projector::new(&self.games))
            .insert_resource(self.opening.clone())
            .configure_sets(
                Update,
                (Menus, Screens, Present).chain().before(Drawing::Clear),
            )
            .add_plugins((
                TapePlugin,
                screens::plugin,
                stored::plugin,
                input::plugin,
                ui::plugin,
                play::plugin,
                window::plugin,
            ));
    }
}

/// The shell's part of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The open menu acts on the frame's key or click.
    Menus,
    /// The screen does its own work, and says what its keys are.
    Screens,
    /// The interface is brought up to date.
    Present,
}
