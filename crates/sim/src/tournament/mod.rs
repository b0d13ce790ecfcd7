//! Who plays whom in a tournament, and on which seed. The lab and the window both follow it, so
//! their results are the same.

mod bracket;
mod course;
mod league;
mod record;
#[cfg(test)]
mod tests;

pub use bracket::Tie;
pub use league::LeagueRow;
pub use record::{Fixture, Format, Played, Tournament};
