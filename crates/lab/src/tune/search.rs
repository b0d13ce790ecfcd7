//! The search: CMA-ES proposes profiles, and matches rank them.

use std::cell::RefCell;

use cmaes::{CMAESOptions, DVector, Mode};
use sim::Error;

use super::journal::Journal;
use super::numbers::Space;
use super::trial::{Seeds, Trial};
use crate::statistics::mean;

/// A candidate that lies past a limit plays as one at the limit. It ranks this much lower for each
/// unit from the start, which only breaks ties, and keeps the search from drifting where matches say
/// nothing.
const PULL_TO_START: f64 = 1e-6;
/// A challenge plays this many times the matches of a candidate.
const CHALLENGE_LENGTH: u64 = 2;
/// So many seeds, from the plan's own on, are left for the final check.
pub(super) const CHECK_SEEDS: u64 = 1_000_000;

pub(super) struct Search<'a> {
    pub(super) space: &'a Space,
    pub(super) trial: &'a Trial,
}

/// How a generation's mean did beside the best profile before it.
pub(super) struct Challenge {
    pub(super) challenger: f64,
    pub(super) holder: f64,
}

impl Search<'_> {
    /// The matches of one generation.
    pub(super) fn matches(&self, journal: &Journal) -> u64 {
        let trials = journal.plan.population as u64 + 2 * CHALLENGE_LENGTH;
        trials * journal.plan.seeds * self.trial.sides()
    }

    /// Goes on until `journal` has `generations`, or the user interrupts. `done` follows each one.
    pub(super) fn run(
        &self,
        journal: &mut Journal,
        generations: usize,
        mut done: impl FnMut(&Journal, Challenge) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let plan = journal.plan.clone();
        let known = journal.generations.concat();
        // The optimiser owns its objective, and each generation has to tell that of its matches.
        let round = RefCell::new(None::<Round>);
        let mut recalled = known.iter().copied();
        let objective = |point: &DVector<f64>| {
            let play = || round.borrow_mut().as_mut()?.try_out(self, point.as_slice());
            // The optimiser takes a result that is not a number as the order to stop.
            recalled.next().or_else(play).unwrap_or(f64::NAN)
        };
        let mut optimiser = CMAESOptions::new(vec![0.0; plan.numbers.len()], plan.step)
            .mode(Mode::Maximize)
            .population_size(plan.population)
            .seed(plan.seed)
            .build(objective)
            .map_err(|cause| Error::Usage(format!("the optimiser cannot start: {cause:?}")))?;

        // The journal's results bring it back to where it was. Its advice to stop is ignored
        // throughout, since it assumes results without luck.
        for _ in &journal.generations {
            let _ = optimiser.next();
        }
        for generation in journal.generations.len()..generations {
            let each = plan.seeds * (1 + CHALLENGE_LENGTH);
            let first = (plan.seed).wrapping_add(CHECK_SEEDS + generation as u64 * each);
            round.replace(Some(Round {
                best: journal.best.clone(),
                seeds: Seeds {
                    first,
                    count: plan.seeds,
                },
                results: Ok(Vec::new()),
            }));
            let _ = optimiser.next();
            let results = round.take().map_or(Ok(Vec::new()), |round| round.results)?;
            if results.len() < plan.population {
                break;
            }

            let challenger = self.space.values_at(optimiser.mean().as_slice());
            let seeds = Seeds {
                first: first.wrapping_add(plan.seeds),
                count: plan.seeds * CHALLENGE_LENGTH,
            };
            let Some([new, old]) = self.compare(&challenger, &journal.best, seeds)? else {
                break;
            };
            let challenge = Challenge {
                challenger: mean(&new),
                holder: mean(&old),
            };
            if challenge.challenger > challenge.holder {
                journal.earlier_best = std::mem::replace(&mut journal.best, challenger);
            }
            journal.generations.push(results);
            done(journal, challenge)?;
        }
        Ok(())
    }

    /// How `new` and `old` each do on `seeds`, against `old` unless a rival was named.
    pub(super) fn compare(
        &self,
        new: &[f64],
        old: &[f64],
        seeds: Seeds,
    ) -> Result<Option<[Vec<f64>; 2]>, Error> {
        let [new, old] = [new, old].map(|values| self.space.profile(values));
        let new = self.trial.play(&new, &old, seeds)?;
        let old = self.trial.play(&old, &old, seeds)?;
        Ok(new.zip(old).map(Into::into))
    }
}

/// One generation's matches. All its candidates get the same seeds and the same rival.
struct Round {
    best: Vec<f64>,
    seeds: Seeds,
    results: Result<Vec<f64>, Error>,
}

impl Round {
    fn try_out(&mut self, search: &Search, point: &[f64]) -> Option<f64> {
        let candidate = search.space.profile(&search.space.values_at(point));
        let best = search.space.profile(&self.best);
        let played = search.trial.play(&candidate, &best, self.seeds);
        let samples = played.map_err(|error| self.results = Err(error)).ok()??;
        let distance: f64 = point.iter().map(|steps| steps.abs()).sum();
        let result = mean(&samples) - PULL_TO_START * distance;
        self.results.as_mut().ok()?.push(result);
        Some(result)
    }
}
