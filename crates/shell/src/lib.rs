//! Shell.
#![allow(missing_docs)]
use bevy::prelude::*;
pub enum Opening {
    Menu,
    Match {
        setup: sim::Setup,
        seed: Option<u64>,
    },
    Screen {
        name: &'static str,
        file: Option<std::path::PathBuf>,
    },
}
pub struct ShellPlugin {
    pub games: sim::Games,
    pub opening: Opening,
}
impl Plugin for ShellPlugin {
    fn build(&self, _: &mut App) {}
}
pub fn without_rivals(setup: &sim::Setup, _: &sim::Game) -> sim::Setup {
    setup.clone()
}
