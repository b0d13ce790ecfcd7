//! Views: entities that show a match.

use bevy::prelude::*;
use sim::Rules;

use crate::{Canvas, Drawing, Effects};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, despawn_orphans.in_set(Drawing::Clear));
}

/// Shows a match on this entity's [`Canvas`], and is despawned after it.
#[derive(Component, Clone, Copy, Debug)]
#[require(Canvas, Effects)]
pub struct View {
    /// The match.
    pub game: Entity,
    /// Whether to draw what the bots are thinking.
    pub mind: bool,
}

/// Lets a game claim the views of its matches.
pub trait AddView {
    /// Every view of a match with the rules `R` gets a `V`, for the game's drawing systems to find
    /// it by and to keep trails and the like in.
    fn add_view<R: Rules, V: Component + Default>(&mut self) -> &mut Self;
}

impl AddView for App {
    fn add_view<R: Rules, V: Component + Default>(&mut self) -> &mut Self {
        self.add_observer(claim_view::<R, V>)
    }
}

fn despawn_orphans(
    views: Query<(Entity, &View)>,
    matches: Query<(), With<sim::Match>>,
    mut commands: Commands,
) {
    for (entity, _) in views
        .iter()
        .filter(|(_, view)| !matches.contains(view.game))
    {
        commands.entity(entity).despawn();
    }
}

fn claim_view<R: Rules, V: Component + Default>(
    added: On<Insert, View>,
    views: Query<&View>,
    matches: Query<(), With<R>>,
    mut commands: Commands,
) {
    if (views.get(added.entity)).is_ok_and(|view| matches.contains(view.game)) {
        commands.entity(added.entity).insert(V::default());
    }
}
