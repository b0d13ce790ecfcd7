//! What clients and the server say to each other: one `postcard` value in each binary message.
//!
//! A client's first message is [`VERSION`] and a [`Hello`]. The server refuses with the reason of
//! a WebSocket's close, which every version can read.

mod messages;
mod room;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use messages::{Hear, Hello, Key, Moves, Place, Say, Stand, Taker, Turn};
pub(crate) use room::{HOST, MemberId, tidy};
pub use room::{Member, Offer, Room};

/// Any change to a message needs a new one.
pub(crate) const VERSION: u32 = 1;

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("a message is plain data")
}

/// The message, if the bytes are one and no more.
pub(crate) fn decode<M: DeserializeOwned>(bytes: &[u8]) -> Option<M> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}
