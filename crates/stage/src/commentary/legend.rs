//! What each mark of a drawing means, in rows under the canvas.

use bevy::prelude::*;

use super::wrap::width_of;
use crate::theme::DIM;
use crate::{Align, Canvas, Label};

/// A view that is smaller than this, whichever way up, has no legend.
const SMALLEST_ROOM: [f32; 2] = [300.0, 600.0];
/// In the window's pixels.
const TEXT_SIZE: f32 = 14.0;
const ROW_HEIGHT: f32 = 19.0;
const MARK_WIDTH: f32 = 26.0;
const GAP: f32 = 14.0;

/// One mark of a drawing, and what it means.
#[derive(Clone, Copy, Debug)]
pub struct LegendEntry {
    /// A few words.
    pub words: &'static str,
    /// Draws it round the origin, within 20 units by 14.
    pub mark: fn(&mut Canvas),
}

#[derive(Default)]
pub(super) struct Legend {
    /// What the game has asked for in this frame.
    pub asked: &'static [LegendEntry],
    shown: &'static [LegendEntry],
    /// The width that they were arranged for, and the left end of each, from the top middle.
    width: f32,
    places: Vec<Vec2>,
}

impl Legend {
    /// Puts what was asked for in centred rows, and gives their height.
    pub(super) fn arrange(&mut self, room: Vec2) -> f32 {
        let fits = room.min_element() >= SMALLEST_ROOM[0] && room.max_element() >= SMALLEST_ROOM[1];
        let asked = std::mem::take(&mut self.asked);
        let asked = if fits { asked } else { &[] };
        if !std::ptr::eq(asked, self.shown) || self.width != room.x {
            (self.shown, self.width) = (asked, room.x);
            self.places = places(asked, room.x);
        }
        (self.places.last()).map_or(0.0, |last| ROW_HEIGHT / 2.0 - last.y)
    }

    /// Writes it under the height `top`, on a canvas whose unit is a pixel.
    pub(super) fn write(&self, canvas: &mut Canvas, top: f32) {
        for (entry, place) in self.shown.iter().zip(&self.places) {
            let at = (*place + Vec2::Y * top).round();
            canvas.within(at + Vec2::X * 10.0, 1.0, entry.mark);
            let label = Label::fixed(entry.words, at + Vec2::X * MARK_WIDTH, TEXT_SIZE);
            canvas.label(label.colour(DIM).align(Align::Left));
        }
    }
}

fn places(entries: &[LegendEntry], room: f32) -> Vec<Vec2> {
    let mut rows: Vec<Vec<f32>> = Vec::new();
    for entry in entries {
        let width = MARK_WIDTH + width_of(entry.words) * TEXT_SIZE + GAP;
        match rows.last_mut() {
            Some(row) if row.iter().sum::<f32>() + width <= room => row.push(width),
            _ => rows.push(vec![width]),
        }
    }
    let mut places = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut x = (GAP - row.iter().sum::<f32>()) / 2.0;
        for width in row {
            places.push(Vec2::new(x, -ROW_HEIGHT * (index as f32 + 0.5)));
            x += width;
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legend_takes_more_rows_on_a_phone_and_none_in_a_small_view() {
        static ENTRIES: [LegendEntry; 4] = [LegendEntry {
            words: "Where it aims",
            mark: |_| {},
        }; 4];
        let mut legend = Legend::default();
        let rooms = [(1272.0, 680.0), (382.0, 760.0), (400.0, 300.0)];
        let rows = rooms.map(|room| {
            legend.asked = &ENTRIES;
            legend.arrange(room.into()) / ROW_HEIGHT
        });
        assert_eq!(rows, [1.0, 2.0, 0.0]);
    }
}
