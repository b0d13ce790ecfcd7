//! Who is ahead in a match, its highlights, and which matches are worth showing.
//!
//! It knows games only through the catalogue, where each may have a [`sim::Judge`]. See
//! `docs/coach.md`.

mod chance;
mod command;
mod file;
mod highlights;
#[doc(hidden)]
pub mod learning;
mod reel;
mod rounds;
mod scales;
mod show;
mod side;
mod term;
#[cfg(test)]
mod tests;

pub use chance::chances;
pub use command::REPLAY_COMMAND;
pub use highlights::highlights;
pub use reel::Moment;
pub use show::show;
