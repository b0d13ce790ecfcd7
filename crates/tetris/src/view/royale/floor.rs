//! Where every well of a royale stands.

use bevy::prelude::*;
use sim::Seat;
use stage::Canvas;

use crate::view::layout::{WELL, feature, galleries, has_side, origin};

/// Above a small well, for its name.
pub(super) const NAME_HEIGHT: f32 = 24.0;
/// Beside and under one, where its garbage waits and its badges lie.
pub(super) const MARGIN: Vec2 = Vec2::new(16.0, 16.0);
const LARGEST_CELL: f32 = 16.0;

/// The wells of a view. It is empty outside a royale.
#[derive(Component, Default)]
pub(super) struct Floor {
    /// The large ones, and then the small ones as they are read.
    order: Vec<Seat>,
    /// By seat.
    wells: Vec<Rect>,
}

impl Floor {
    /// Makes these seats large. Each changes places with one that was, so that no other moves.
    pub(super) fn lay(&mut self, canvas: &mut Canvas, seats: usize, large: [Seat; 2]) {
        if self.order.len() != seats {
            self.order = (0..seats as u8).map(Seat).collect();
            self.wells = vec![Rect::default(); seats];
        }
        feature(canvas, large);
        let count = 1 + usize::from(large[0] != large[1]);
        for (place, seat) in large.into_iter().enumerate().take(count) {
            let was = self.order.iter().position(|&it| it == seat);
            self.order.swap(place, was.unwrap_or(place));
            self.wells[seat.index()] = Rect::from_center_size(origin(canvas, seat), WELL.size());
        }
        let (small, galleries) = (&self.order[count..], galleries(canvas));
        let each = small.len().div_ceil(galleries.len()).max(1);
        for (seats, gallery) in small.chunks(each).zip(galleries) {
            for (place, seat) in seats.iter().enumerate() {
                self.wells[seat.index()] = small_well(gallery, each, seats.len(), place);
            }
        }
    }

    pub(super) fn is_laid(&self) -> bool {
        !self.wells.is_empty()
    }

    pub(super) fn well(&self, seat: Seat) -> Rect {
        self.wells.get(seat.index()).copied().unwrap_or_default()
    }

    /// The small well that has a point in it, or in its name.
    pub(super) fn small_at(&self, canvas: &Canvas, point: Vec2) -> Option<Seat> {
        let reach = MARGIN + Vec2::Y * NAME_HEIGHT;
        self.order.iter().copied().find(|&seat| {
            let well = self.well(seat);
            !has_side(canvas, seat)
                && Rect::from_center_size(well.center(), well.size() + reach).contains(point)
        })
    }
}

/// One of `count` wells, in the grid that shows `most` of them largest. Each row is centred.
fn small_well(gallery: Rect, most: usize, count: usize, place: usize) -> Rect {
    let border = MARGIN + Vec2::Y * NAME_HEIGHT;
    let slot =
        |columns: usize| gallery.size() / Vec2::new(columns as f32, most.div_ceil(columns) as f32);
    let cell = |columns| {
        let room = (slot(columns) - border) / Vec2::new(10.0, 20.0);
        room.min_element().min(LARGEST_CELL)
    };
    let columns = (1..=most)
        .rev()
        .max_by(|&a, &b| cell(a).total_cmp(&cell(b)));
    let columns = columns.unwrap_or(1);
    let (row, column) = (place / columns, place % columns);
    let in_row = (count - row * columns).min(columns);
    let steps = Vec2::new(
        column as f32 - (in_row - 1) as f32 / 2.0,
        (most.div_ceil(columns) - 1) as f32 / 2.0 - row as f32,
    );
    let centre =
        gallery.center() + steps * slot(columns) + Vec2::Y * (MARGIN.y - NAME_HEIGHT) / 2.0;
    Rect::from_center_size(centre, cell(columns) * Vec2::new(10.0, 20.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_small_wells_fit_their_gallery_and_leave_each_other_room() {
        for gallery in [[336.0, 736.0], [624.0, 400.0]] {
            let gallery = Rect::from_center_size(Vec2::splat(100.0), gallery.into());
            for count in 1..=15 {
                let wells: Vec<_> = (0..count)
                    .map(|place| small_well(gallery, count, count, place).inflate(7.0))
                    .collect();
                for (place, &well) in wells.iter().enumerate() {
                    assert!(well.width() > 60.0 && gallery.union(well) == gallery);
                    assert!(
                        wells[..place]
                            .iter()
                            .all(|it| it.intersect(well).is_empty())
                    );
                }
            }
        }
    }
}
