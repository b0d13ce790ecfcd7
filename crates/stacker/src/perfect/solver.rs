//! A depth-first search that remembers what it finds from one queue to the next.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{
    gap::{Gap, MOST_ROWS},
    graph::{Graph, NodeId, TooHard},
    pieces::Pieces,
};
use crate::{Board, Piece, Placement, Steering};

/// With so few pieces to go, searching again is quicker than looking the answer up.
const NOT_WORTH_REMEMBERING: u8 = 1;

/// Finds perfect clears of one board, for any number of queues.
pub struct Solver {
    /// One for each number of rows that might clear, the fewest first.
    gaps: Vec<Gap>,
    graph: Graph,
    known: HashMap<(NodeId, Pieces), bool, FixedState>,
    most_positions: usize,
}

impl Solver {
    /// For clears in which no piece lies above `rows`, which counts as [`MOST_ROWS`] at most.
    /// It keeps about `most_positions`, of some 60 bytes each, and gives up on a queue that needs more.
    pub fn new(board: Board, rows: u32, steering: Steering, most_positions: usize) -> Self {
        let heights = 1..=rows.min(MOST_ROWS);
        Self {
            gaps: heights.filter_map(|rows| Gap::new(&board, rows)).collect(),
            graph: Graph::new(steering),
            known: HashMap::default(),
            most_positions,
        }
    }

    /// Whether a queue can clear the board. A held piece goes first in it, and only its first 21
    /// pieces count.
    pub fn clears(&mut self, queue: &[Piece]) -> Result<bool, TooHard> {
        Ok(self.start(queue)?.is_some())
    }

    /// The placements of a clear with the fewest rows. Each is on the board that the ones before it
    /// leave, with their lines cleared.
    pub fn solve(&mut self, queue: &[Piece]) -> Result<Option<Vec<Placement>>, TooHard> {
        let Some((mut node, mut pieces)) = self.start(queue)? else {
            return Ok(None);
        };
        let mut solution = Vec::new();
        while let Some((piece, next, rest)) = self.first_step(node, pieces)? {
            solution.extend(self.graph.placement(node, piece, next));
            (node, pieces) = (next, rest);
        }
        Ok(Some(solution))
    }

    fn positions(&self) -> usize {
        self.graph.len() + self.known.len()
    }

    /// The lowest gap that a queue fills.
    fn start(&mut self, queue: &[Piece]) -> Result<Option<(NodeId, Pieces)>, TooHard> {
        let had_room_taken = self.positions() > 0;
        self.try_gaps(queue).or_else(|too_hard| {
            self.graph.clear();
            self.known.clear();
            match had_room_taken {
                true => self.try_gaps(queue),
                false => Err(too_hard),
            }
        })
    }

    fn try_gaps(&mut self, queue: &[Piece]) -> Result<Option<(NodeId, Pieces)>, TooHard> {
        for index in 0..self.gaps.len() {
            let gap = self.gaps[index];
            if let Some(pieces) = Pieces::new(queue, gap.pieces()) {
                let node = self.graph.number(gap);
                if self.fills(node, pieces)? {
                    return Ok(Some((node, pieces)));
                }
            }
        }
        Ok(None)
    }

    fn fills(&mut self, id: NodeId, pieces: Pieces) -> Result<bool, TooHard> {
        let node = self.graph.node(id);
        if node.pieces == 0 {
            return Ok(true);
        } else if !pieces.can_balance(node.imbalance.into(), node.pieces.into()) {
            return Ok(false);
        } else if node.pieces <= NOT_WORTH_REMEMBERING {
            return Ok(self.first_step(id, pieces)?.is_some());
        } else if let Some(&fills) = self.known.get(&(id, pieces)) {
            return Ok(fills);
        } else if self.positions() > self.most_positions {
            return Err(TooHard);
        }
        let fills = self.first_step(id, pieces)?.is_some();
        self.known.insert((id, pieces), fills);
        Ok(fills)
    }

    /// A piece that leads to a clear, with the gap and the pieces that it leaves.
    fn first_step(
        &mut self,
        from: NodeId,
        pieces: Pieces,
    ) -> Result<Option<(Piece, NodeId, Pieces)>, TooHard> {
        for (piece, rest) in pieces.choices() {
            for edge in self.graph.edges(from, piece) {
                let next = self.graph.end_of(edge);
                if self.fills(next, rest)? {
                    return Ok(Some((piece, next, rest)));
                }
            }
        }
        Ok(None)
    }
}
