//! The searcher: beam searches through guesses at the future, averaged by their first move.
//!
//! ```
//! use stacker::{Board, Piece, Spin, search::{Request, Search}};
//!
//! let board: Board = "
//!     XX........
//!     X...XXXXXX
//!     XX.XXXXXXX"
//!     .parse()?;
//! let mut search = Search::new(Request {
//!     queue: vec![Piece::O, Piece::L, Piece::S, Piece::J, Piece::Z],
//!     ..Request::new(board, board.spawn(Piece::T).expect("the stack is low"))
//! });
//! while !search.run(10_000) {
//!     // Draw a frame. The answer is the same however the work is sliced.
//! }
//! assert!(search.answer().plan.iter().any(|placement| placement.spin == Spin::Full));
//! # Ok::<(), stacker::BoardError>(())
//! ```

mod answer;
mod beam;
mod future;
mod goal;
mod judge;
pub mod learning;
#[cfg(test)]
mod long_tests;
mod pass;
mod regrets;
mod request;
mod roots;
mod schedule;
mod searcher;
mod sieve;
mod state;
#[cfg(test)]
mod tests;
mod variant;
#[cfg(test)]
mod variant_tests;
mod weights;

pub use self::{
    answer::{Answer, Candidate, Reason},
    goal::Goal,
    request::{Hold, Incoming, MAX_DEPTH, Request, Rival, Rules},
    searcher::Search,
    variant::Variant,
    weights::Weights,
};
