//! What a game offers to someone who comes back: opponents, their odds, trophies, and a challenge
//! for each day. `docs/tours.md` describes the file that holds it.

mod curve;
mod feat;
mod file;
mod twist;

pub use curve::Curve;
pub use feat::{Facts, Feat, Needs};
pub(crate) use file::{LOWEST_RUNG, RUNG_GAP};
pub use file::{Opponent, Tour, Trophy};
pub use twist::{Measure, Twist};
