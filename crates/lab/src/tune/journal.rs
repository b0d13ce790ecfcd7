//! What a tuning run has learnt, kept beside its profile so that it can resume.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sim::{Error, Setup, Ticks, files, store};

const VERSION: u32 = 1;
/// Above the largest run that the flags allow.
const MOST_BYTES: u64 = 128 * 1024 * 1024;

/// All that the course of a run depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) setup: Setup,
    pub(super) limit: Ticks,
    pub(super) numbers: Vec<(String, f64)>,
    pub(super) aim: String,
    pub(super) seed: u64,
    /// For each candidate.
    pub(super) seeds: u64,
    pub(super) population: usize,
    pub(super) step: f64,
}

/// The optimiser cannot be saved, but it is seeded: told the same results, it gets to the same
/// place.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Journal {
    version: u32,
    pub(super) plan: Plan,
    /// How each generation's candidates did.
    pub(super) generations: Vec<Vec<f64>>,
    /// The best numbers so far.
    pub(super) best: Vec<f64>,
    /// The best before those, which the profile still has if a run was killed between its two writes.
    #[serde(default)]
    pub(super) earlier_best: Vec<f64>,
}

impl Journal {
    pub(super) fn new(plan: Plan) -> Self {
        Self {
            version: VERSION,
            generations: Vec::new(),
            best: plan.numbers.iter().map(|&(_, value)| value).collect(),
            earlier_best: Vec::new(),
            plan,
        }
    }

    pub(super) fn beside(profile: &Path) -> PathBuf {
        profile.with_extension("tuning.json")
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = files::read_text(path, MOST_BYTES)?;
        let bad = |cause: serde_json::Error| Error::file(path, cause);
        let Versioned { version } = serde_json::from_str(&text).map_err(bad)?;
        store::check_version(path, version, VERSION)?;
        let journal: Self = serde_json::from_str(&text).map_err(bad)?;
        let whole = |results: &Vec<f64>| results.len() == journal.plan.population;
        if journal.best.len() != journal.plan.numbers.len()
            || !journal.generations.iter().all(whole)
        {
            return Err(Error::file(path, "its results do not fit its plan"));
        }
        Ok(journal)
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        let json = serde_json::to_vec(self).map_err(|cause| Error::file(path, cause))?;
        files::write(path, &json)
    }
}
