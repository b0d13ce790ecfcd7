//! How the player wants things to look and sound.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Comfort>();
}

/// The settings that the stage applies to every view.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Comfort {
    /// All sound, in percent.
    pub volume: u8,
    /// The music, in percent.
    pub music: u8,
    /// The effects, in percent.
    pub effects: u8,
    /// Whether all sound is off.
    pub muted: bool,
    /// The colours.
    pub palette: Palette,
    /// Whether bricks and blocks have patterns as well as colours.
    pub patterns: bool,
    /// Whether sparks, shaking and flashes are left out.
    pub reduced_motion: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            volume: 80,
            music: 70,
            effects: 100,
            muted: false,
            palette: Palette::Usual,
            patterns: false,
            reduced_motion: false,
        }
    }
}

impl Comfort {
    /// What a part's samples are multiplied by. Squared, so that equal steps sound equal.
    pub(crate) fn gain(&self, percent: u8) -> f32 {
        let share = f32::from(self.volume.min(100)) * f32::from(percent.min(100)) / 10_000.0;
        if self.muted { 0.0 } else { share * share }
    }
}

/// Colours for a kind of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Palette {
    /// As drawn.
    #[default]
    Usual,
    /// For those who confuse red and green.
    RedGreen,
    /// For those who confuse blue and yellow.
    BlueYellow,
}

impl Palette {
    /// Moves the difference that this sight misses onto the axis that it sees. Greys stay grey.
    pub(crate) fn apply(self, colour: LinearRgba) -> LinearRgba {
        let LinearRgba {
            red, green, blue, ..
        } = colour;
        match self {
            Self::Usual => colour,
            Self::RedGreen => colour.with_blue((blue + 0.6 * (green - red)).clamp(0.0, 1.0)),
            Self::BlueYellow => colour.with_red((red + 0.6 * (blue - green)).clamp(0.0, 1.0)),
        }
    }
}
