//! The whole program, as its users meet it. One binary, since each links Bevy anew.

mod coach;
mod commands;
mod files;
mod guests;
mod online;
mod program;
mod ratings;
#[cfg(unix)]
mod signals;
mod tetris;
#[cfg(feature = "view")]
mod window;
