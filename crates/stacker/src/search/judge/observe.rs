//! One position as the evaluation sees it, for training.

use super::{
    counts::Counts,
    inputs::{INPUTS, Inputs, WIDE_INPUTS, describe},
    rival,
    score::measure,
    size::Size,
};
use crate::{
    Board, Piece, Streak, WIDTH,
    lanes::{Kernel, Vector, dispatch},
    search::{
        Goal, Weights,
        state::{KEPT_ROWS, State},
        weights::{LINE, TERMS},
    },
};

/// What a move leaves, once any garbage has risen.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The stack.
    pub board: Board,
    /// The held piece.
    pub held: Piece,
    /// The combo and back-to-back that are going.
    pub streak: Streak,
    /// Lines of garbage that still wait.
    pub waiting: u32,
}

impl Position {
    /// The narrow network's inputs, and the weighted terms' value in lines, which the network corrects.
    pub fn observe(&self, weights: &Weights) -> ([u8; INPUTS], f32) {
        let (inputs, value) = self.observe_for(Goal::Versus, 0, weights);
        (std::array::from_fn(|i| inputs[i]), value)
    }

    /// The same for the wide network, with a goal and the rival's height once their garbage has risen.
    pub fn observe_for(
        &self,
        goal: Goal,
        rival_height: u32,
        weights: &Weights,
    ) -> ([u8; WIDE_INPUTS], f32) {
        let (words, counts) = dispatch((self, goal, rival_height));
        let terms = weights.fixed().into_iter().zip(counts);
        let value: i32 = terms.map(|(weight, count)| weight * count as i32).sum();
        let input = |i: usize| words[i / 4].to_le_bytes()[i % 4];
        (std::array::from_fn(input), value as f32 / LINE as f32)
    }
}

impl Kernel for (&Position, Goal, u32) {
    type Output = (Inputs<u32>, [u32; TERMS]);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (position, goal, rival_height) = self;
        let mut state = State {
            columns: [V::none(); WIDTH],
            reserve: V::splat(position.held as i32),
            combo: V::splat(position.streak.combo as i32),
            back_to_back: V::splat(position.streak.back_to_back as i32),
            settled: V::none(),
            goal_left: match goal {
                Goal::Dig { rows } => V::splat(rows as i32),
                _ => V::none(),
            },
            rival_level: V::splat(rival::level(rival_height) as i32),
        };
        for (lanes, &column) in state.columns.iter_mut().zip(position.board.columns()) {
            *lanes = V::splat((column as u32 & KEPT_ROWS) as i32);
        }
        let (mut counts, mut inputs) = (Counts([V::none(); TERMS]), [V::none(); _]);
        let stack = measure(&state, position.waiting, &mut counts);
        describe(&state, &counts, &stack, goal, Size::Wide, &mut inputs);
        (first_lane(&inputs), first_lane(&counts.0))
    }
}

#[inline(always)]
fn first_lane<V: Vector, const N: usize>(vectors: &[V; N]) -> [u32; N] {
    let mut first = [0; N];
    for (first, vector) in first.iter_mut().zip(vectors) {
        *first = vector.store().0[0];
    }
    first
}
