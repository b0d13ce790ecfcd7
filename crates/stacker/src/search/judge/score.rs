//! Adds up the terms and the network's correction.

use super::{
    DEATH, Play,
    counts::Counts,
    inputs,
    shape::{self, Stack},
    task::Style,
};
use crate::{
    Piece, WIDTH,
    lanes::{Kernel, Vector},
    moves::batch::Codes,
    search::{
        state::State,
        weights::{FIRST_OF_POSITION, LINE, TERMS, Term},
    },
};

/// A longer chain counts as no longer, which keeps scores within 32 bits.
const MOST_CHARGED: i32 = 1000;

/// Counts the terms of a position, given the garbage that waited before any was settled.
#[inline(always)]
pub(super) fn measure<V: Vector>(
    state: &State<V>,
    garbage: u32,
    counts: &mut Counts<V>,
) -> Stack<V> {
    counts[Term::BackToBack] = state.back_to_back.flag();
    counts[Term::Combo] = state.combo.at_most(10);
    counts[Term::HeldT] = state.reserve.is(Piece::T as i32).flag();
    counts[Term::HeldI] = state.reserve.is(Piece::I as i32).flag();
    counts[Term::Waiting] = V::splat(garbage as i32) - state.settled;
    shape::measure(&state.columns, counts)
}

impl Kernel for Play<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut counts = Counts([V::none(); TERMS]);
        let (state, dead) = self.lock(Codes::load(self.codes), &mut counts);
        let stack = measure(&state, self.future.garbage_lines, &mut counts);

        let (judge, children) = (self.judge, self.children);
        let (mut earned, mut value) = (V::none(), dead & V::splat(-DEATH));
        let weights = match self.consults_network {
            true => &judge.weights,
            false => &judge.sieve_weights,
        };
        for (term, &weight) in weights[..Term::Learned as usize].iter().enumerate() {
            let worth = counts.0[term] * V::splat(weight);
            match term < FIRST_OF_POSITION {
                true => earned = earned + worth,
                false => value = value + worth,
            }
        }
        if judge.charge != 0 {
            value =
                value + state.back_to_back.over(1).at_most(MOST_CHARGED) * V::splat(judge.charge);
        }
        let trust = judge.weights[Term::Learned as usize];
        if let Style::Tower(tower) = &judge.style {
            counts[Term::Learned] = tower.value(&state);
            value = value + counts[Term::Learned];
        } else if trust != 0 && self.consults_network {
            let (mut inputs, size) = ([V::none(); _], judge.network.size);
            inputs::describe(
                &state,
                &counts,
                &stack,
                judge.request.goal,
                size,
                &mut inputs,
            );
            counts[Term::Learned] = judge.network.evaluate(&self.ply.biases, &inputs);
            value = value + (counts[Term::Learned] * V::splat(trust)).halved(LINE.ilog2());
        }

        for (lanes, count) in children.counts.iter_mut().zip(&counts.0) {
            *lanes = count.store();
        }
        for x in 0..WIDTH {
            children.states.columns[x] = state.columns[x].store();
        }
        children.states.reserve = state.reserve.store();
        children.states.combo = state.combo.store();
        children.states.back_to_back = state.back_to_back.store();
        children.states.settled = state.settled.store();
        children.states.goal_left = state.goal_left.store();
        children.states.rival_level = state.rival_level.store();
        children.earned = earned.store();
        children.value = value.store();
        children.dead = dead.mask();
    }
}
