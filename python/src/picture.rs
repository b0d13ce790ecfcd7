//! A game's plain picture as pixels, one to a unit.

use bevy::prelude::*;
use sim::Error;

use crate::batch::Batch;

/// What an environment's first agent sees: red, green and blue, row by row from the top; and the width.
pub(crate) fn of(batch: &Batch, index: usize) -> Result<(Vec<u8>, usize), Error> {
    let (seat, _) = batch.slot(index)?.agents[0];
    let painted = (batch.terms.learning.paint)(&batch.world, seat);
    let (bounds, shapes) =
        painted.ok_or_else(|| Error::Failed("there is nothing to draw".into()))?;
    let size = bounds.size().as_usizevec2();
    let mut pixels = vec![[0; 3]; size.x * size.y];
    let pixel = |x: f32, y: f32| {
        Vec2::new(x - bounds.min.x, bounds.max.y - y)
            .round()
            .as_usizevec2()
            .min(size)
    };
    for (Rect { min, max }, colour) in shapes {
        let (from, to) = (pixel(min.x, max.y), pixel(max.x, min.y));
        for row in pixels.chunks_mut(size.x).take(to.y).skip(from.y) {
            row[from.x.min(to.x)..to.x].fill(colour.to_srgba().to_u8_array_no_alpha());
        }
    }
    Ok((pixels.into_flattened(), size.x))
}
