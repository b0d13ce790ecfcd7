//! The one way in which anyone plays.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

/// What a player wants in one tick. It goes back to its default when the tick ends.
pub trait Intent: Component<Mutability = Mutable> + Default {
    /// Adds its numbers, which is how a replay stores it.
    fn write(&self, numbers: &mut Vec<i32>);

    /// The reverse of [`Self::write`].
    fn read(numbers: &[i32]) -> Option<Self>;

    /// What a distant player probably wants some ticks `ahead` of the `latest` that have come,
    /// which are oldest first. For presses and releases, the best guess is none.
    fn guess(_latest: [Self; 3], _ahead: u32) -> Self {
        Self::default()
    }
}
