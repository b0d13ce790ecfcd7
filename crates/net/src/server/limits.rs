//! What the server allows. `docs/online.md` lists the same.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

pub(crate) const MOST_ROOMS: usize = 1000;
pub(super) const ROOMS_FROM_ONE_ADDRESS: usize = 8;
/// WebSockets.
pub(super) const MOST_PEERS: usize = 3000;
pub(super) const PEERS_FROM_ONE_ADDRESS: usize = 48;
/// Those, and connections that fetch files or have yet to say anything.
pub(super) const MOST_SOCKETS: usize = 4000;
pub(super) const SOCKETS_FROM_ONE_ADDRESS: usize = 128;
/// Players and watchers.
pub(super) const MOST_MEMBERS: usize = 48;
/// All the matches together. Past it, the room with the largest closes.
pub(super) const MOST_BYTES_HELD: usize = 400 << 20;
/// A message with no match's state in it.
pub(super) const MOST_SMALL_BYTES: usize = 32 << 10;
/// A hello, or what else a member says of themselves.
pub(super) const MOST_STAND_BYTES: usize = 1 << 10;

pub(super) const TIME_TO_GREET: Duration = Duration::from_secs(10);
/// A client pings every second, unless its tab is hidden.
pub(super) const AWAY_AFTER: Duration = Duration::from_millis(2500);
/// A host is away for as long as it takes to send the link, and a phone cuts it off meanwhile.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(15 * 60);
/// A room in which no match is played for so long closes.
pub(super) const LONGEST_IDLE: Duration = Duration::from_secs(2 * 3600);

/// How much a connection may still send. It refills at a steady rate.
pub(super) struct Allowance {
    messages: f32,
    bytes: f32,
    at: Duration,
}

impl Allowance {
    const MESSAGES_A_SECOND: f32 = 200.0;
    const MESSAGES_AT_ONCE: f32 = 2000.0;
    const BYTES_A_SECOND: f32 = 65_536.0;
    const BYTES_AT_ONCE: f32 = 4_194_304.0;

    pub(super) fn new(now: Duration) -> Self {
        Self {
            messages: Self::MESSAGES_AT_ONCE,
            bytes: Self::BYTES_AT_ONCE,
            at: now,
        }
    }

    /// Counts a message, and says whether it was allowed.
    pub(super) fn spend(&mut self, bytes: usize, now: Duration) -> bool {
        let passed = now
            .saturating_sub(std::mem::replace(&mut self.at, now))
            .as_secs_f32();
        self.messages =
            (self.messages + passed * Self::MESSAGES_A_SECOND).min(Self::MESSAGES_AT_ONCE) - 1.0;
        self.bytes =
            (self.bytes + passed * Self::BYTES_A_SECOND).min(Self::BYTES_AT_ONCE) - bytes as f32;
        self.messages >= 0.0 && self.bytes >= 0.0
    }
}

/// Counts things of one kind, in all and by the address that they came from.
pub(super) struct Quota {
    left: usize,
    most_each: usize,
    taken: HashMap<IpAddr, usize>,
}

impl Quota {
    pub(super) fn new(most: usize, most_each: usize) -> Self {
        Self {
            left: most,
            most_each,
            taken: HashMap::new(),
        }
    }

    /// Takes one, if there is one. A proxy on this machine speaks for many, and has no share of its own.
    pub(super) fn take(&mut self, from: IpAddr) -> bool {
        let from = household(from);
        let taken = self.taken.get(&from).copied().unwrap_or(0);
        let is_free = self.left > 0 && (taken < self.most_each || from.is_loopback());
        if is_free {
            self.left -= 1;
            self.taken.insert(from, taken + 1);
        }
        is_free
    }

    pub(super) fn give_back(&mut self, from: IpAddr) {
        let from = household(from);
        if let Some(taken) = self.taken.remove(&from) {
            self.left += 1;
            self.taken.extend((taken > 1).then_some((from, taken - 1)));
        }
    }
}

/// With IPv6, one household has all the addresses that share their first 64 bits.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) if !long.is_loopback() => {
            Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into()
        }
        short => short,
    }
}
