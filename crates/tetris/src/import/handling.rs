//! A player's own settings in TETR.IO.

use serde::Deserialize;

/// Times are in frames.
#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub(super) struct Handling {
    pub das: f64,
    pub arr: f64,
    /// What a turn or a new piece takes from the DAS of a piece that has met a wall.
    pub dcd: f64,
    /// What a soft drop multiplies gravity by.
    pub sdf: f64,
    /// A hard drop is ignored for a moment after a piece locks by itself.
    pub safelock: bool,
    /// Letting go of one direction restarts the other's DAS.
    pub cancel: bool,
    /// An instant soft drop acts after each shift.
    pub may20g: bool,
    /// Whether a turn, or hold, that is kept down acts on the next piece.
    pub irs: Initial,
    pub ihs: Initial,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Initial {
    Off,
    Tap,
    Hold,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 10.0,
            arr: 2.0,
            dcd: 0.0,
            sdf: 6.0,
            safelock: true,
            cancel: false,
            may20g: true,
            irs: Initial::Tap,
            ihs: Initial::Tap,
        }
    }
}
