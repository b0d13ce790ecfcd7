//! Online play, for any game in the catalogue.
//!
//! The server keeps rooms and passes intents on. It plays no match. Each [`Client`] plays the match
//! twice: once with only the intents that have come, which is the truth and the replay, and once
//! ahead of that with guesses, which is what is shown. `docs/online.md` tells how.
//!
//! Its modules are layers, and each uses only those before it: `limits`, `address`, `protocol`,
//! `server`, `play`, `client`, and then `commands` and `simulation`.

mod address;
mod client;
#[cfg(not(target_family = "wasm"))]
pub mod commands;
mod limits;
mod play;
mod protocol;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod simulation;

pub use address::{Code, Link, Server};
pub use client::{Client, News, REMOTE, Visit};
pub use limits::LONGEST_NAME;
pub use play::{NetPlugin, Pause};
pub use protocol::{Member, Offer, Room};
