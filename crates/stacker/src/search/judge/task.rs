//! What the evaluation is given, and what it fills in.

use std::sync::Arc;

use super::{network::Network, size::Size, tower::Tower};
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

/// Added to these weights in a long duel, whose lines of play leave out the attacks still to come.
const CAUTION: [(Term, i32); 2] = [(Term::Height, -LINE * 3 / 20), (Term::High, -LINE * 3 / 10)];

/// What topping out costs.
pub(in crate::search) const DEATH: i32 = 60 * LINE;

/// What stays the same throughout a search.
pub(in crate::search) struct Judge {
    pub(in crate::search) request: Request,
    pub(in crate::search) variant: Variant,
    pub(in crate::search) weights: [i32; TERMS],
    /// Without a duel's changes to what moves earn, which only the network's values are in step with.
    pub(super) sieve_weights: [i32; TERMS],
    pub(in crate::search) urgency: f32,
    pub(in crate::search) network: Arc<Network>,
    pub(super) style: Style,
    /// The rival's height once their waiting garbage has risen.
    pub(super) rival_height: i32,
    /// What each clear of a chain is worth for the surge that it charges.
    pub(super) charge: i32,
}

/// What a search plays for.
pub(super) enum Style {
    /// What the request's weights say.
    Plain,
    /// The harm that its attacks do to a rival whose level it follows. A line is worth half as
    /// much by itself, and its pressure twice as much.
    Duel,
    /// Lines sent, however late, by building towers.
    Tower(Tower),
}

impl Judge {
    pub(in crate::search) fn new(
        request: Request,
        variant: Variant,
        network: Arc<Network>,
    ) -> Self {
        let tower = Tower::new(&request).filter(|_| variant.alone);
        let (mut weights, mut urgency) = (request.weights.fixed(), request.weights.urgency);
        if request.is_long() && request.is_duel() {
            for (term, caution) in CAUTION {
                weights[term as usize] += caution;
            }
        }
        let sieve_weights = weights;
        let style = if let Some(tower) = tower {
            weights[Term::Attack as usize + 1..Term::Learned as usize].fill(0);
            urgency = 0.0;
            Style::Tower(tower)
        } else if network.size == Size::Wide && request.is_duel() {
            weights[Term::Attack as usize] /= 2;
            weights[Term::Pressure as usize] *= 2;
            Style::Duel
        } else {
            Style::Plain
        };
        Self {
            weights,
            sieve_weights,
            urgency: urgency.clamp(0.0, 0.25),
            network,
            style,
            rival_height: request.rival_height() as i32,
            charge: CHARGE
                * i32::from(variant.bonuses.surge_from > 0 && request.goal == Goal::Versus),
            request,
            variant,
        }
    }

    pub(in crate::search) fn builds_towers(&self) -> bool {
        matches!(self.style, Style::Tower(_))
    }

    /// Whether only the placements that the weighted terms like best go to the network.
    pub(in crate::search) fn sifts(&self) -> bool {
        let consults = self.weights[Term::Learned as usize] != 0 && !self.builds_towers();
        consults && (self.network.size == Size::Wide || self.request.is_long())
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
