//! Averages the passes of a search, each weighted by its width.

use super::pass::Pass;

pub(super) struct MeanRegrets {
    weight: i64,
    best: i64,
    regrets: Vec<i64>,
    /// The pass whose lines are shown: of those seen, the one that rates the leading move best.
    pub(super) shown: Option<Pass>,
}

impl MeanRegrets {
    pub(super) fn new(roots: usize) -> Self {
        Self {
            weight: 0,
            best: 0,
            regrets: vec![0; roots],
            shown: None,
        }
    }

    pub(super) fn add(&mut self, pass: Pass) {
        let weight = pass.width as i64;
        self.weight += weight;
        self.best += weight * i64::from(pass.best);
        for (total, &regret) in self.regrets.iter_mut().zip(&pass.regrets) {
            *total += weight * i64::from(regret);
        }
        let leader = self.order()[0];
        if self
            .shown
            .as_ref()
            .is_none_or(|shown| pass.regrets[leader] <= shown.regrets[leader])
        {
            self.shown = Some(pass);
        }
    }

    /// The roots, best first.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.regrets.len()).collect();
        order.sort_by_key(|&root| self.regrets[root]);
        order
    }

    pub(super) fn score(&self, root: usize) -> i64 {
        (self.best - self.regrets[root]) / self.weight
    }
}
