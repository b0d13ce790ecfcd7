//! A search under way: how its budget is split into passes.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{
    Request, Variant,
    future::Future,
    judge::{Judge, network::Network},
    pass::{Pass, Scratch},
    regrets::MeanRegrets,
    roots::Roots,
};
use crate::Placement;

/// Placements of the dealt and the held piece together, on a typical board.
const BRANCHING: u64 = 48;
/// The widest beam. Two passes are alive at once, which bounds memory at about 16 MB.
const WIDEST: u64 = 4096;
/// Where the future is a guess, a budget goes to more guesses rather than a beam wider than this.
const WIDE_ENOUGH: u64 = 256;
/// The first beam of a search that may be stopped at any time.
const QUICKEST: u64 = 16;

/// A search under way. Only its [`Request`] needs saving: it can always be run again.
pub struct Search {
    pub(super) judge: Judge,
    pub(super) roots: Roots,
    random: Pcg32,
    scratch: Scratch,
    /// The pass under way; `None` once the search is over.
    pass: Option<Pass>,
    passes: u64,
    pub(super) regrets: MeanRegrets,
    pub(super) nodes: u64,
}

impl Search {
    /// Sets a search up, which takes microseconds.
    pub fn new(request: Request) -> Self {
        Self::with_network(request, Network::trained())
    }

    /// The same, with a network that is being trained or tried.
    pub fn with_network(request: Request, network: Arc<Network>) -> Self {
        Self::start(request, Variant::default(), network, None)
    }

    /// The same, under further rules.
    pub fn with_variant(request: Request, variant: Variant) -> Self {
        Self::start(request, variant, Network::trained(), None)
    }

    /// The same, of one move alone. Two such searches of one request guess the same futures, so their
    /// scores compare fairly, which those of a poor move and a good one in a shared beam do not.
    pub fn of_move(request: Request, variant: Variant, placement: Placement) -> Self {
        Self::start(request, variant, Network::trained(), Some(placement))
    }

    fn start(
        request: Request,
        variant: Variant,
        network: Arc<Network>,
        only: Option<Placement>,
    ) -> Self {
        let roots = Roots::new(&request, &variant, only);
        let mut search = Self {
            random: Pcg32::seed_from_u64(request.seed),
            judge: Judge::new(request, variant, network),
            scratch: Scratch::new(),
            pass: None,
            passes: 0,
            regrets: MeanRegrets::new(roots.codes.len()),
            roots,
            nodes: 0,
        };
        search.begin_pass();
        search
    }

    /// Scores about `nodes` more placements, and says whether the search is over.
    pub fn run(&mut self, nodes: u64) -> bool {
        let until = self.nodes.saturating_add(nodes);
        while let Some(pass) = &mut self.pass
            && self.nodes < until
        {
            self.nodes += pass.step(&self.judge, &self.roots.codes, &mut self.scratch);
            if let Some(pass) = self.pass.take_if(|pass| pass.is_done()) {
                self.regrets.add(pass);
                self.begin_pass();
            }
        }
        self.pass.is_none()
    }

    fn begin_pass(&mut self) {
        let Some(width) = self.next_width() else {
            return;
        };
        let Judge {
            request,
            variant,
            network,
            ..
        } = &self.judge;
        let future = Future::guess(request, variant.pieces, network, &mut self.random);
        self.pass = Some(Pass::new(
            &self.judge,
            future,
            self.roots.codes.len(),
            width as usize,
        ));
        self.passes += 1;
    }

    fn next_width(&self) -> Option<u64> {
        let request = &self.judge.request;
        if self.roots.codes.is_empty() {
            return None;
        }
        // The first ply has one parent however wide the beam is.
        let cost_of_one = BRANCHING * (request.plies() as u64 - 1).max(1);
        match (request.nodes, request.is_uncertain()) {
            (Some(budget), false) => {
                (self.passes == 0).then_some((budget / cost_of_one).clamp(1, WIDEST))
            }
            (Some(budget), true) => {
                let total = (budget / cost_of_one).max(1);
                let passes = total.div_ceil(WIDE_ENOUGH);
                (self.passes < passes).then_some(total / passes)
            }
            (None, false) => Some(QUICKEST << (2 * self.passes)).filter(|&width| width <= WIDEST),
            (None, true) => Some(WIDE_ENOUGH.min(QUICKEST << (2 * self.passes.min(4)))),
        }
    }
}
