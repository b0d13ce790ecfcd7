//! A room, as its members see it.

use serde::{Deserialize, Serialize};
use sim::printable;

use crate::limits::LONGEST_NAME;

/// A member's number in its room. None is used twice.
pub(crate) type MemberId = u16;
/// Whoever opened the room.
pub(crate) const HOST: MemberId = 0;
const LONGEST_TERMS: usize = 200;

/// Who is in a room, and what they are to play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// It goes up with each offer and each match, and one is ready for one round only.
    pub(crate) round: u32,
    /// What the host has chosen.
    pub offer: Option<Offer>,
    /// In the order in which they came.
    pub members: Vec<Member>,
    /// Whether a match is going on.
    pub is_playing: bool,
}

/// What a host has chosen to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// Its settings, in words.
    pub terms: String,
    /// The guests that it needs.
    pub least: u8,
    /// The guests that it has seats for.
    pub most: u8,
}

/// Someone in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    pub(crate) id: MemberId,
    /// What they call themselves.
    pub name: String,
    /// Whether they have a seat in the next match. The others watch.
    pub is_seated: bool,
    /// Whether they are ready for it.
    pub is_ready: bool,
    /// Whether nothing has come from them lately.
    pub is_away: bool,
    /// While the match waits for them, the seconds for which it still will.
    pub held_seconds: Option<u8>,
    /// To the server and back.
    pub ping_ms: u16,
    /// The matches that they have won here.
    pub wins: u16,
}

impl Member {
    /// Whether they opened the room, and so choose the game.
    pub fn is_host(&self) -> bool {
        self.id == HOST
    }
}

impl Room {
    /// The guests who have seats.
    pub fn guests(&self) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(|it| it.is_seated && !it.is_host())
    }

    /// Whether the next match can begin.
    pub(crate) fn is_set(&self) -> bool {
        let mut needed = self
            .members
            .iter()
            .filter(|it| it.is_seated || it.is_host());
        !self.is_playing
            && (self.offer.as_ref()).is_some_and(|it| self.guests().count() >= it.least.into())
            && needed.all(|it| it.is_ready && !it.is_away)
    }

    /// With all its text fit to be shown. The server is a stranger too.
    pub(crate) fn tidied(mut self) -> Self {
        for member in &mut self.members {
            member.name = tidy(&member.name, LONGEST_NAME);
        }
        self.offer = self.offer.map(Offer::tidied);
        self
    }
}

impl Offer {
    pub(crate) fn tidied(self) -> Self {
        Self {
            game: tidy(&self.game, LONGEST_NAME),
            mode: tidy(&self.mode, LONGEST_NAME),
            terms: tidy(&self.terms, LONGEST_TERMS),
            ..self
        }
    }
}

/// At most so many characters of someone's text, and none that steers a terminal.
pub(crate) fn tidy(text: &str, most: usize) -> String {
    let start: String = text.trim().chars().take(most).collect();
    printable(&start).chars().take(most).collect()
}
