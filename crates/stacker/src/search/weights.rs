//! What the searcher counts, what each count is worth, and what it is called.

use serde::{Deserialize, Serialize};

use super::Goal;

/// The fixed-point score of one line sent.
pub(super) const LINE: i32 = 1024;
/// Weights beyond this act as this, which keeps sums within 32 bits.
const HEAVIEST: f32 = 100.0;

macro_rules! terms {
    ($($term:ident $field:ident = $default:literal, $words:literal, $doc:literal;)*) => {
        /// What each thing is worth, in lines sent; a fault's weight is negative.
        /// The default is the strongest that we have for [`Goal::Versus`].
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Weights {
            /// The share by which a gain is worth more for coming one piece sooner, 0 to 0.25.
            pub urgency: f32,
            $(#[doc = $doc] pub $field: f32,)*
        }

        impl Default for Weights {
            fn default() -> Self {
                Self { urgency: 0.04, $($field: $default,)* }
            }
        }

        impl Weights {
            /// In fixed point, by [`Term`].
            pub(super) fn fixed(&self) -> [i32; TERMS] {
                [$(self.$field),*].map(|weight| (weight.clamp(-HEAVIEST, HEAVIEST) * LINE as f32) as i32)
            }
        }

        /// An index into a table of counts or weights.
        #[derive(Clone, Copy)]
        pub(super) enum Term {
            $($term,)*
        }

        /// Each term in a player's words.
        pub(super) const WORDS: &[&str] = &[$($words),*];
    };
}

terms! {
    // What a move earns.
    Attack attack = 1.0, "lines sent", "Each line sent or cancelled, in `versus`.";
    Cancel cancel = -0.5, "garbage cancelled", "Each line cancelled, on top of `attack`.";
    Pressure pressure = 0.05, "pressure on a high rival", "Each line sent soon, times the rows above 12 that it takes the rival to, 8 at most.";
    Points points = 0.14, "points", "Each 50 points at level 1, when playing for score.";
    GoalLine goal_line = 2.0, "lines towards the goal", "Each line of a sprint, or garbage row of a dig.";
    Finish finish = 30.0, "finishing", "The last such line.";
    Clear clear = 0.0, "time spent clearing", "Each piece that clears anything.";
    Burn burn = 0.0, "small clears", "Each line of a clear that is neither a tetris nor a spin.";
    Tetris tetris = 0.0, "tetrises", "Each tetris.";
    TSpin t_spin = 0.0, "T-spins", "Each T-spin that clears lines.";
    PerfectClear perfect_clear = 0.0, "perfect clears", "Each perfect clear.";
    WastedT wasted_t = 0.0, "Ts spent without a spin", "Each T that is not spun for a clear.";
    SoftDrop soft_drop = -0.002, "soft drops", "Each row that a piece is lowered to be tucked or spun.";
    // What a position is worth.
    BackToBack back_to_back = 1.0, "back-to-back", "Having back-to-back.";
    Combo combo = 0.15, "the combo", "Each clear of a running combo, 10 at most.";
    HeldT held_t = 0.9, "a T in hold", "Holding a T.";
    HeldI held_i = 0.4, "an I in hold", "Holding an I.";
    Waiting waiting = -0.4, "waiting garbage", "Each line of garbage still waiting.";
    Height height = -0.1, "height", "Each row of the highest column.";
    High high = -0.6, "a high stack", "Each of those above row 10.";
    Danger danger = -2.0, "danger of topping out", "Each row above 14 in the highest of the four middle columns.";
    Cells cells = 0.02, "blocks in the stack", "Each filled cell.";
    Holes holes = -0.4, "holes", "Each empty cell under a block.";
    HoleRows hole_rows = -0.5, "rows with holes", "Each row that has one.";
    Overhangs overhangs = 0.2, "holes open to a tuck", "Each hole with open sky beside it.";
    Cover cover = -0.08, "blocks over holes", "Each block over a column's highest hole, 6 a column at most.";
    TopCover top_cover = -0.1, "blocks over the next hole", "Each block over the highest hole of all.";
    CleanGarbage clean_garbage = 0.7, "holes in line", "Each row whose only gap is a hole straight under another such.";
    Transitions transitions = -0.1, "ragged rows", "Each change between filled and empty along a row.";
    Bumps bumps = -0.05, "a bumpy surface", "Each row of difference between neighbouring columns, 4 a pair at most.";
    Well well = 0.25, "rows ready for an I", "Each row that only lacks the lowest column, 4 at most.";
    ExtraWells extra_wells = -0.3, "a second well", "Each row past the first of every one-wide well but the deepest.";
    Parity parity = -0.02, "uneven parity", "Each cell by which one colour of a chessboard leads.";
    Notch notch = 0.3, "the base of a T-slot", "A notch whose row a T's stem would clear.";
    Slot slot = 0.7, "a T-slot", "A roofed slot for a T pointing down.";
    SlotLines slot_lines = 0.9, "lines ready for a T-spin", "Each line that the best such slot would clear.";
    SideSlotLines side_slot_lines = 1.0, "a T-spin triple slot", "Each line that the best slot for an upright T would clear.";
    Learned learned = 1.0, "the shape of the stack", "The trained network's correction to the goal's default weights; 0 turns it off.";
}

/// How many terms there are.
pub(super) const TERMS: usize = WORDS.len();
/// Terms before this one are earned by a move and kept; the rest judge the position that it leaves.
pub(super) const FIRST_OF_POSITION: usize = Term::BackToBack as usize;

impl Weights {
    /// The strongest weights that we have for a goal.
    pub fn for_goal(goal: Goal) -> Self {
        match goal {
            Goal::Versus | Goal::Score => Self::default(),
            Goal::Survival => Self::tidy(),
            Goal::Sprint { .. } => Self {
                soft_drop: -0.2,
                goal_line: 0.5,
                ..Self::tidy()
            },
            Goal::Dig { .. } => Self {
                urgency: 0.01,
                top_cover: -0.4,
                cover: -0.15,
                learned: 1.0,
                ..Self::tidy()
            },
        }
    }

    /// Keeps the stack low and clean, and sets nothing up.
    fn tidy() -> Self {
        Self {
            burn: 0.0,
            wasted_t: 0.0,
            back_to_back: 0.0,
            combo: 0.0,
            held_t: 0.1,
            held_i: 0.2,
            height: -0.15,
            cells: -0.02,
            holes: -0.8,
            hole_rows: -1.0,
            clean_garbage: 0.0,
            transitions: -0.2,
            bumps: -0.1,
            well: 0.0,
            notch: 0.0,
            slot: 0.0,
            slot_lines: 0.0,
            side_slot_lines: 0.0,
            learned: 0.0,
            ..Self::default()
        }
    }
}
