//! An arcade for any set of game plugins: the command line, the window and the lab.
//!
//! `examples/sumo.rs` adds a fourth game, and `docs/architecture.md` walks through it.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod daily_flag;
#[cfg_attr(not(feature = "view"), path = "windowless.rs")]
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use bevy::app::Plugins;
#[cfg(target_family = "wasm")]
use browser as commands;
use sim::{Error, Games};

/// Does what the command line asks, with these games. The result is the program's exit status.
pub fn run<M>(games: impl Plugins<M> + Clone + Send + Sync + 'static) -> ExitCode {
    let error = match commands::run(&Games::new(games)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(error) => error,
    };
    writeln!(io::stderr(), "arcade: {error}").ok();
    ExitCode::from(if let Error::Usage(_) = error { 2 } else { 1 })
}
