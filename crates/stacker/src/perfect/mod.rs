//! Perfect clears: whether a queue can empty a board, with hold, and how.
//!
//! ```
//! use stacker::{Board, Steering, perfect::{Pattern, Solver}};
//!
//! let board: Board = "######....\n######....".parse()?;
//! let mut solver = Solver::new(board, 2, Steering::default(), 10_000);
//! let pattern: Pattern = "[JO]p2,*".parse()?;
//! let cleared = pattern.queues().filter(|queue| solver.clears(queue) == Ok(true));
//! assert_eq!((cleared.count(), pattern.count()), (4, 14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod gap;
mod graph;
mod pattern;
mod pieces;
mod solver;
#[cfg(test)]
mod tests;

pub use self::{
    gap::MOST_ROWS,
    graph::TooHard,
    pattern::{Pattern, PatternError},
    solver::Solver,
};
