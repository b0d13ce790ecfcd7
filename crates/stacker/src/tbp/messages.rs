//! What hosts and bots say to each other: one JSON object a line. Unknown fields are ignored,
//! and so is one of another shape that its message can do without.

use serde::{Deserialize, Serialize};

use super::lenient;
use crate::{Attack, Bag, Piece, Placement, Row, search::Incoming};

/// From the host to a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HostMessage {
    /// Asks whether the bot can play by these rules.
    Rules {
        /// How pieces are dealt.
        #[serde(default, deserialize_with = "lenient::or_default")]
        randomizer: RandomizerKind,
        /// Our addition: the match's attack tables.
        #[serde(default, deserialize_with = "lenient::or_default")]
        #[serde(skip_serializing_if = "Option::is_none")]
        attack: Option<Attack>,
    },
    /// A position to think about.
    Start(Start),
    /// Our addition, sent after `start` or `new_piece`: what the protocol does not show.
    /// It holds until the next `play` or `start`.
    Versus {
        /// Waiting garbage, the oldest first.
        #[serde(default, deserialize_with = "lenient::or_default")]
        incoming: Vec<Incoming>,
        /// The opponent's rows, bottom first.
        #[serde(default, deserialize_with = "lenient::or_default")]
        rival_board: Vec<Row>,
        /// Lines of garbage that wait for the opponent.
        #[serde(default, deserialize_with = "lenient::or_default")]
        rival_waiting: u32,
    },
    /// Asks for moves, at once.
    Suggest,
    /// The move that was made. A hold is implied by its piece.
    Play {
        /// The move.
        #[serde(rename = "move", deserialize_with = "lenient::one_move")]
        placement: Placement,
    },
    /// A piece joins the end of the queue.
    NewPiece {
        /// The piece.
        piece: Piece,
    },
    /// Forget the position.
    Stop,
    /// Exit.
    Quit,
    /// Any other type.
    #[serde(other)]
    Unknown,
}

/// How pieces are dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RandomizerKind {
    /// From shuffled bags of seven.
    SevenBag,
    /// In any other way.
    #[default]
    #[serde(other)]
    Unknown,
}

/// The dealer's state at the end of the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    /// Shuffled bags of seven.
    SevenBag {
        /// What the bag has still to deal.
        #[serde(default)]
        bag_state: Bag,
    },
    /// Any other way.
    #[default]
    #[serde(other)]
    Unknown,
}

/// A position. A missing field is read as empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// The held piece.
    pub hold: Option<Piece>,
    /// The current piece, and then the previews.
    pub queue: Vec<Piece>,
    /// Pieces in a row that cleared a line.
    #[serde(deserialize_with = "lenient::count")]
    pub combo: u32,
    /// The last clear was a tetris or a spin.
    #[serde(deserialize_with = "lenient::flag")]
    pub back_to_back: bool,
    /// Rows, bottom first. Other bots need all 40, as [`Board::rows`](crate::Board::rows) gives.
    pub board: Vec<Row>,
    /// The dealer's state.
    #[serde(deserialize_with = "lenient::or_default")]
    pub randomizer: Randomizer,
}

/// From a bot to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BotMessage {
    /// Sent at launch.
    Info {
        /// The bot's name.
        #[serde(default, deserialize_with = "lenient::or_default")]
        name: String,
        /// Its version.
        #[serde(default, deserialize_with = "lenient::or_default")]
        version: String,
        /// Who wrote it.
        #[serde(default, deserialize_with = "lenient::or_default")]
        author: String,
        /// The protocol's extensions that it knows.
        #[serde(default, deserialize_with = "lenient::or_default")]
        features: Vec<String>,
    },
    /// It can play by the rules.
    Ready,
    /// It cannot.
    Error {
        /// `unsupported_rules`.
        #[serde(default, deserialize_with = "lenient::or_default")]
        reason: String,
    },
    /// The answer to `suggest`.
    Suggestion {
        /// Best first. The host plays the first that is legal.
        #[serde(deserialize_with = "lenient::moves")]
        moves: Vec<Placement>,
        /// How they were found.
        #[serde(default, deserialize_with = "lenient::or_default")]
        move_info: MoveInfo,
    },
    /// Any other type.
    #[serde(other)]
    Unknown,
}

/// How a suggestion was found. A bot gives what it likes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveInfo {
    /// Placements scored. The protocol allows any number here and in `depth`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::or_default")]
    pub nodes: Option<serde_json::Number>,
    /// Those a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::or_default")]
    pub nps: Option<f64>,
    /// Pieces looked at.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::or_default")]
    pub depth: Option<serde_json::Number>,
    /// A label to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::or_default")]
    pub extra: Option<String>,
    /// Our addition: the moves that the bot means to make, the suggested one first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "lenient::or_default")]
    pub plan: Vec<Placement>,
}
