//! A position in a line of play: one on its own, or sixteen side by side.

use super::{Goal, Request, Variant, judge::rival};
use crate::{Piece, WIDTH, lanes::Lanes};

/// The rows of a column that the search keeps. No piece locks this high without ending the game,
/// so forgetting the rest only matters if they fall back into play.
pub(super) const KEPT_ROWS: u32 = (1 << crate::moves::batch::TALLEST) - 1;
/// In [`State::reserve`], no piece.
const NO_PIECE: u32 = Piece::ALL.len() as u32;
/// Streaks and goals are counted no higher, which keeps them clear of the sign bit.
const LONGEST: u32 = 1 << 20;

/// `T` is `u32` or [`Lanes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State<T> {
    pub(super) columns: [T; WIDTH],
    /// The piece that hold would bring, as `piece as u32`.
    pub(super) reserve: T,
    pub(super) combo: T,
    pub(super) back_to_back: T,
    /// Lines of the waiting garbage that have risen or been cancelled.
    pub(super) settled: T,
    /// Lines of a sprint or rows of a dig still to clear. Where clearing garbage earns a bonus, its rows.
    pub(super) goal_left: T,
    /// How high the rival is thought to stand, as [`rival`] counts it.
    pub(super) rival_level: T,
}

impl State<u32> {
    pub(super) fn root(request: &Request, variant: &Variant) -> Self {
        Self {
            columns: request
                .board
                .columns()
                .map(|column| column as u32 & KEPT_ROWS),
            reserve: request.reserve().map_or(NO_PIECE, |piece| piece as u32),
            combo: request.streak.combo.min(LONGEST),
            back_to_back: request.streak.back_to_back.min(LONGEST),
            settled: 0,
            goal_left: match request.goal {
                Goal::Sprint { lines: left } | Goal::Dig { rows: left } => left.min(LONGEST),
                _ if variant.bonuses.garbage_clear > 0 => variant.garbage_rows.min(LONGEST),
                _ => 0,
            },
            rival_level: rival::level(request.rival_height()),
        }
    }

    /// Whether the player has the same position in both, whatever the rival has.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        *self
            == Self {
                rival_level: self.rival_level,
                ..*other
            }
    }

    /// Twins have equal hashes. The high bits are the well-mixed ones.
    pub(super) fn hash(&self) -> u64 {
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.columns.iter().fold(self.reserve.into(), mix)
    }
}

impl State<Lanes> {
    pub(super) fn lane(&self, lane: usize) -> State<u32> {
        State {
            columns: std::array::from_fn(|x| self.columns[x].0[lane]),
            reserve: self.reserve.0[lane],
            combo: self.combo.0[lane],
            back_to_back: self.back_to_back.0[lane],
            settled: self.settled.0[lane],
            goal_left: self.goal_left.0[lane],
            rival_level: self.rival_level.0[lane],
        }
    }

    pub(super) fn set_lane(&mut self, lane: usize, state: &State<u32>) {
        for (lanes, column) in self.columns.iter_mut().zip(state.columns) {
            lanes.0[lane] = column;
        }
        self.reserve.0[lane] = state.reserve;
        self.combo.0[lane] = state.combo;
        self.back_to_back.0[lane] = state.back_to_back;
        self.settled.0[lane] = state.settled;
        self.goal_left.0[lane] = state.goal_left;
        self.rival_level.0[lane] = state.rival_level;
    }
}
