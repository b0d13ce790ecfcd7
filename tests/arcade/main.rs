//! The whole program, as its users meet it. One binary, since each links Bevy anew.

mod commands;
mod files;
mod guests;
mod program;
#[cfg(feature = "view")]
mod window;
