//! What a tuning run came to, as text and as JSON.

use std::fmt;

use serde::Serialize;
use sim::printable;

/// How the tuned profile compares with the starting one, on seeds that it was not tuned on.
#[derive(Debug, Serialize)]
pub(super) struct Gain {
    /// The path of its file.
    pub(super) profile: String,
    pub(super) generations: usize,
    pub(super) aim: String,
    #[serde(rename = "games")]
    pub(super) matches: u64,
    pub(super) before: f64,
    pub(super) after: f64,
    pub(super) gain: f64,
    /// Half the width of the gain's 95% interval.
    pub(super) margin: f64,
}

impl fmt::Display for Gain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (profile, generations) = (printable(&self.profile), self.generations);
        writeln!(out, "Wrote {profile} after {generations} generations.")?;

        let Self { aim, matches, .. } = self;
        let (scale, unit) = match aim.as_str() {
            "wins" => (100.0, "%"),
            _ => (1.0, ""),
        };
        let [before, after, gain, margin] =
            [self.before, self.after, self.gain, self.margin].map(|figure| figure * scale);
        let doubt = if gain > margin {
            ""
        } else {
            " That may be luck."
        };
        writeln!(
            out,
            "In {matches} matches on new seeds, {aim} went from {before:.1}{unit} to {after:.1}{unit}: \
             {gain:+.1} ± {margin:.1}.{doubt}"
        )
    }
}
