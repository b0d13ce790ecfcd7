//! Each fact of a plan, in a player's words.

use stacker::WIDTH;
use stage::{Interest, Thought, Voice};

use super::facts::{Fact, Feat, Move};

/// A longer sentence goes without the garbage that is coming.
const LONGEST_WITH_GARBAGE: usize = 38;

impl Feat {
    fn name(self) -> &'static str {
        match self {
            Self::PerfectClear => "perfect clear",
            Self::Tetris => "tetris",
            Self::TSpin(1) => "T-spin single",
            Self::TSpin(2) => "T-spin double",
            Self::TSpin(_) => "T-spin triple",
        }
    }
}

impl Move {
    fn words(self, voice: &Voice) -> String {
        let fixed = |intending, hinting| voice.verb(intending, hinting).to_owned();
        let (clearing, keeping) = (
            voice.verb("Clearing", "Clear"),
            voice.verb("Keeping", "Keep"),
        );
        match self {
            Self::Swaps(piece) => {
                let verb = voice.verb("Using", "Use");
                format!("{verb} hold, to play the {}", piece.letter())
            }
            Self::Scores(feat, is_chained) => {
                let chain = if is_chained { "back-to-back " } else { "" };
                format!("{} a {chain}{}", voice.verb("Firing", "Fire"), feat.name())
            }
            Self::HoldsFor(feat, piece) => {
                let verb = voice.verb("Holding", "Save");
                format!("{verb} the {} for a {}", piece.letter(), feat.name())
            }
            Self::SetsUp(feat) => format!("{} up a {}", voice.verb("Setting", "Set"), feat.name()),
            Self::Combos => format!("{} clears into a combo", voice.verb("Chaining", "Chain")),
            Self::Descends => format!("{clearing} to get down from the top"),
            Self::Digs => format!("{} into the garbage", voice.verb("Digging", "Dig")),
            Self::PassesOverBest => fixed(
                "Passing over its best move, A",
                "Pass over the move marked A",
            ),
            Self::Tucks(piece) => {
                let verb = voice.verb("Tucking", "Tuck");
                format!("{verb} the {} under an overhang", piece.letter())
            }
            Self::Clears(1) => format!("{clearing} a line"),
            Self::Clears(lines) => format!("{clearing} {lines} lines at once"),
            Self::KeepsWell(column, rows) => {
                let well = match column {
                    0 => "the left edge".into(),
                    _ if column == WIDTH - 1 => "the right edge".into(),
                    _ => format!("column {}", column + 1),
                };
                format!("{keeping} {well} open, with {rows} rows ready for an I")
            }
            Self::Roofs(piece, at) => {
                let verb = voice.verb("Leaving", "Leave");
                format!("{verb} a gap under the {}, {}", piece.letter(), at.place())
            }
            Self::KeepsChain => format!("{keeping} the back-to-back alive"),
            Self::Saves(piece) => format!("{keeping} the {} in hold for later", piece.letter()),
            Self::Stacks { is_low: true } => format!("{keeping} the stack low"),
            Self::Stacks { .. } => format!("{} with no new hole", voice.verb("Stacking", "Stack")),
            Self::Looks(piece) => format!("Looking for a place for the {}", piece.letter()),
        }
    }
}

impl Thought for Fact {
    fn interest(&self) -> Interest {
        match self.aim {
            Move::Looks(_) => Interest::Idle,
            Move::Stacks { .. } | Move::Roofs(..) | Move::Saves(_) => Interest::Plain,
            Move::KeepsWell(..) | Move::KeepsChain => Interest::Plain,
            _ => Interest::Notable,
        }
    }

    fn words(&self, voice: &Voice) -> String {
        let words = self.aim.words(voice);
        match self.coming {
            _ if words.len() > LONGEST_WITH_GARBAGE => words,
            0 => words,
            1 => format!("{words}; a line is coming"),
            lines => format!("{words}; {lines} lines are coming"),
        }
    }
}
