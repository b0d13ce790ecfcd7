//! Keeps the best positions of one depth, with transpositions merged.

use std::cmp::Reverse;

use super::state::State;
use crate::moves::batch::Code;

/// A position, and the line of play that leads to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) state: State<u32>,
    /// What the line's moves have earned.
    pub(super) earned: i32,
    /// That, and the position's value.
    pub(super) score: i32,
    /// The network's part in that value.
    pub(super) correction: i32,
    /// The line's first move, as an index into the roots.
    pub(super) root: u16,
    /// The position before, as an index into the layer before.
    pub(super) parent: u16,
    /// The move from there.
    pub(super) code: Code,
}

pub(super) struct Beam {
    width: usize,
    /// Up to twice the width, so that pruning is rare.
    nodes: Vec<Node>,
    /// An open-addressed index of `nodes`, at most half full.
    slots: Vec<u16>,
    /// A score that cannot get in.
    floor: i32,
}

const FREE: u16 = u16::MAX;

impl Beam {
    pub(super) fn new(width: usize) -> Self {
        Self {
            width,
            nodes: Vec::with_capacity(2 * width),
            slots: vec![FREE; (4 * width).next_power_of_two()],
            floor: i32::MIN,
        }
    }

    pub(super) fn admits(&self, score: i32) -> bool {
        score > self.floor
    }

    /// Of two lines to one position, the better stays; the first, if they tie.
    pub(super) fn offer(&mut self, node: Node) {
        let slot = self.slot(&node.state);
        match self.nodes.get_mut(usize::from(self.slots[slot])) {
            Some(twin) if twin.score >= node.score => {}
            Some(twin) => *twin = node,
            None => {
                self.slots[slot] = self.nodes.len() as u16;
                self.nodes.push(node);
            }
        }
        if self.nodes.len() == 2 * self.width {
            self.nodes = self.take();
            self.floor = self.nodes[self.width - 1].score;
            for index in 0..self.width {
                let slot = self.slot(&self.nodes[index].state);
                self.slots[slot] = index as u16;
            }
        }
    }

    /// The best nodes, best first. The beam is left empty.
    pub(super) fn take(&mut self) -> Vec<Node> {
        let mut order: Vec<_> = (0u16..)
            .zip(&self.nodes)
            .map(|(index, node)| (Reverse(node.score), index))
            .collect();
        order.sort_unstable();
        let best = order
            .iter()
            .take(self.width)
            .map(|&(_, index)| self.nodes[usize::from(index)])
            .collect();
        self.nodes.clear();
        self.slots.fill(FREE);
        self.floor = i32::MIN;
        best
    }

    /// The slot that holds a state, or the free one where it belongs.
    fn slot(&self, state: &State<u32>) -> usize {
        let mut slot = (state.hash() >> 40) as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.nodes.get(usize::from(self.slots[slot])) {
                Some(node) if !node.state.is_twin(state) => slot += 1,
                _ => return slot,
            }
        }
    }
}
