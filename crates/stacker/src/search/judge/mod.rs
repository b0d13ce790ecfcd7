//! The evaluation: makes sixteen placements at once, and scores what they earn and leave.

pub(super) mod inputs;
mod lock;
pub(super) mod network;
pub(super) mod observe;
pub(super) mod outlook;
mod shape;

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use self::{inputs::INPUTS, network::Network, shape::Stack};
use super::{
    Request,
    future::{Future, Ply},
    state::State,
    weights::{FIRST_OF_POSITION, LINE, TERMS, Term},
};
use crate::{
    Piece, WIDTH,
    lanes::{Kernel, Lanes, Vector},
    moves::batch::Codes,
};

/// What topping out costs.
pub(super) const DEATH: i32 = 60 * LINE;

/// What stays the same throughout a search.
pub(super) struct Judge {
    pub(super) request: Request,
    pub(super) weights: [i32; TERMS],
    pub(super) network: Arc<Network>,
    /// The rival's height once their waiting garbage has risen.
    rival_height: i32,
}

impl Judge {
    pub(super) fn new(request: Request, network: Arc<Network>) -> Self {
        let rival = request.rival.unwrap_or_default();
        Self {
            weights: request.weights.fixed(),
            network,
            rival_height: (rival.board.height() + rival.waiting.min(crate::HEIGHT as u32)) as i32,
            request,
        }
    }

    /// What a term adds to a score.
    pub(super) fn worth(&self, term: usize, count: u32) -> i32 {
        let worth = self.weights[term].wrapping_mul(count as i32);
        if term == Term::Learned as usize {
            worth / LINE
        } else {
            worth
        }
    }
}

/// Sixteen positions, and what the placements that made them scored.
pub(super) struct Children {
    pub(super) states: State<Lanes>,
    pub(super) counts: [Lanes; TERMS],
    /// The placement's own terms.
    pub(super) earned: Lanes,
    /// The position's terms, less [`DEATH`] if the game is over.
    pub(super) value: Lanes,
    /// A bit for each lane whose game is over.
    pub(super) dead: u16,
}

impl Children {
    pub(super) fn new() -> Box<Self> {
        let zero = Lanes::default();
        Box::new(Self {
            states: State::default(),
            counts: [zero; TERMS],
            earned: zero,
            value: zero,
            dead: 0,
        })
    }
}

/// A count for each [`Term`].
struct Counts<V>([V; TERMS]);

impl<V> Index<Term> for Counts<V> {
    type Output = V;
    #[inline(always)]
    fn index(&self, term: Term) -> &V {
        &self.0[term as usize]
    }
}

impl<V> IndexMut<Term> for Counts<V> {
    #[inline(always)]
    fn index_mut(&mut self, term: Term) -> &mut V {
        &mut self.0[term as usize]
    }
}

/// Counts the terms of a position, given the garbage that waited before any was settled.
#[inline(always)]
fn measure<V: Vector>(state: &State<V>, garbage: u32, counts: &mut Counts<V>) -> Stack<V> {
    counts[Term::BackToBack] = state.back_to_back.flag();
    counts[Term::Combo] = state.combo.at_most(10);
    counts[Term::HeldT] = state.reserve.is(Piece::T as i32).flag();
    counts[Term::HeldI] = state.reserve.is(Piece::I as i32).flag();
    counts[Term::Waiting] = V::splat(garbage as i32) - state.settled;
    shape::measure(&state.columns, counts)
}

/// Makes and scores up to sixteen placements on sixteen parents.
pub(super) struct Play<'a> {
    pub(super) judge: &'a Judge,
    pub(super) future: &'a Future,
    pub(super) ply: &'a Ply,
    pub(super) parents: &'a State<Lanes>,
    pub(super) codes: &'a [u32],
    pub(super) children: &'a mut Children,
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
        for term in 0..Term::Learned as usize {
            let worth = counts.0[term] * V::splat(judge.weights[term]);
            match term < FIRST_OF_POSITION {
                true => earned = earned + worth,
                false => value = value + worth,
            }
        }
        let trust = judge.weights[Term::Learned as usize];
        if trust != 0 {
            let mut inputs = [V::none(); INPUTS / 4];
            inputs::describe(&counts, &stack, state.reserve, &mut inputs);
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
        children.earned = earned.store();
        children.value = value.store();
        children.dead = dead.mask();
    }
}
