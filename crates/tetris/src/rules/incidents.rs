//! What happens on a seat's side of a match, for views, sounds and highlights.

use sim::{Incident, Seat};
use stacker::{Clear, Location, Piece, Spin};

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

impl WellIncident {
    /// The words of its highlights.
    pub(crate) const ATTACK: &str = "attack";
    pub(crate) const TOP_OUT: &str = "top out";
    pub(crate) const PERFECT_CLEAR: &str = "perfect clear";
    pub(crate) const TETRIS: &str = "tetris";
    pub(crate) const T_SPIN_MINI: &str = "T-spin mini";
    pub(crate) const T_SPIN_SINGLE: &str = "T-spin single";
    pub(crate) const T_SPIN_DOUBLE: &str = "T-spin double";
    pub(crate) const T_SPIN_TRIPLE: &str = "T-spin triple";
}

impl Incident for WellIncident {
    type Place = Seat;

    fn highlight(&self, seat: Seat) -> Option<(Seat, &'static str)> {
        let what = match self {
            Self::Sent(_) => Self::ATTACK,
            Self::ToppedOut => Self::TOP_OUT,
            Self::Locked { at, clear, .. } => match (clear.lines, clear.spin) {
                _ if clear.perfect => Self::PERFECT_CLEAR,
                (4.., _) => Self::TETRIS,
                (0, _) | (_, Spin::None) => return None,
                _ if at.piece != Piece::T => return None,
                (_, Spin::Mini) => Self::T_SPIN_MINI,
                (1, Spin::Full) => Self::T_SPIN_SINGLE,
                (2, Spin::Full) => Self::T_SPIN_DOUBLE,
                (3, Spin::Full) => Self::T_SPIN_TRIPLE,
            },
            _ => return None,
        };
        Some((seat, what))
    }
}
