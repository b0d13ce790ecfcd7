//! Who is ahead in a match, its highlights and its review, and which matches are worth showing.
//!
//! It knows games only through the catalogue, where each may have a [`sim::Judge`] and a
//! [`sim::Coaching`]. See `docs/coach.md` and `docs/review.md`.

mod chance;
mod command;
mod file;
mod highlights;
#[doc(hidden)]
pub mod learning;
mod reel;
mod review;
mod rounds;
mod scales;
mod show;
mod side;
mod splits;
mod term;
#[cfg(test)]
mod tests;

pub use chance::chances;
pub use command::REPLAY_COMMAND;
pub use highlights::highlights;
pub use reel::Moment;
pub use review::{
    Grade, Graded, REVIEW_COMMAND, Review, Reviewer, SeatReview, is_as_good, move_starts,
};
pub use show::show;
pub use splits::{SPLIT_EVERY, splits, splits_passed};
