//! The messages. Ticks are counted from 1, so a count of ticks is also the last of them.

use serde::{Deserialize, Serialize};
use sim::{Hash, Options, Seat};

use super::room::{MemberId, Offer, Room};
use crate::address::Code;

/// A member's secret, with which they come back to their place.
pub(crate) type Key = [u8; 16];

/// Asks to open a room, or to come into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hello {
    /// The program's version, which has to be the host's.
    pub program: String,
    /// With none, a new one.
    pub room: Option<Code>,
    pub key: Option<Key>,
    /// Whether it has lost a connection. A program that has just started ousts only a silent one.
    pub is_back: bool,
    pub stand: Stand,
}

/// What a member says of themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stand {
    pub name: String,
    pub wants_seat: bool,
    /// A person's settings, such as key repeat. A bot has none.
    pub handling: Option<Options>,
    /// The round that they are ready for.
    pub ready: Option<u32>,
}

/// From a client, after its [`Hello`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Say {
    /// The client's clock, which comes back, and the time that the last ones took.
    Ping {
        sent_ms: u32,
        ping_ms: u16,
    },
    Stand(Stand),
    /// From the host alone.
    Offer(Offer),
    /// From the host alone: a match's first state, as JSON.
    Deal {
        round: u32,
        start: String,
        places: Vec<Place>,
    },
    Moves(Vec<Moves>),
    /// The hash of the true match after a second.
    Check {
        second: u32,
        hash: Hash,
    },
    /// The true match has ended.
    Result {
        winner: Option<Seat>,
        hash: Hash,
    },
    /// The answer to [`Turn::Parted`], as JSON.
    State(String),
    GiveUp,
    Leave,
}

/// Whom the host gives a seat to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Place {
    Member(MemberId),
    /// A bot that the host runs. Its name is only shown.
    Bot(String),
}

/// From the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hear {
    Welcome {
        code: Code,
        key: Key,
        me: MemberId,
    },
    Pong {
        sent_ms: u32,
    },
    Room(Room),
    /// A match from its start, on each connection. Someone who `has_lost_seat` drops what they had of it.
    Begin {
        round: u32,
        start: String,
        takers: Vec<Taker>,
        has_lost_seat: bool,
    },
    /// It comes before any intent that follows it.
    Turn(Turn),
    Moves(Vec<Moves>),
    /// All that there is so far has been sent, and play goes on after this wait.
    Go {
        wait_ms: u16,
    },
}

/// Who starts in a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Taker {
    /// Who sends its intents.
    pub owner: MemberId,
    pub name: String,
    pub handling: Option<Options>,
}

/// A piece of one seat's intents. Joined, the pieces list each change: the ticks since the last,
/// and the intent's numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moves {
    pub seat: Seat,
    /// The bytes that come before it.
    pub offset: u32,
    pub bytes: Vec<u8>,
    /// The ticks that are whole with it.
    pub ticks: u32,
}

/// What the server decides about a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Turn {
    /// After a tick, another member runs a bot in a seat.
    Handover {
        seat: Seat,
        after: u32,
        to: MemberId,
    },
    /// After a tick, one seat of two loses.
    Forfeit { seat: Seat, after: u32 },
    /// Every player has gone.
    Abandoned,
    /// Two members had unlike hashes after a second.
    Parted { second: u32, between: [MemberId; 2] },
    /// What one of them had then.
    State { of: MemberId, state: String },
}
