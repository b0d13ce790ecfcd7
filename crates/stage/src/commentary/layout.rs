//! Where the sentences go, in the window's pixels from the middle of the canvas.

use bevy::prelude::*;

/// A view that is smaller than this, whichever way up, has no sentences.
const SMALLEST_ROOM: [f32; 2] = [240.0, 350.0];
/// A view of this size has the larger text.
const ROOMY: Vec2 = Vec2::new(1100.0, 560.0);
/// The width that a long sentence needs, in text that is one unit tall.
const LONG_SENTENCE: f32 = 29.0;
const MOST_LINES: usize = 4;
const LEADING: f32 = 1.25;
/// Between a sentence and what is beside it.
const GAP: f32 = 6.0;

/// The margin that a sentence is in. The left and the right are halves of the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Above,
    Below,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Above, Self::Below];

    /// The one for a point of a canvas of this size.
    pub(super) fn of(point: Vec2, size: Vec2) -> Self {
        match (point / size * 8.0).into() {
            (..-1.0, _) => Self::Left,
            (1.0.., _) => Self::Right,
            (_, 1.0..) => Self::Above,
            _ => Self::Below,
        }
    }
}

/// The margins of one view. They depend on who speaks and never on what is said, so that the
/// canvas keeps its size.
#[derive(Default)]
pub(super) struct Layout {
    /// Above and below.
    pub margins: [f32; 2],
    room: Vec2,
    text_size: f32,
    /// The height of the two halves, which a sentence across the whole width goes under.
    halves: f32,
}

/// The place of one sentence.
pub(super) struct Slot {
    /// Its lines stay within this.
    pub area: Rect,
    /// They are centred as near to this as they can be.
    pub middle: f32,
    pub text_size: f32,
    pub lines: usize,
}

impl Slot {
    /// The middle of a line, in a sentence that is `width` wide and has `count` of them.
    pub(super) fn place(&self, line: usize, count: usize, width: f32) -> Vec2 {
        let slack = (self.area.width() - width).max(0.0) / 2.0;
        let centre = self.area.center();
        let x = self.middle.clamp(centre.x - slack, centre.x + slack);
        let rise = (count - 1) as f32 / 2.0 - line as f32;
        Vec2::new(x, centre.y + rise * self.text_size * LEADING).round()
    }
}

impl Layout {
    /// For a view with so much room, and speakers on these [sides](Side::ALL).
    pub(super) fn new(room: Vec2, [left, right, above, below]: [bool; 4]) -> Self {
        if !(room.min_element() >= SMALLEST_ROOM[0] && room.max_element() >= SMALLEST_ROOM[1]) {
            return Self::default();
        }
        let text_size = if room.cmpge(ROOMY).all() { 18.0 } else { 14.0 };
        let mut layout = Self {
            room,
            text_size,
            ..default()
        };
        let height = |side, speaks: bool| f32::from(speaks) * layout.height(side);
        let (above, below) = (height(Side::Above, above), height(Side::Below, below));
        layout.halves = height(Side::Left, left || right);
        layout.margins = [above, layout.halves + below];
        layout
    }

    /// The place on one side of a canvas that has this half size.
    pub(super) fn slot(&self, side: Side, half: Vec2) -> Option<Slot> {
        let (edge, height) = (self.room.x / 2.0 - GAP, self.height(side));
        let (middle, [left, right], top) = match side {
            Side::Left => (-half.x / 2.0, [-edge, -GAP], -half.y),
            Side::Right => (half.x / 2.0, [GAP, edge], -half.y),
            Side::Above => (0.0, [-edge, edge], half.y + height),
            Side::Below => (0.0, [-edge, edge], -half.y - self.halves),
        };
        (self.text_size > 0.0).then(|| Slot {
            area: Rect::new(left, top - height, right, top),
            middle,
            text_size: self.text_size,
            lines: self.lines(side),
        })
    }

    fn lines(&self, side: Side) -> usize {
        let width = match side {
            Side::Left | Side::Right => self.room.x / 2.0 - 2.0 * GAP,
            Side::Above | Side::Below => self.room.x - 2.0 * GAP,
        };
        ((LONG_SENTENCE * self.text_size / width).ceil() as usize).clamp(1, MOST_LINES)
    }

    fn height(&self, side: Side) -> f32 {
        (self.lines(side) as f32 * self.text_size * LEADING + GAP).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_lie_clear_of_the_canvas_and_of_each_other() {
        for room in [(1272.0, 680.0), (382.0, 760.0), (836.0, 340.0)].map(Vec2::from) {
            let layout = Layout::new(room, [true; 4]);
            let half = Vec2::new(room.x, room.y - layout.margins.iter().sum::<f32>()) / 2.0;
            let mut taken = vec![Rect::from_center_half_size(Vec2::ZERO, half)];
            for side in Side::ALL {
                let slot = layout.slot(side, half).unwrap();
                assert!(slot.text_size >= 14.0);
                assert!(taken.iter().all(|it| it.intersect(slot.area).is_empty()));
                taken.push(slot.area);
            }
            let all = taken.into_iter().reduce(|a, b| a.union(b)).unwrap();
            assert_eq!(all.size(), room);
        }
    }

    #[test]
    fn a_small_view_keeps_all_of_its_room() {
        let layout = Layout::new(Vec2::new(300.0, 170.0), [true; 4]);
        assert_eq!(layout.margins, [0.0; 2]);
    }
}
