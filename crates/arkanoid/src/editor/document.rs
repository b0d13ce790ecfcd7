//! The levels being edited, and every change to them, with undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::levels::{Level, MAX_LEVELS};

/// Changes that can be undone. A step shares every level but the changed one with its neighbour.
const MAX_UNDO: usize = 500;

#[derive(Clone, PartialEq)]
struct Version {
    /// Never empty.
    levels: Vec<Arc<Level>>,
    current: usize,
}

/// A level file in the editor.
pub(super) struct Document {
    now: Version,
    undo: VecDeque<Version>,
    redo: Vec<Version>,
    saved: Vec<Arc<Level>>,
    /// Whether the last change is still open: a drag is one step.
    in_stroke: bool,
}

impl Document {
    /// Opens `levels`, or one blank level if there are none.
    pub(super) fn new(levels: Vec<Level>) -> Self {
        let mut levels: Vec<_> = levels.into_iter().map(Arc::new).collect();
        if levels.is_empty() {
            levels.push(Arc::new(blank()));
        }
        Self {
            saved: levels.clone(),
            now: Version { levels, current: 0 },
            undo: VecDeque::new(),
            redo: Vec::new(),
            in_stroke: false,
        }
    }

    pub(super) fn level(&self) -> &Level {
        &self.now.levels[self.now.current]
    }

    pub(super) fn nth(&self, index: usize) -> &Level {
        &self.now.levels[index]
    }

    pub(super) fn levels(&self) -> Vec<Level> {
        self.now
            .levels
            .iter()
            .map(|level| Level::clone(level))
            .collect()
    }

    /// The index of the level on show, and how many there are.
    pub(super) fn place(&self) -> (usize, usize) {
        (self.now.current, self.now.levels.len())
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.now.levels != self.saved
    }

    /// The levels, if they differ from those that were saved.
    pub(super) fn unsaved(&self) -> Option<Vec<Level>> {
        self.has_unsaved_work().then(|| self.levels())
    }

    pub(super) fn mark_unsaved(&mut self) {
        self.saved.clear();
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved = self.now.levels.clone();
    }

    /// Changes the level on show, as part of the current stroke.
    pub(super) fn stroke(&mut self, change: impl FnOnce(&mut Level)) {
        self.change(|version| change(Arc::make_mut(&mut version.levels[version.current])));
    }

    pub(super) fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    /// Takes the current stroke back, as if it had never been.
    pub(super) fn cancel_stroke(&mut self) {
        if std::mem::take(&mut self.in_stroke) {
            self.undo();
            self.redo.clear();
        }
    }

    /// Moves the right and the bottom edge of the map.
    pub(super) fn resize(&mut self, columns: usize, rows: usize) {
        self.edit(|level| *level = level.resized(columns, rows));
    }

    /// Changes the level on show, as one step.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        self.end_stroke();
        self.stroke(change);
        self.end_stroke();
    }

    /// Shows the level `by` places further on, going round at the ends.
    pub(super) fn turn(&mut self, by: isize) {
        let count = self.now.levels.len() as isize;
        self.show((self.now.current as isize + by).rem_euclid(count) as usize);
    }

    pub(super) fn show(&mut self, index: usize) {
        self.now.current = index.min(self.now.levels.len() - 1);
        self.end_stroke();
    }

    /// Adds a level, or a blank one, after the one on show, and shows it.
    pub(super) fn add_level(&mut self, level: Option<Level>) {
        self.rearrange(|version| {
            if version.levels.len() < MAX_LEVELS {
                version.current += 1;
                version
                    .levels
                    .insert(version.current, Arc::new(level.unwrap_or_else(blank)));
            }
        });
    }

    /// Swaps the level on show with a neighbour, if it has one on that side.
    pub(super) fn move_level(&mut self, by: isize) {
        self.rearrange(|version| {
            let to = version
                .current
                .saturating_add_signed(by)
                .min(version.levels.len() - 1);
            version
                .levels
                .swap(std::mem::replace(&mut version.current, to), to);
        });
    }

    /// Removes the level on show. The only level is blanked instead.
    pub(super) fn remove_level(&mut self) {
        self.rearrange(|version| {
            version.levels.remove(version.current);
            if version.levels.is_empty() {
                version.levels.push(Arc::new(blank()));
            }
            version.current = version.current.min(version.levels.len() - 1);
        });
    }

    pub(super) fn undo(&mut self) {
        self.end_stroke();
        if let Some(earlier) = self.undo.pop_back() {
            self.redo.push(std::mem::replace(&mut self.now, earlier));
        }
    }

    pub(super) fn redo(&mut self) {
        self.end_stroke();
        if let Some(later) = self.redo.pop() {
            self.undo.push_back(std::mem::replace(&mut self.now, later));
        }
    }

    fn rearrange(&mut self, change: impl FnOnce(&mut Version)) {
        self.end_stroke();
        self.change(change);
        self.end_stroke();
    }

    fn change(&mut self, change: impl FnOnce(&mut Version)) {
        let before = self.now.clone();
        change(&mut self.now);
        if self.now == before {
            return;
        }
        self.redo.clear();
        if !std::mem::replace(&mut self.in_stroke, true) {
            if self.undo.len() == MAX_UNDO {
                self.undo.pop_front();
            }
            self.undo.push_back(before);
        }
    }
}

fn blank() -> Level {
    Level::empty(13, 18)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels::{Brick, cell_at};

    fn paint(document: &mut Document, column: usize) {
        document.stroke(|level| level.set_brick(cell_at(column, 0), Some(Brick::Plain)));
    }

    #[test]
    fn a_drag_is_undone_and_redone_as_one_step() {
        let mut document = Document::new(Vec::new());
        paint(&mut document, 0);
        document.end_stroke();
        (1..5).for_each(|column| paint(&mut document, column));
        document.undo();
        assert_eq!(document.level().bricks().count(), 1);
        document.redo();
        assert_eq!(document.level().bricks().count(), 5);
    }

    #[test]
    fn a_change_that_changes_nothing_keeps_what_can_be_redone() {
        let mut document = Document::new(Vec::new());
        paint(&mut document, 0);
        document.undo();
        document.edit(|level| level.set_brick(cell_at(3, 3), None));
        document.redo();
        assert_eq!(document.level().bricks().count(), 1);
    }

    #[test]
    fn undoing_back_to_the_saved_levels_leaves_no_unsaved_work() {
        let mut document = Document::new(Vec::new());
        paint(&mut document, 0);
        assert!(document.has_unsaved_work());
        document.undo();
        assert!(!document.has_unsaved_work());
    }

    #[test]
    fn a_level_that_is_moved_stays_on_show_and_stops_at_the_end() {
        let mut document = Document::new(Vec::new());
        paint(&mut document, 0);
        document.add_level(None);
        document.show(0);
        (0..3).for_each(|_| document.move_level(1));
        assert_eq!(
            (document.place(), document.level().bricks().count()),
            ((1, 2), 1)
        );
        document.undo();
        assert_eq!(document.nth(0).bricks().count(), 1);
    }

    #[test]
    fn a_removed_level_comes_back_on_show() {
        let mut document = Document::new(Vec::new());
        document.add_level(None);
        paint(&mut document, 0);
        document.remove_level();
        assert_eq!(document.place(), (0, 1));
        document.undo();
        assert_eq!(
            (document.place(), document.level().bricks().count()),
            ((1, 2), 1)
        );
    }
}
