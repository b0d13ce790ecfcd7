//! A quick way for a system of the tick to read many entities out of order.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

/// A value for each entity, to keep in a `Local`.
///
/// Looking an entity up in a query costs many times as much as passing over it. So a system passes
/// over the query once, notes here what it needs, and reads that in any order. Nothing is cleared:
/// read only what has been written in the same run.
#[derive(Default)]
pub struct ByEntity<T> {
    values: Vec<T>,
    none: T,
}

impl<T> Index<Entity> for ByEntity<T> {
    type Output = T;

    #[inline]
    fn index(&self, entity: Entity) -> &T {
        (self.values.get(entity.index_u32() as usize)).unwrap_or(&self.none)
    }
}

impl<T: Default> IndexMut<Entity> for ByEntity<T> {
    #[inline]
    fn index_mut(&mut self, entity: Entity) -> &mut T {
        let index = entity.index_u32() as usize;
        if index >= self.values.len() {
            self.values.resize_with(index + 1, T::default);
        }
        &mut self.values[index]
    }
}
