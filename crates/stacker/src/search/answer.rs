//! What a search found, and why.

use serde::{Deserialize, Serialize};

use super::{
    Search,
    judge::DEATH,
    pass::Pass,
    weights::{FIRST_OF_POSITION, LINE, TERMS, WORDS},
};
use crate::{Board, Placement};

/// Reasons given at most.
const REASONS: usize = 4;
/// A smaller difference, in lines, is no reason.
const NEGLIGIBLE: f32 = 0.05;

/// A search's findings. Scores are in lines sent, like the weights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Every move that can be made now, best first. Empty only if there is none.
    pub ranked: Vec<Candidate>,
    /// The best move and those meant to follow it, as far as the previews reach and until garbage
    /// rises. Each is on the board that the ones before it leave, with their lines cleared.
    pub plan: Vec<Placement>,
    /// Where the best line differs most from the runner-up's, its greatest advantage first.
    pub reasons: Vec<Reason>,
    /// Pieces looked at.
    pub depth: u32,
    /// Placements made and scored.
    pub nodes: u64,
}

/// A move that can be made now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Where the piece locks.
    pub placement: Placement,
    /// Hold comes first, and the piece that it brings starts from its spawn.
    pub hold: bool,
    /// It ends the game at once. Such moves rank last.
    pub fatal: bool,
    /// What its best line is worth.
    pub score: f32,
}

/// One term of the evaluation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The term in a player's words, such as "holes" or "a T-slot".
    pub words: String,
    /// How much better the best line does on it; negative for a price that it pays.
    pub score: f32,
}

impl Search {
    /// The findings so far. If not even one pass has ended, it finishes that first.
    pub fn answer(&mut self) -> Answer {
        let mut answer = self.ranking();
        if let Some(pass) = &self.regrets.shown {
            let order = self.regrets.order();
            answer.plan.extend(self.sequel(pass, order[0]));
            if let [best, second, ..] = order[..] {
                answer.reasons = self.reasons(pass, best, second);
            }
        }
        answer
    }

    /// The same with no reasons and a plan of one move, which saves a trainer much of a small search's time.
    pub fn ranking(&mut self) -> Answer {
        while self.regrets.shown.is_none() && !self.run(1) {}
        let order = self.regrets.order();
        let searched = self.roots.codes.len();
        let candidate = |index: usize| {
            let root = self.roots.all[index];
            let score = match root.fatal {
                false => self.regrets.score(index),
                true => {
                    order.last().map_or(0, |&worst| self.regrets.score(worst)) - i64::from(DEATH)
                }
            };
            Candidate {
                placement: root.placement,
                hold: root.hold,
                fatal: root.fatal,
                score: score as f32 / LINE as f32,
            }
        };
        let ranked: Vec<_> = order
            .iter()
            .copied()
            .chain(searched..self.roots.all.len())
            .map(candidate)
            .collect();
        Answer {
            plan: ranked
                .first()
                .map(|best| best.placement)
                .into_iter()
                .collect(),
            ranked,
            reasons: Vec::new(),
            depth: (self.regrets.shown.as_ref()).map_or(0, |pass| pass.layers.len() as u32 - 1),
            nodes: self.nodes,
        }
    }

    /// What one of an answer's moves earns by itself, in lines, without the position that it leaves.
    pub fn earnings(&self, candidate: Candidate) -> f32 {
        let mut roots = self.roots.all.iter().zip(&self.roots.codes);
        let root = roots.find(|(root, _)| root.placement == candidate.placement);
        root.zip(self.regrets.shown.as_ref())
            .map_or(0.0, |((_, &code), pass)| {
                pass.replay(&self.judge, 0, 0, code).earned.0[0] as i32 as f32 / LINE as f32
            })
    }

    /// The moves after a root that rest on nothing guessed.
    fn sequel(&self, pass: &Pass, root: usize) -> Vec<Placement> {
        let request = &self.judge.request;
        let line = pass.line(root);
        let mut board = request.board;
        let without_garbage = line.windows(2).take_while(|pair| {
            board.lock(pair[0].code.placement());
            board == Board::from(pair[0].state.columns.map(u64::from))
        });
        without_garbage
            .map(|pair| pair[1].code.placement())
            .take(request.known_plies() - 1)
            .collect()
    }

    fn reasons(&self, pass: &Pass, best: usize, second: usize) -> Vec<Reason> {
        let lines = [best, second].map(|root| {
            let sequel = pass
                .line(root)
                .into_iter()
                .skip(1)
                .map(|node| (node.parent, node.code));
            [(0, self.roots.codes[root])]
                .into_iter()
                .chain(sequel)
                .collect::<Vec<_>>()
        });
        let plies = lines[0].len().min(lines[1].len());
        let [best, second] = lines.map(|line| {
            let mut totals = [0.0; TERMS];
            for (ply, &(parent, code)) in line[..plies].iter().enumerate() {
                let counts = pass.replay(&self.judge, ply, parent, code).counts;
                totals[FIRST_OF_POSITION..].fill(0.0);
                for (term, total) in totals.iter_mut().enumerate() {
                    *total += self.judge.worth(term, counts[term].0[0]) as f32 / LINE as f32;
                }
            }
            totals
        });
        let mut reasons: Vec<_> = (0..TERMS)
            .map(|term| (WORDS[term], best[term] - second[term]))
            .filter(|(_, score)| score.abs() >= NEGLIGIBLE)
            .collect();
        reasons.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        reasons.truncate(REASONS);
        reasons.sort_by(|a, b| b.1.total_cmp(&a.1));
        reasons
            .into_iter()
            .map(|(words, score)| Reason {
                words: words.into(),
                score,
            })
            .collect()
    }
}
