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
mod judge;
pub mod learning;
mod pass;
mod request;
mod roots;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

pub use self::{
    answer::{Answer, Candidate, Reason},
    request::{Goal, Hold, Incoming, MAX_DEPTH, Request, Rival, Rules},
    weights::Weights,
};
use self::{
    future::Future,
    judge::{Judge, network::Network},
    pass::{Pass, Scratch},
    roots::Roots,
    tally::Tally,
};

/// Placements of the dealt and the held piece together, on a typical board.
const BRANCHING: u64 = 48;
/// The widest beam. Two passes are alive at once, which bounds memory at about 16 MB.
const WIDEST: u64 = 4096;
/// Where the future is a guess, a budget goes to more guesses rather than a beam wider than this.
const WIDE_ENOUGH: u64 = 256;
/// The first beam of a search that may be stopped at any time.
const QUICKEST: u64 = 16;

/// A search under way. Only its [`Request`] needs saving: it can always be run again.
pub struct Search {
    judge: Judge,
    roots: Roots,
    random: Pcg32,
    scratch: Scratch,
    /// The pass under way; `None` once the search is over.
    pass: Option<Pass>,
    passes: u64,
    tally: Tally,
    nodes: u64,
}

impl Search {
    /// Sets a search up, which takes microseconds.
    pub fn new(request: Request) -> Self {
        Self::with_network(request, Network::trained())
    }

    /// The same, with a network that is being trained or tried.
    pub fn with_network(request: Request, network: Arc<Network>) -> Self {
        let roots = Roots::new(&request);
        let mut search = Self {
            random: Pcg32::seed_from_u64(request.seed),
            judge: Judge::new(request, network),
            scratch: Scratch::new(),
            pass: None,
            passes: 0,
            tally: Tally::new(roots.codes.len()),
            roots,
            nodes: 0,
        };
        search.begin_pass();
        search
    }

    /// Scores about `nodes` more placements, and says whether the search is over.
    pub fn run(&mut self, nodes: u64) -> bool {
        let until = self.nodes.saturating_add(nodes);
        while let Some(pass) = &mut self.pass
            && self.nodes < until
        {
            self.nodes += pass.step(&self.judge, &self.roots.codes, &mut self.scratch);
            if let Some(pass) = self.pass.take_if(|pass| pass.is_done()) {
                self.tally.add(pass);
                self.begin_pass();
            }
        }
        self.pass.is_none()
    }

    fn begin_pass(&mut self) {
        let Some(width) = self.next_width() else {
            return;
        };
        let future = Future::guess(&self.judge, &mut self.random);
        self.pass = Some(Pass::new(
            &self.judge,
            future,
            self.roots.codes.len(),
            width as usize,
        ));
        self.passes += 1;
    }

    fn next_width(&self) -> Option<u64> {
        let request = &self.judge.request;
        if self.roots.codes.is_empty() {
            return None;
        }
        // The first ply has one parent however wide the beam is.
        let cost_of_one = BRANCHING * (request.plies() as u64 - 1).max(1);
        match (request.nodes, request.is_uncertain()) {
            (Some(budget), false) => {
                (self.passes == 0).then_some((budget / cost_of_one).clamp(1, WIDEST))
            }
            (Some(budget), true) => {
                let total = (budget / cost_of_one).max(1);
                let passes = total.div_ceil(WIDE_ENOUGH);
                (self.passes < passes).then_some(total / passes)
            }
            (None, false) => Some(QUICKEST << (2 * self.passes)).filter(|&width| width <= WIDEST),
            (None, true) => Some(WIDE_ENOUGH.min(QUICKEST << (2 * self.passes.min(4)))),
        }
    }
}
