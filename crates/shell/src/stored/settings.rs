//! The settings of the machine, whoever plays.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use stage::Comfort;
use storage::Document;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// Who is playing. Nobody needs a name.
    pub player: String,
    pub comfort: Comfort,
    pub full_screen: bool,
    pub vsync: bool,
    /// The size of the menus, in percent.
    pub scale: u8,
    /// The speed of matches with a person in them, in percent.
    pub game_speed: u8,
    /// The address of a server for online play, if the player has named one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub server: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            player: String::new(),
            comfort: default(),
            full_screen: false,
            vsync: true,
            scale: 100,
            game_speed: 100,
            server: String::new(),
        }
    }
}

impl Document for Settings {
    const FILE: &str = "settings.json";
    const VERSION: u32 = 1;
}
