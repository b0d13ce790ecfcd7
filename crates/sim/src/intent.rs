//! The one way in which anyone plays.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

/// What a player wants in one tick. It goes back to its default when the tick ends.
pub trait Intent: Component<Mutability = Mutable> + Default {
    /// Adds its numbers, which is how a replay stores it.
    fn write(&self, numbers: &mut Vec<i32>);

    /// The reverse of [`Self::write`].
    fn read(numbers: &[i32]) -> Option<Self>;
}
