//! One use of a tool, from its coming down to its lifting, by a pointer or by keys.

use physics::Cell;

use super::state::{Editor, Gesture};
use super::tools::{Area, Tool, paint};

impl Editor {
    /// Brings the tool down at the cursor.
    pub(super) fn begin(&mut self, paints: bool) {
        let carried = self.selection.filter(|area| area.contains(self.cursor));
        self.document.end_stroke();
        self.gesture = Some(Gesture {
            before: self.document.level().clone(),
            from: self.cursor,
            paints: paints && !self.is_erasing,
            carried,
        });
        self.move_to(self.cursor);
    }

    /// Moves the cursor, and the tool if it is down.
    pub(super) fn move_to(&mut self, to: Cell) {
        let last = std::mem::replace(&mut self.cursor, to);
        let Some(Gesture {
            before,
            from,
            paints,
            carried,
        }) = &self.gesture
        else {
            return;
        };
        self.document.stroke(|level| {
            if self.tool.spans() {
                level.clone_from(before);
            }
            let start = if self.tool.spans() { *from } else { last };
            let cells = self.tool.cells(level, start, to);
            paint(level, &cells, self.brush, *paints, self.has_mirror);
            self.selection = (self.tool == Tool::Select).then(|| match carried {
                Some(area) => area.shift(level, *from, to),
                None => Area::between(*from, to),
            });
        });
        if self.tool == Tool::Fill {
            self.lift();
        }
    }

    pub(super) fn lift(&mut self) {
        self.gesture = None;
        self.document.end_stroke();
    }

    /// Takes back what the tool has done since it came down, and unmarks any area.
    pub(super) fn let_go(&mut self) {
        if self.gesture.take().is_some() {
            self.document.cancel_stroke();
        }
        self.selection = None;
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.let_go();
        self.tool = tool;
    }

    /// What the key for painting, or for erasing, does.
    pub(super) fn press_tool(&mut self, paints: bool) {
        match (&self.gesture, self.selection) {
            (Some(_), _) => self.lift(),
            (None, Some(area)) if !paints => self.document.edit(|level| area.clear(level)),
            (None, _) => self.begin(paints),
        }
        if !self.tool.spans() {
            self.lift();
        }
    }
}
