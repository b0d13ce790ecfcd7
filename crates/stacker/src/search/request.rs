//! All that a search is told: what the player sees, the rules, and how hard to think.

use serde::{Deserialize, Serialize};

use super::{Goal, Weights};
use crate::{Attack, Bag, Board, Moveset, Piece, Placement, Scoring, Streak};

/// The most pieces that a search looks at, whatever is asked.
pub const MAX_DEPTH: u32 = 24;

/// A question for the searcher. The same request always gets the same answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The stack.
    pub board: Board,
    /// The current piece, where it is now.
    pub falling: Placement,
    /// The held piece.
    pub held: Option<Piece>,
    /// When hold may be used.
    pub hold: Hold,
    /// The previews, the next piece first.
    pub queue: Vec<Piece>,
    /// What the bag holds after the last preview; `None` if any piece may come.
    pub bag: Option<Bag>,
    /// The combo and back-to-back that are going.
    pub streak: Streak,
    /// Waiting garbage, the oldest first.
    pub incoming: Vec<Incoming>,
    /// The opponent. With one, the stack is kept low enough for attacks that have yet to be sent.
    pub rival: Option<Rival>,
    /// The match's rules.
    pub rules: Rules,
    /// What to play for.
    pub goal: Goal,
    /// What everything is worth.
    pub weights: Weights,
    /// Pieces to look at, the falling one included: 1 to [`MAX_DEPTH`]. Those past the previews
    /// are guessed.
    pub depth: u32,
    /// About how many placements to score; `None` thinks for as long as it is run.
    /// However small it is, every placement of the falling piece is followed by one full line.
    pub nodes: Option<u64>,
    /// Seeds the guesses at unseen pieces and garbage holes.
    pub seed: u64,
}

impl Request {
    /// The depth that plays best with five previews.
    pub const DEPTH: u32 = 10;

    /// The best play that we have for `versus`, with no opponent, previews or bag yet.
    pub fn new(board: Board, falling: Placement) -> Self {
        Self {
            board,
            falling,
            held: None,
            hold: Hold::Ready,
            queue: Vec::new(),
            bag: None,
            streak: Streak::default(),
            incoming: Vec::new(),
            rival: None,
            rules: Rules::default(),
            goal: Goal::Versus,
            weights: Weights::default(),
            depth: Self::DEPTH,
            nodes: Some(100_000),
            seed: 0,
        }
    }

    pub(super) fn is_duel(&self) -> bool {
        self.goal == Goal::Versus && self.rival.is_some()
    }

    /// The rival's height once their waiting garbage has risen.
    pub(super) fn rival_height(&self) -> u32 {
        let rival = self.rival.unwrap_or_default();
        rival.board.height() + rival.waiting.min(crate::HEIGHT as u32)
    }

    /// The piece that hold would bring, were it ready.
    pub(super) fn reserve(&self) -> Option<Piece> {
        self.held
            .or(self.queue.first().copied())
            .filter(|_| self.hold != Hold::Never)
    }
}

/// When hold may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    /// Now, and for every later piece.
    #[default]
    Ready,
    /// From the next piece on: the falling piece came out of it.
    Spent,
    /// Not at all, by the rules or by a weak bot's habit.
    Never,
}

/// One attack that waits to rise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incoming {
    /// Its rows.
    pub lines: u32,
    /// Pieces that will lock before it is ready. At 0 it rises unless the falling piece clears.
    pub delay: u32,
}

/// What can be seen of the opponent. The default stands for one who cannot be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rival {
    /// Their stack.
    pub board: Board,
    /// Lines of garbage that wait for them.
    pub waiting: u32,
}

/// The rules that bear on a choice. The default is the guideline's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// How pieces can be steered.
    pub moveset: Moveset,
    /// Lines sent, for [`Goal::Versus`].
    pub attack: Attack,
    /// Points, for [`Goal::Score`].
    pub scoring: Scoring,
    /// The most garbage that rises after one piece.
    pub garbage_cap: Option<u32>,
    /// The chance, 0 to 1, that the hole moves between two rows of one attack.
    pub messiness: f32,
}
