//! What the evaluation is given, and what it fills in.

use std::sync::Arc;

use super::network::Network;
use crate::{
    lanes::Lanes,
    search::{
        Goal, Request, Variant,
        future::{Future, Ply},
        state::State,
        weights::{LINE, TERMS, Term},
    },
};

/// What each clear of a back-to-back chain is worth for the surge that it charges.
const CHARGE: i32 = LINE * 2 / 5;

/// What topping out costs.
pub(in crate::search) const DEATH: i32 = 60 * LINE;

/// What stays the same throughout a search.
pub(in crate::search) struct Judge {
    pub(in crate::search) request: Request,
    pub(in crate::search) variant: Variant,
    pub(in crate::search) weights: [i32; TERMS],
    pub(in crate::search) network: Arc<Network>,
    /// The rival's height once their waiting garbage has risen.
    pub(super) rival_height: i32,
    /// What each clear of a chain is worth for the surge that it charges.
    pub(super) charge: i32,
}

impl Judge {
    pub(in crate::search) fn new(
        request: Request,
        variant: Variant,
        network: Arc<Network>,
    ) -> Self {
        let rival = request.rival.unwrap_or_default();
        Self {
            weights: request.weights.fixed(),
            charge: CHARGE
                * i32::from(variant.bonuses.surge_from > 0 && request.goal == Goal::Versus),
            network,
            rival_height: (rival.board.height() + rival.waiting.min(crate::HEIGHT as u32)) as i32,
            request,
            variant,
        }
    }

    /// Whether only the placements that the weighted terms like best go to the network.
    pub(in crate::search) fn sifts(&self) -> bool {
        self.request.is_long() && self.weights[Term::Learned as usize] != 0
    }

    /// What a term adds to a score.
    pub(in crate::search) fn worth(&self, term: usize, count: u32) -> i32 {
        let worth = self.weights[term].wrapping_mul(count as i32);
        if term == Term::Learned as usize {
            worth / LINE
        } else {
            worth
        }
    }
}

/// Sixteen positions, and what the placements that made them scored.
pub(in crate::search) struct Children {
    pub(in crate::search) states: State<Lanes>,
    pub(in crate::search) counts: [Lanes; TERMS],
    /// The placement's own terms.
    pub(in crate::search) earned: Lanes,
    /// The position's terms, less [`DEATH`] if the game is over.
    pub(in crate::search) value: Lanes,
    /// A bit for each lane whose game is over.
    pub(in crate::search) dead: u16,
}

impl Children {
    pub(in crate::search) fn new() -> Box<Self> {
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

/// Makes and scores up to sixteen placements on sixteen parents.
pub(in crate::search) struct Play<'a> {
    pub(in crate::search) judge: &'a Judge,
    pub(in crate::search) future: &'a Future,
    pub(in crate::search) ply: &'a Ply,
    pub(in crate::search) parents: &'a State<Lanes>,
    pub(in crate::search) codes: &'a [u32],
    /// Without it, a value is that of the weighted terms alone.
    pub(in crate::search) consults_network: bool,
    pub(in crate::search) children: &'a mut Children,
}
