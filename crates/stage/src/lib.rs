//! Shared presentation: the theme, views, and the canvas that they are drawn on.
//!
//! A view is an entity with a [`View`] and a [`Canvas`]. Each frame a game's systems in
//! [`Drawing::Views`] draw its match on the canvas from nothing, so a view is right whatever has
//! happened to the match, and writes no game state.

pub mod art;
mod canvas;
mod clipboard;
mod comfort;
mod commentary;
mod drawing;
mod effects;
mod fit;
mod parts;
mod pointer;
mod remarks;
mod screen;
mod sound;
pub mod theme;
mod trail;
mod view;

use bevy::prelude::*;

pub use art::Mood;
pub use canvas::{Align, Canvas, Label};
pub use clipboard::{CopyText, Paste, Pasted, link_to};
pub use comfort::{Comfort, Palette};
pub use commentary::{Commentary, Interest, LegendEntry, Speaking, Third, Thought, Voice};
pub use drawing::Drawing;
pub use effects::Effects;
pub use fit::FitTo;
pub use pointer::{Pointed, PointerSystems};
pub use screen::{
    Answer, Asks, Cleared, Closing, Hints, KeyNames, Keystroke, Notice, Offer, OnLevel, Opened,
    OwnScreen, Prompt, Reached,
};
pub use sound::{Audible, Sound, Speaker, Tune, Wave};
pub use trail::Trails;
pub use view::{AddView, View};

/// Views and canvases. A game adds its view only where this plugin is present.
pub struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        use Drawing::*;
        app.configure_sets(Update, (Clear, Views, Effects, Present).chain())
            .add_plugins((
                theme::plugin,
                canvas::plugin,
                clipboard::plugin,
                comfort::plugin,
                commentary::plugin,
                effects::plugin,
                fit::plugin,
                pointer::plugin,
                screen::plugin,
                sound::plugin,
                view::plugin,
            ));
    }
}
