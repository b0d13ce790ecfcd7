//! A game's judge: what it is shown of a position, and its words for the game's highlights.

use crate::seat::{Player, Seat};

/// What a game knows of who is ahead. `docs/coach.md` says how to make one.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// The names of its [signs](crate::Rules::signs), in order.
    pub signs: &'static [&'static str],
    /// The text of its file, with the weights of the signs and the game's shows.
    pub file: &'static str,
    /// Puts a highlight in a player's words, or passes over it.
    pub tell: fn(&Occasion) -> Option<Deed>,
}

/// Declares a game's signs as the fields of a struct, with their `NAMES` for its [`Judge`],
/// `to_vec` for [`Rules::signs`](crate::Rules::signs), and `of` to get them back from a [`Reading`].
#[macro_export]
macro_rules! signs {
    ($(#[$about:meta])* $see:vis struct $name:ident { $($(#[$says:meta])* $sign:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        $see struct $name { $($(#[$says])* $see $sign: f32,)* }

        impl $name {
            $see const NAMES: &[&str] = &[$(stringify!($sign)),*];

            $see fn to_vec(self) -> Vec<f32> {
                vec![$(self.$sign),*]
            }

            $see fn of(reading: &$crate::Reading) -> Self {
                let mut signs = reading.signs.iter().copied();
                Self { $($sign: signs.next().unwrap_or(0.0),)* }
            }
        }
    };
}

/// How one seat stands at a moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Who is in it.
    pub player: Player,
    /// The mode of its match.
    pub mode: &'static str,
    /// Its points.
    pub score: u64,
    /// The game's own [signs](crate::Rules::signs).
    pub signs: Vec<f32>,
}

/// One of a game's [highlights](crate::Highlight), among the readings of each whole second.
#[derive(Clone, Copy, Debug)]
pub struct Occasion<'a> {
    /// Its words.
    pub what: &'static str,
    /// Whose it was.
    pub seat: Seat,
    /// All the highlights of its tick, itself among them.
    pub together: &'a [(Seat, &'static str)],
    /// Every reading before it, from the start.
    pub before: &'a [Vec<Reading>],
    /// The next, unless the recording ends first.
    pub after: Option<&'a [Reading]>,
}

impl Occasion<'_> {
    /// A seat's last reading before it.
    pub fn last(&self, seat: Seat) -> Option<&Reading> {
        self.before.last()?.get(seat.index())
    }

    /// A seat's first reading after it.
    pub fn next(&self, seat: Seat) -> Option<&Reading> {
        self.after?.get(seat.index())
    }
}

/// A highlight, as a watcher is told of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    /// Whose name goes before the label.
    pub seat: Seat,
    /// Such as "Wins a rally of 23".
    pub label: String,
    /// How good it is to watch, as the swing of the chance that is as good: from 0 to about 0.5.
    pub worth: f32,
    /// Whether the seat wins the match by it.
    pub wins: bool,
}

impl Deed {
    /// One that does not end the match.
    pub fn new(seat: Seat, label: impl Into<String>, worth: f32) -> Self {
        Self {
            seat,
            label: label.into(),
            worth,
            wins: false,
        }
    }

    /// The same, as the one that wins the match.
    pub fn winning(self) -> Self {
        Self { wins: true, ..self }
    }
}
