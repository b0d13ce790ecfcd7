//! The server. The [`Hall`] holds all its rules and knows no socket or clock; `listen` gives it both.
//!
//! Nothing is queued for a connection. It asks for its next message when it can send one, and has
//! only a place in what its room already holds, so a slow reader costs no memory.

mod hall;
mod limits;
mod listen;
mod members;
mod nearby;
mod refusal;
mod relay;
mod room;
mod site;
#[cfg(test)]
mod tests;

pub(crate) use hall::{Hall, Out, PeerId};
pub(crate) use limits::MOST_ROOMS;
pub(crate) use listen::{Listening, Terms, USUAL_PORT};
pub(crate) use refusal::Refusal;
pub(crate) use site::usual_site;
