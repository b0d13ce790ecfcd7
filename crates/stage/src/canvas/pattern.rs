//! Patterns, so that colour is never the only cue.

use bevy::prelude::*;

use super::Canvas;

const INK: Color = Color::srgba(0.0, 0.0, 0.0, 0.85);

impl Canvas {
    /// Marks a brick or a block with one of eight patterns, if the player has asked for them.
    pub fn pattern(&mut self, on: Rect, number: usize) {
        if !self.comfort.patterns {
            return;
        }
        let (centre, reach) = (on.center(), on.half_size().min_element() * 0.55);
        let width = reach * 0.45;
        let strokes: &[Vec2] = match number % 8 {
            0 => return self.circle(centre, reach * 0.6, INK),
            1 => return self.ring(centre, reach, width, INK),
            2 => &[Vec2::X],
            3 => &[Vec2::Y],
            4 => &[Vec2::ONE],
            5 => &[Vec2::new(1.0, -1.0)],
            6 => &[Vec2::X, Vec2::Y],
            _ => &[Vec2::ONE, Vec2::new(1.0, -1.0)],
        };
        for &stroke in strokes {
            self.line(centre - stroke * reach, centre + stroke * reach, width, INK);
        }
    }
}
