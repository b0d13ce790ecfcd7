//! What a client tells whoever drives it.

use tape::Replay;

use crate::address::Link;

/// Something that has happened in a frame.
#[non_exhaustive]
pub enum News {
    /// It is in the room for the first time.
    Entered(Link),
    /// There is a match to [show](crate::Client::show).
    Dealt,
    /// The match has ended for everyone. If it is shown, it now has its outcome and its recording.
    Ended(Box<Replay>),
    /// The match cannot go on: why, and what there was of it.
    Stopped(String, Option<Box<Replay>>),
    /// Something has gone wrong, and it carries on.
    Trouble(String),
    /// It is in the room no more, and why.
    Closed(String),
}
