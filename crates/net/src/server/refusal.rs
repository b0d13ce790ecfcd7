//! Why the server ends a connection.

use super::limits::{LONGEST_IDLE, LONGEST_SILENCE, MOST_MEMBERS};
use crate::protocol::VERSION;

/// Its words are the reason of the close, which holds 123 bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(
        "the server speaks version {VERSION} of online play, and this program version {0}; use the same release"
    )]
    Protocol(u32),
    #[error("the host has release {0} of the arcade, and you have another; use the same one")]
    Program(String),
    #[error("no room has that code; it may have closed")]
    NoRoom,
    #[error("the room is full: it holds {MOST_MEMBERS}")]
    RoomFull,
    #[error("the server has all the rooms that it takes, in all or from your address")]
    TooManyRooms,
    #[error("the server has all the connections that it takes, in all or from your address")]
    TooManyPeers,
    #[error("a message was larger than the server takes")]
    TooLarge,
    #[error("messages came faster than the server takes them")]
    TooFast,
    #[error("the match is longer than the server holds")]
    TooLong,
    #[error("a message was not understood")]
    Garbled,
    #[error("only the host chooses the match")]
    NotHost,
    #[error("that seat is someone else's")]
    NotYourSeat,
    #[error("no greeting came in time")]
    NoGreeting,
    #[error("nothing came from you for {} minutes", LONGEST_SILENCE.as_secs() / 60)]
    Silent,
    #[error("you were away for too long, and your place has gone")]
    PlaceGone,
    #[error("you have come back in another window")]
    Replaced,
    #[error("no match was played for {} hours, so the room has closed", LONGEST_IDLE.as_secs() / 3600)]
    Idle,
    #[error("the host has left, so the room has closed")]
    HostLeft,
    #[error("you have left the room")]
    Left,
    #[error("the server has stopped")]
    Stopping,
}
