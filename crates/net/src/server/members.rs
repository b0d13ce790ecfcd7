//! Someone in a room, as the server holds them.

use std::time::Duration;

use super::limits::{AWAY_AFTER, LONGEST_SILENCE};
use super::relay::Cursor;
use crate::limits::{LONGEST_NAME, SEAT_HELD};
use crate::protocol::{HOST, Key, MemberId, Stand, tidy};

/// A connection's number.
pub(crate) type PeerId = u64;

pub(super) struct Attendee {
    pub id: MemberId,
    pub key: Key,
    pub stand: Stand,
    pub peer: Option<PeerId>,
    pub heard_at: Duration,
    /// What the room was last told. See [`Self::is_quiet`].
    pub is_away: bool,
    pub ping_ms: u16,
    pub wins: u16,
    pub owed: Owed,
}

/// What a member's connection has yet to be sent.
#[derive(Default)]
pub(super) struct Owed {
    pub welcome: bool,
    pub pong: Option<u32>,
    /// The edition of the room that it has.
    pub edition: Option<u64>,
    /// With none, it came after the last match had ended.
    pub cursor: Option<Cursor>,
}

impl Attendee {
    pub(super) fn new(id: MemberId, key: Key, now: Duration) -> Self {
        Self {
            id,
            key,
            stand: Stand::default(),
            peer: None,
            heard_at: now,
            is_away: false,
            ping_ms: 0,
            wins: 0,
            owed: Owed::default(),
        }
    }

    pub(super) fn name(&self) -> String {
        let name = Some(tidy(&self.stand.name, LONGEST_NAME)).filter(|it| !it.is_empty());
        name.unwrap_or_else(|| format!("Player {}", u32::from(self.id) + 1))
    }

    /// Compares every byte, so that the time taken tells nothing of the key.
    pub(super) fn has_key(&self, key: &Key) -> bool {
        self.key
            .iter()
            .zip(key)
            .fold(0, |odd, (one, other)| odd | (one ^ other))
            == 0
    }

    pub(super) fn is_quiet(&self, now: Duration) -> bool {
        self.peer.is_none() || now > self.heard_at + AWAY_AFTER
    }

    /// Whether their place is held no longer.
    pub(super) fn has_gone(&self, now: Duration) -> bool {
        let is_cut_off = self.peer.is_none() && self.id != HOST;
        now > self.heard_at
            + if is_cut_off {
                SEAT_HELD
            } else {
                LONGEST_SILENCE
            }
    }
}
