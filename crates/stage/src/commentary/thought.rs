//! What a game has to say of a bot's plan.

use std::hash::Hash;

use bevy::prelude::*;
use sim::{Player, PlayerKind, Seat};

use super::wrap::ellipsis;

/// A longer name would crowd out its sentence.
const LONGEST_NAME: usize = 12;

/// One fact of a plan. Two that hash alike must have the same words.
pub trait Thought: Hash {
    /// How eager a watcher is to hear it.
    fn interest(&self) -> Interest;

    /// A sentence of up to 60 letters or so, with no full stop. It is asked for only to be shown.
    fn words(&self, voice: &Voice) -> String;
}

/// How much a thought is worth saying. A duller one waits a little, in case a better one comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// It has nothing in mind.
    Idle,
    /// Everyday play.
    Plain,
    /// What a commentator would point out.
    Notable,
}

/// Whose thoughts they are, and where that seat is.
#[derive(Clone, Copy, Debug)]
pub struct Speaking<'a> {
    /// The seat.
    pub seat: Seat,
    /// A point on its side of the canvas. Its sentence goes in the margin there.
    pub at: Vec2,
    /// Its colour.
    pub colour: Color,
    /// How it is worded.
    pub voice: Voice<'a>,
}

/// What the wording of a sentence depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice<'a> {
    /// Whether it is advice to a person, and not a bot's own intention.
    pub is_hint: bool,
    /// Who it plays against.
    pub rival: Option<&'a Player>,
}

impl Voice<'_> {
    /// The verb of an intention or of a hint: "Going" or "Go".
    pub fn verb<'a>(&self, intending: &'a str, hinting: &'a str) -> &'a str {
        if self.is_hint { hinting } else { intending }
    }

    /// The rival's name, as the object of a sentence.
    pub fn rival(&self) -> String {
        let Some(player) = self.rival.filter(|it| it.kind != PlayerKind::Outside) else {
            return "the rival".into();
        };
        let mut letters = player.name.chars().filter(|letter| !letter.is_control());
        match (player.kind, player.name.as_str(), letters.next()) {
            (PlayerKind::Human, "You", _) => "you".into(),
            (PlayerKind::Human, "human", _) | (.., None) => "the rival".into(),
            (.., Some(first)) => ellipsis(first.to_uppercase().chain(letters), LONGEST_NAME),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rival_has_a_name_that_fits_a_sentence() {
        for (name, kind, said) in [
            ("pip", PlayerKind::Bot, "Pip"),
            ("You", PlayerKind::Human, "you"),
            ("Ada\nLovelace of Ockham", PlayerKind::Human, "AdaLovelace…"),
            ("python3 bot.py", PlayerKind::Outside, "the rival"),
            ("", PlayerKind::Bot, "the rival"),
        ] {
            let name = name.into();
            let rival = Some(&Player { name, kind });
            assert_eq!(Voice { rival, ..default() }.rival(), said);
        }
    }
}
