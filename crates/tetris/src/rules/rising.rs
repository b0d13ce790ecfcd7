//! Gravity and attacks that grow as a round of a fight goes on.

use serde::{Deserialize, Serialize};
use sim::{Ticks, check_ranges};

/// A ruleset's `[rising]` table. In the default, nothing grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rising {
    /// In rows a second. One that starts at 0 leaves gravity to the level.
    pub gravity: Slope,
    /// The share that is added to attacks.
    pub attack: Slope,
}

/// A number that stays at its start for a while, and then grows evenly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Slope {
    pub start: f64,
    pub after_seconds: f64,
    pub per_second: f64,
}

impl Rising {
    pub(super) fn check(&self) -> Result<(), String> {
        [self.gravity, self.attack].iter().try_for_each(|slope| {
            check_ranges([
                ("start", slope.start as f32, 0.0..=1200.0),
                ("after_seconds", slope.after_seconds as f32, 0.0..=100_000.0),
                ("per_second", slope.per_second as f32, 0.0..=1200.0),
            ])
        })
    }
}

impl Slope {
    /// Its value at some time of a round.
    pub(crate) fn at(&self, time: Ticks) -> f64 {
        let seconds = f64::from(time.0) / f64::from(sim::TICKS_PER_SECOND);
        self.start + self.per_second * (seconds - self.after_seconds).max(0.0)
    }
}
