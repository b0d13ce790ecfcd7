//! Two playfields on one canvas: side by side, or one above the other where that shows them larger.
//! Of more than two, a game features one or two, and lays them all out itself.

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
        (self.size, self.featured) = (pane + self.to_second_pane, None);
    }

    /// Features two panes of many, or one that is named twice, on a canvas of whichever of `sizes`
    /// is shown larger.
    pub fn feature(&mut self, panes: [usize; 2], sizes: [Vec2; 2]) {
        let [first, second] = sizes.map(|size| (self.room / size).min_element());
        self.size = sizes[usize::from(second > first)];
        (self.to_second_pane, self.featured) = (Vec2::ZERO, Some(panes));
    }

    /// The panes that it [features](Self::feature), if it does.
    pub fn featured(&self) -> Option<[usize; 2]> {
        self.featured
    }

    /// The middle of a pane. The first is on the left, or below. Of many, it is the canvas's middle.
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

    #[test]
    fn a_canvas_features_panes_until_it_is_divided() {
        let (wide, tall) = (Vec2::new(1200.0, 700.0), Vec2::new(600.0, 1100.0));
        let room = Vec2::new(390.0, 800.0);
        let mut canvas = Canvas { room, ..default() };
        canvas.feature([0, 15], [wide, tall]);
        assert_eq!((canvas.featured(), canvas.size), (Some([0, 15]), tall));
        assert_eq!(canvas.pane(15), Vec2::ZERO);
        canvas.divide(2, wide);
        assert_eq!(canvas.featured(), None);
    }
}
