//! What a client needs of a WebSocket, and what it keeps to come back with.

use serde::{Deserialize, Serialize};

use crate::address::Code;
use crate::protocol::Key;

/// It opens in the background, closes when it is dropped, and never waits.
pub(crate) trait Socket {
    /// Sends a message, once it is open.
    fn send(&mut self, bytes: Vec<u8>);

    fn poll(&mut self) -> Option<Arrival>;

    /// Gives the last messages a moment to leave, since the program may be about to end.
    fn finish(self: Box<Self>) {}
}

pub(crate) enum Arrival {
    Message(Vec<u8>),
    /// The server has closed it, for this reason.
    Refused(String),
    Lost(String),
}

/// Opens a new socket to the same server.
pub(crate) type Dial = Box<dyn FnMut() -> Box<dyn Socket>>;

/// What brings a program that has started again back to its seat.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub code: Code,
    pub key: Key,
}
