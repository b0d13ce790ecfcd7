//! The whole program, as its users meet it. One binary, since each links Bevy anew.

mod coach;
mod commands;
mod files;
mod guests;
mod models;
mod online;
mod own_bots;
mod program;
mod ratings;
#[cfg(unix)]
mod signals;
mod tetris;
#[cfg(feature = "view")]
mod window;
