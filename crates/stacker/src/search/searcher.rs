//! A search under way: runs the passes of its schedule.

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
    schedule::{Schedule, Stage},
};
use crate::Placement;

/// What a step that only consults the network counts for in a slice, since it scores nothing new.
const SIFTED_STEP: u64 = 500;

/// A search under way. Only its [`Request`] needs saving: it can always be run again.
pub struct Search {
    pub(super) judge: Judge,
    pub(super) roots: Roots,
    random: Pcg32,
    scratch: Scratch,
    /// The pass under way; `None` once the search is over.
    pass: Option<(Pass, Stage)>,
    /// The pass that branches go on from, unless all its lines lost.
    trunk: Option<Pass>,
    schedule: Schedule,
    pub(super) regrets: MeanRegrets,
    pub(super) nodes: u64,
}

impl Search {
    /// Sets a search up, which takes microseconds.
    pub fn new(request: Request) -> Self {
        Self::with_variant(request, Variant::default())
    }

    /// The same, with a network that is being trained or tried.
    pub fn with_network(request: Request, network: Arc<Network>) -> Self {
        Self::start(request, Variant::default(), Some(network), None)
    }

    /// The same, under further rules.
    pub fn with_variant(request: Request, variant: Variant) -> Self {
        Self::start(request, variant, None, None)
    }

    /// The same, with both.
    pub fn with_both(request: Request, variant: Variant, network: Arc<Network>) -> Self {
        Self::start(request, variant, Some(network), None)
    }

    /// The same, of one move alone. Two such searches of one request guess the same futures, so their
    /// scores compare fairly, which those of a poor move and a good one in a shared beam do not.
    pub fn of_move(request: Request, variant: Variant, placement: Placement) -> Self {
        Self::start(request, variant, None, Some(placement))
    }

    fn start(
        request: Request,
        variant: Variant,
        network: Option<Arc<Network>>,
        only: Option<Placement>,
    ) -> Self {
        let network = network.unwrap_or_else(|| Network::for_request(&request, &variant));
        let roots = Roots::new(&request, &variant, only);
        let mut search = Self {
            random: Pcg32::seed_from_u64(request.seed),
            judge: Judge::new(request, variant, network),
            scratch: Scratch::new(),
            pass: None,
            trunk: None,
            schedule: Schedule::default(),
            regrets: MeanRegrets::new(roots.codes.len()),
            roots,
            nodes: 0,
        };
        search.begin_pass();
        search
    }

    /// Tells a search with no budget about how many placements it will have scored when it is
    /// stopped, so that it plans to finish by then. The same calls give the same answer.
    pub fn expect(&mut self, nodes: u64) {
        self.schedule.expected = nodes.min(u32::MAX.into());
    }

    /// Whether it plays for one long combo, which a perfect clear on the way would only cut short.
    pub fn builds_towers(&self) -> bool {
        self.judge.builds_towers()
    }

    /// The placements scored so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Scores about `nodes` more placements, and says whether the search is over.
    pub fn run(&mut self, nodes: u64) -> bool {
        let mut work = 0;
        while let Some((pass, _)) = &mut self.pass
            && work < nodes
        {
            let scored = pass.step(&self.judge, &self.roots.codes, &mut self.scratch);
            self.nodes += scored;
            work += if scored == 0 { SIFTED_STEP } else { scored };
            if let Some((pass, stage)) = self.pass.take_if(|(pass, _)| pass.is_done()) {
                match stage {
                    Stage::Trunk(_) if pass.layers.last().is_some_and(|it| !it.is_empty()) => {
                        self.trunk = Some(pass)
                    }
                    _ => self.regrets.add(pass),
                }
                self.begin_pass();
            }
        }
        self.pass.is_none()
    }

    fn begin_pass(&mut self) {
        let (judge, roots) = (&self.judge, self.roots.codes.len());
        let (request, pieces) = (&judge.request, judge.variant.pieces);
        let Some(stage) = (self.schedule.next(request, self.nodes)).filter(|_| roots > 0) else {
            return;
        };
        let mut future = Future::guess(request, pieces, &judge.network, &mut self.random);
        let (Stage::Whole(width) | Stage::Trunk(width) | Stage::Branch(width)) = stage;
        if let Stage::Trunk(_) = stage {
            future.plies.truncate(request.known_plies());
            self.trunk = None;
        }
        let pass = match (stage, &self.trunk) {
            (Stage::Branch(_), Some(trunk)) => trunk.branch(future, width as usize),
            _ => Pass::new(judge, future, roots, width as usize),
        };
        self.pass = Some((pass, stage));
    }
}
