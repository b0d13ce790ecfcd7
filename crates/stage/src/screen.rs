//! What a game and the menus say to each other.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::Canvas;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Notice>().add_message::<Offer>();
}

/// One of a game's [own screens](sim::GameInfo::screens), while it is open.
///
/// Its canvas fills the window above its hints. The game draws on it, reads the keys, and despawns
/// it to go back to the menu. A match with a person in it that the game starts meanwhile gets that
/// person's keys, and its view can share this entity's [`FitTo`](crate::FitTo).
#[derive(Component, Clone, Debug)]
#[require(Canvas, Hints)]
pub struct OwnScreen {
    /// Which screen.
    pub name: &'static str,
    /// A file for it to open.
    pub file: Option<PathBuf>,
    /// Whether it holds work that would be lost. The window then ignores a request to close, and
    /// leaves it to the screen to ask.
    pub unsaved: bool,
}

/// The keys of a screen, each with what it does, for the bar at the foot of the window.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Hints(pub Vec<(String, String)>);

/// A line to show for a few seconds, on any screen.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub String);

/// Asks the menu to open a game's set-up with a setting changed, as when a file is dropped.
#[derive(Message, Clone, Debug)]
pub struct Offer {
    /// The game's name.
    pub game: &'static str,
    /// The setting's name.
    pub setting: &'static str,
    /// Its new value.
    pub value: String,
}
