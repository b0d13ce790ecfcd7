//! What both ends have to agree on. The server's own limits are in `server/limits.rs`.

use std::time::Duration;

use sim::Ticks;

/// How far a player's match may run ahead of the intents that have come.
pub(crate) const MOST_AHEAD: Ticks = Ticks(90);
/// Intents wait this long to be sent together. A server's work goes by messages, not by their size.
pub(crate) const SEND_AFTER: Ticks = Ticks(4);
/// How long a seat waits for its player.
pub(crate) const SEAT_HELD: Duration = Duration::from_secs(60);
/// A message with a match's state in it, levels included, is the largest.
pub(crate) const MOST_MESSAGE_BYTES: usize = 1 << 20;
/// All the intents of one match.
pub(crate) const MOST_MOVES_BYTES: usize = 8 << 20;
/// As in a replay.
pub(crate) const MOST_TICKS: u32 = 6 * 3600 * sim::TICKS_PER_SECOND;
pub(crate) const MOST_SEATS: usize = 32;
/// The most characters of a name that are shown in a room.
pub const LONGEST_NAME: usize = 24;
