//! How a search's budget is split into passes.

use super::{Goal, Request};

/// Placements of the dealt and the held piece together, on a typical board.
const BRANCHING: u64 = 48;
/// The widest beam. Three passes are alive at once, which bounds memory at about 20 MB.
const WIDEST: u64 = 4096;
/// Where the future is a guess, a short search makes more guesses rather than a beam wider than this.
const WIDE_ENOUGH: u64 = 256;
/// The largest budget of a short search.
const SHORT: u64 = 120_000;
/// That of a dig, where a single guess misleads more.
const SHORT_DIG: u64 = 20_000;
/// The first beam of a search that may be stopped at any time.
const QUICKEST: u64 = 8;
/// The least that such a search then plans for, and how much longer each plan is than the last.
const FIRST_PLAN: u64 = 12_000;
const GROWTH: u64 = 4;
/// Guesses in a long search, and the percentage of its budget that goes on the pieces that are seen.
const GUESSES: u64 = 4;
const TRUNK_PERCENT: u64 = 50;
/// Guesses in a long search while garbage waits.
const GARBAGE_GUESSES: u64 = 3;

/// A pass to run, and its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Through every ply.
    Whole(u64),
    /// Through the pieces that are seen.
    Trunk(u64),
    /// From the trunk's end, through a guess.
    Branch(u64),
}

impl Request {
    /// Whether its budget is large enough to be worth a sieve and a trunk.
    pub(super) fn is_long(&self) -> bool {
        let short = match self.goal {
            Goal::Dig { .. } => SHORT_DIG,
            _ => SHORT,
        };
        self.nodes.is_none_or(|nodes| nodes > short)
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    /// The placements that a search with no budget will probably have time for.
    pub(super) expected: u64,
    /// The budget of the last plan, once there is one.
    planned: Option<u64>,
    /// The rest of that plan: a trunk to come first, and a stage with how often it is yet to run.
    trunk: Option<Stage>,
    rest: Option<(Stage, u64)>,
}

impl Schedule {
    /// The next pass, now that so many placements are `scored`.
    pub(super) fn next(&mut self, request: &Request, scored: u64) -> Option<Stage> {
        if self.rest.is_none_or(|(_, times)| times == 0) {
            match (request.nodes, self.planned) {
                (Some(budget), None) => self.plan(request, budget),
                (Some(_), Some(_)) => return None,
                (None, None) => {
                    self.planned = Some(0);
                    return Some(Stage::Whole(QUICKEST));
                }
                (None, Some(planned)) => match self.rest {
                    Some((Stage::Whole(WIDEST), _)) if !request.is_uncertain() => return None,
                    // A new plan would not be finished in time, and one more guess may be.
                    Some((stage, _)) if request.is_uncertain() && scored < 2 * self.expected => {
                        return Some(stage);
                    }
                    _ => {
                        let left = self.expected.saturating_sub(scored);
                        let most = 2 * WIDEST * BRANCHING * request.plies() as u64;
                        self.plan(request, left.max(GROWTH * planned).clamp(FIRST_PLAN, most));
                    }
                },
            }
        }
        self.trunk.take().or_else(|| {
            let (stage, times) = self.rest.as_mut()?;
            *times -= 1;
            Some(*stage)
        })
    }

    fn plan(&mut self, request: &Request, budget: u64) {
        let (plies, known) = (request.plies() as u64, request.known_plies() as u64);
        let width = |nodes: u64, plies: u64| (nodes / (BRANCHING * plies.max(1))).max(1);
        // The first ply has one parent however wide the beam is.
        let total = width(budget, plies - 1);
        self.planned = Some(budget);
        self.rest = Some(if !request.is_uncertain() {
            (Stage::Whole(total.min(WIDEST)), 1)
        } else if !request.is_long() || !request.incoming.is_empty() {
            // Garbage can rise at the first ply, so its guesses have no plies in common.
            let least = if request.is_long() {
                GARBAGE_GUESSES.min(total)
            } else {
                1
            };
            let passes = total.div_ceil(WIDE_ENOUGH).max(least);
            (Stage::Whole(total / passes), passes)
        } else {
            let trunk = width(budget / 100 * TRUNK_PERCENT, known - 1).min(WIDEST);
            let left = budget.saturating_sub(trunk * BRANCHING * (known - 1));
            // A branch begins from twice its width, which costs one more ply.
            let total = width(left, plies - known + 1);
            let guesses = total.div_ceil(WIDE_ENOUGH).max(GUESSES.min(total));
            self.trunk = Some(Stage::Trunk(trunk));
            (Stage::Branch(total / guesses), guesses)
        });
    }
}
