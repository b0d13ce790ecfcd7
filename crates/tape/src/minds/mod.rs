//! The minds of a replay's bots.
//!
//! Our bots are functions of the match, so a [`Rethinker`](rethinker::Rethinker) plays the tape
//! again beside them, in a world of its own, and leaves their plans on a [`Shelf`](shelf::Shelf).
//! The match on show only copies from there, so it never thinks and never waits. An outside bot's
//! plans come from the tape's drawings.

mod recall;
mod rethinker;
mod shelf;
mod showing;
#[cfg(test)]
mod tests;

pub(crate) use recall::Recall;
pub(crate) use showing::{Recalling, plugin, show_minds};
