//! One beam search through one guess at the future.

use super::{
    beam::{Beam, Node},
    future::Future,
    judge::{Children, Judge, Play},
    sieve::Sieve,
    state::State,
    weights::Term,
};
use crate::{
    Piece,
    lanes::{LANES, Lanes, dispatch},
    moves::batch::{Code, Generate, Placing, first_lanes},
};

/// No score of a line is this low.
const UNSEEN: i32 = i32::MIN;

/// Buffers that every pass reuses.
pub(super) struct Scratch {
    parents: State<Lanes>,
    codes: Vec<u32>,
    children: Box<Children>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self {
            parents: State::default(),
            codes: Vec::new(),
            children: Children::new(),
        }
    }
}

pub(super) struct Pass {
    pub(super) future: Future,
    pub(super) width: usize,
    /// The root alone, and then the beam after each ply, best first.
    pub(super) layers: Vec<Vec<Node>>,
    /// How far each root's best line was behind the best of all, at the last ply that it reached.
    /// A root that fell out of the beam is that far behind the worst line that stayed in.
    pub(super) regrets: Vec<i32>,
    /// The best score at the last ply.
    pub(super) best: i32,
    /// Nodes of the last layer that have been expanded.
    expanded: usize,
    /// Their children, and each root's best score among them.
    beam: Beam,
    best_by_root: Vec<i32>,
    /// In a long search, with each root's best estimate in it.
    sieve: Option<Sieve>,
    estimate_by_root: Vec<i32>,
}

impl Pass {
    pub(super) fn new(judge: &Judge, future: Future, roots: usize, width: usize) -> Self {
        let root = Node {
            state: State::root(&judge.request, &judge.variant),
            ..Node::default()
        };
        let mut pass = Self::after(vec![vec![root]], vec![0; roots], future, width);
        pass.sieve = judge.sifts().then(Sieve::default);
        pass
    }

    /// A pass that goes on from this one's last layer, through a future that has begun as its own.
    pub(super) fn branch(&self, future: Future, width: usize) -> Self {
        let mut layers = self.layers.clone();
        layers[self.layers.len() - 1].truncate(2 * width);
        Self {
            best: self.best,
            sieve: self.sieve.as_ref().map(|_| Sieve::default()),
            ..Self::after(layers, self.regrets.clone(), future, width)
        }
    }

    fn after(layers: Vec<Vec<Node>>, regrets: Vec<i32>, future: Future, width: usize) -> Self {
        Self {
            future,
            width,
            layers,
            best: 0,
            expanded: 0,
            beam: Beam::new(width),
            best_by_root: vec![UNSEEN; regrets.len()],
            estimate_by_root: vec![UNSEEN; regrets.len()],
            regrets,
            sieve: None,
        }
    }

    /// Whether it has reached its depth, or every line has lost.
    pub(super) fn is_done(&self) -> bool {
        self.layers.len() > self.future.plies.len() || self.layers.last().is_some_and(Vec::is_empty)
    }

    /// Works on up to sixteen nodes, and returns how many new placements that scored.
    pub(super) fn step(&mut self, judge: &Judge, roots: &[Code], scratch: &mut Scratch) -> u64 {
        let ply = &self.future.plies[self.layers.len() - 1];
        let layer = &self.layers[ply.index];
        let parents = &layer[self.expanded..layer.len().min(self.expanded + LANES)];
        let mut carried = [0; LANES];
        for (lane, parent) in parents.iter().enumerate() {
            scratch.parents.set_lane(lane, &parent.state);
            carried[lane] = parent
                .earned
                .saturating_add((parent.earned as f32 * judge.urgency) as i32);
        }
        scratch.codes.clear();
        let mut sieve = self.sieve.as_mut().filter(|_| ply.index > 0);
        let is_sifted = (sieve.as_mut()).is_some_and(|sieve| sieve.pour(&mut scratch.codes));
        match ply.index {
            0 => scratch.codes.extend(roots.iter().map(|code| code.0)),
            _ if is_sifted => {}
            _ => generate(judge, ply.piece, parents, scratch),
        }
        let mut sieve = sieve.filter(|_| !is_sifted);

        for (chunk, codes) in scratch.codes.chunks(LANES).enumerate() {
            let children = &mut *scratch.children;
            dispatch(Play {
                judge,
                future: &self.future,
                ply,
                parents: &scratch.parents,
                codes,
                consults_network: sieve.is_none(),
                children,
            });
            for (lane, &code) in codes.iter().enumerate() {
                let from = Code(code).lane();
                let earned = carried[from].saturating_add(children.earned.0[lane] as i32);
                let score = earned.saturating_add(children.value.0[lane] as i32);
                let root = if ply.index == 0 {
                    (chunk * LANES + lane) as u16
                } else {
                    parents[from].root
                };
                if let Some(sieve) = &mut sieve {
                    let estimate = score.saturating_add(parents[from].correction);
                    let best = &mut self.estimate_by_root[usize::from(root)];
                    *best = estimate.max(*best);
                    sieve.add(code, estimate);
                    continue;
                }
                let best = &mut self.best_by_root[usize::from(root)];
                *best = score.max(*best);
                if self.beam.admits(score) && children.dead >> lane & 1 == 0 {
                    let learned = Term::Learned as usize;
                    self.beam.offer(Node {
                        state: children.states.lane(lane),
                        earned,
                        score,
                        correction: judge.worth(learned, children.counts[learned].0[lane]),
                        root,
                        parent: (self.expanded + from) as u16,
                        code: Code(code),
                    });
                }
            }
        }
        self.expanded += parents.len();
        let is_through = self.expanded == layer.len();
        match sieve {
            Some(sieve) => {
                sieve.end_batch();
                if is_through {
                    sieve.shake(self.width);
                    self.expanded = 0;
                }
            }
            None if is_through => self.close_layer(),
            None => {}
        }
        if is_sifted {
            0
        } else {
            scratch.codes.len() as u64
        }
    }

    fn close_layer(&mut self) {
        self.layers.push(self.beam.take());
        self.expanded = 0;
        let Some(best) = self
            .best_by_root
            .iter()
            .copied()
            .max()
            .filter(|&best| best != UNSEEN)
        else {
            return;
        };
        self.best = best;
        let (done, layer) = (self.is_done(), &self.layers[self.layers.len() - 1]);
        let spread = layer
            .last()
            .map_or(0, |worst| best.saturating_sub(worst.score));
        for (root, regret) in self.regrets.iter_mut().enumerate() {
            let score = std::mem::replace(&mut self.best_by_root[root], UNSEEN);
            let estimate = std::mem::replace(&mut self.estimate_by_root[root], UNSEEN);
            if score != UNSEEN {
                *regret = best.saturating_sub(score);
            } else if estimate != UNSEEN {
                *regret = best.saturating_sub(estimate).max(spread);
            } else if done {
                *regret = regret.saturating_add(spread);
            }
            // Of roots that lead to one position, the one whose line was kept goes first.
            if done
                && layer
                    .first()
                    .is_some_and(|top| usize::from(top.root) != root)
            {
                *regret = regret.saturating_add(1);
            }
        }
    }

    /// The best line that begins with a root, as far as it stayed in the beam.
    pub(super) fn line(&self, root: usize) -> Vec<Node> {
        let mut line: Vec<Node> = Vec::new();
        for layer in self.layers[1..].iter().rev() {
            line.extend(match line.last() {
                Some(child) => layer.get(usize::from(child.parent)),
                None => layer.iter().find(|node| usize::from(node.root) == root),
            });
        }
        line.reverse();
        line
    }

    /// Makes one move again, to see its terms. They are in the first lane.
    pub(super) fn replay(
        &self,
        judge: &Judge,
        ply: usize,
        parent: u16,
        code: Code,
    ) -> Box<Children> {
        let (mut parents, mut children) = (State::default(), Children::new());
        parents.set_lane(0, &self.layers[ply][usize::from(parent)].state);
        dispatch(Play {
            judge,
            future: &self.future,
            ply: &self.future.plies[ply],
            parents: &parents,
            codes: &[code.on_first_board().0],
            consults_network: true,
            children: &mut children,
        });
        children
    }
}

/// Lists the placements of the dealt piece on every parent, and of each parent's held piece.
fn generate(judge: &Judge, dealt: Piece, parents: &[Node], scratch: &mut Scratch) {
    let mut holding = [0; Piece::ALL.len() + 1];
    let mut after_clear = 0;
    for (lane, parent) in parents.iter().enumerate() {
        holding[parent.state.reserve as usize] |= 1 << lane;
        after_clear |= u16::from(parent.state.combo > 0) << lane;
    }
    holding[dealt as usize] = first_lanes(parents.len());
    for (piece, active) in Piece::ALL
        .into_iter()
        .zip(holding)
        .filter(|&(_, active)| active != 0)
    {
        dispatch(Generate {
            boards: &scratch.parents.columns,
            active,
            piece,
            placing: Placing::Game {
                steering: judge.variant.steering(&judge.request),
                after_clear,
                held: piece != dealt,
            },
            list: &mut scratch.codes,
        });
    }
}
