//! The order in which a frame is drawn.

use bevy::prelude::*;

/// The steps of drawing a frame, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    /// Canvases are wiped, and fitted to the window.
    Clear,
    /// Games draw.
    Views,
    /// Sparks and pop-ups go on top.
    Effects,
    /// What was drawn becomes meshes and text.
    Present,
}
