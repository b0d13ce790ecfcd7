//! Undo and redo, by piece and by change.

use std::collections::VecDeque;

use crate::rules::SavedWell;

const MOST_STEPS: usize = 1000;

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<SavedWell>,
    /// As it was when its piece came, or after the last change.
    pub now: Option<SavedWell>,
    undone: Vec<SavedWell>,
}

impl History {
    pub(super) fn push(&mut self, well: SavedWell) {
        self.past.extend(self.now.replace(well));
        self.past
            .drain(..self.past.len().saturating_sub(MOST_STEPS));
        self.undone.clear();
    }

    pub(super) fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.undone.extend(self.now.replace(earlier));
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.past.extend(self.now.replace(later));
        }
    }
}
