//! The gaps that have been met, and where each piece leads from them. All queues share it.

use std::{collections::HashMap, ops::Range};

use foldhash::fast::FixedState;

use super::gap::Gap;
use crate::{Piece, Placement, Steering};

/// A search met more positions than it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are too many positions to search")]
pub struct TooHard;

/// A gap's number.
pub(super) type NodeId = u32;
/// In [`Node::edges`], a piece that has not been tried.
const UNTRIED: u32 = u32::MAX;

pub(super) struct Node {
    pub(super) gap: Gap,
    pub(super) pieces: u8,
    pub(super) imbalance: u8,
    /// For each piece, where its part of [`Graph::edges`] starts, and how long it is.
    edges: [u32; 7],
    lengths: [u8; 7],
}

pub(super) struct Graph {
    steering: Steering,
    nodes: Vec<Node>,
    numbers: HashMap<Gap, NodeId, FixedState>,
    edges: Vec<NodeId>,
    /// One piece's gaps with their holes, while they are sorted.
    found: Vec<(Gap, u32)>,
}

impl Graph {
    pub(super) fn new(steering: Steering) -> Self {
        Self {
            steering,
            nodes: Vec::new(),
            numbers: HashMap::default(),
            edges: Vec::new(),
            found: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.steering);
    }

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub(super) fn number(&mut self, gap: Gap) -> NodeId {
        *self.numbers.entry(gap).or_insert_with(|| {
            self.nodes.push(Node {
                gap,
                pieces: gap.pieces() as u8,
                imbalance: gap.imbalance() as u8,
                edges: [UNTRIED; 7],
                lengths: [0; 7],
            });
            self.nodes.len() as NodeId - 1
        })
    }

    /// The ways to place a piece, for [`Self::end_of`]. Those that leave the fewest holes are first.
    pub(super) fn edges(&mut self, from: NodeId, piece: Piece) -> Range<usize> {
        if self.node(from).edges[piece as usize] == UNTRIED {
            self.expand(from, piece);
        }
        let node = self.node(from);
        let start = node.edges[piece as usize] as usize;
        start..start + usize::from(node.lengths[piece as usize])
    }

    pub(super) fn end_of(&self, edge: usize) -> NodeId {
        self.edges[edge]
    }

    fn expand(&mut self, from: NodeId, piece: Piece) {
        let gap = self.node(from).gap;
        let (board, mut found) = (gap.board(), std::mem::take(&mut self.found));
        let moves = self.steering.moves_from_spawn(&board, piece);
        found.extend(moves.locations().filter_map(|at| gap.after(board, at)));
        found.sort_by_key(|&(_, holes)| holes);
        let node = &mut self.nodes[from as usize];
        node.edges[piece as usize] = self.edges.len() as u32;
        node.lengths[piece as usize] = found.len() as u8;
        for (gap, _) in found.drain(..) {
            let number = self.number(gap);
            self.edges.push(number);
        }
        self.found = found;
    }

    /// The placement that an edge stands for, with the best spin that it can have.
    pub(super) fn placement(&self, from: NodeId, piece: Piece, to: NodeId) -> Option<Placement> {
        let (gap, next) = (self.node(from).gap, self.node(to).gap);
        let leads_there = |placement: &Placement| {
            (gap.after(gap.board(), placement.location)).is_some_and(|(gap, _)| gap == next)
        };
        let moves = self.steering.moves_from_spawn(&gap.board(), piece);
        moves.iter().filter(leads_there).last()
    }
}
