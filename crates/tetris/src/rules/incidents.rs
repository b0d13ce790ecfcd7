//! What happens on a seat's side of a match, for views, sounds and highlights.

use sim::{Incident, Seat};
use stacker::{Clear, Location};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WellIncident {
    Shifted,
    Turned,
    Held,
    /// A hard drop of so many rows ended here.
    Dropped(Location, u8),
    /// `rows` has a bit for each row that was cleared.
    Locked {
        at: Location,
        rows: u64,
        clear: Clear,
        points: u64,
    },
    Sent(u32),
    Rose(u32),
    ToppedOut,
}

impl Incident for WellIncident {
    type Place = Seat;

    fn highlight(&self, seat: Seat) -> Option<(Seat, &'static str)> {
        match self {
            Self::Sent(_) => Some((seat, "attack")),
            Self::ToppedOut => Some((seat, "top out")),
            Self::Locked { clear, .. } if clear.is_difficult() => Some((seat, "big clear")),
            _ => None,
        }
    }
}
