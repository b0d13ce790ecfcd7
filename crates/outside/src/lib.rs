//! Seats for bots that are other programs, which speak one JSON object a line, or trained models.
//!
//! A seat with an `exec:` command gets a [`Guest`], through which its game speaks its protocol.
//! Whatever goes wrong with the program, the seat forfeits and the arcade goes on.

// Some state and helpers are there for the view alone. The usual build finds what is truly unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod echo;
mod ending;
mod fields;
mod guest;
mod model;
mod paddles;
mod process;
mod seating;
#[cfg(unix)]
mod signals;
mod sketch;

pub use ending::OutsidePlugin;
pub use guest::Guest;
pub use paddles::add_paddle_protocol;
pub use process::stop_all_bots;
pub use seating::{LOG, REACTION, STDERR, TIMEOUT, reaction, seat_guest};
#[cfg(unix)]
#[doc(hidden)]
pub use signals::is_signal_ignored;
pub use sketch::Sketch;
