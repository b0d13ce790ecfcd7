//! Two playfields on one canvas: side by side, or one above the other where that shows them larger.

use bevy::prelude::*;

use super::Canvas;

impl Canvas {
    /// Sizes the canvas for `count` panes of one size: one, or one for each of two seats.
    pub fn divide(&mut self, count: usize, pane: Vec2) {
        let scale = |along: Vec2| (self.room / (pane + pane * along)).min_element();
        self.to_second_pane = match count {
            ..2 => Vec2::ZERO,
            _ if scale(Vec2::Y) > scale(Vec2::X) => pane * Vec2::Y,
            _ => pane * Vec2::X,
        };
        self.size = pane + self.to_second_pane;
    }

    /// The middle of a pane. The first is on the left, or below.
    pub fn pane(&self, index: usize) -> Vec2 {
        self.to_second_pane * if index == 0 { -0.5 } else { 0.5 }
    }

    /// Draws with the origin in the middle of a pane.
    pub fn in_pane(&mut self, index: usize, draw: impl FnOnce(&mut Self)) {
        self.within(self.pane(index), 1.0, draw);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_panes_stack_only_in_a_tall_room() {
        let second_pane = |count, room| {
            let mut canvas = Canvas { room, ..default() };
            canvas.divide(count, Vec2::new(600.0, 700.0));
            canvas.pane(1)
        };
        let (wide, tall) = (Vec2::new(800.0, 600.0), Vec2::new(600.0, 1000.0));
        assert_eq!(second_pane(2, wide), Vec2::new(300.0, 0.0));
        assert_eq!(second_pane(2, tall), Vec2::new(0.0, 350.0));
        assert_eq!(second_pane(1, tall), Vec2::ZERO);
    }
}
