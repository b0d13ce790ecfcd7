//! Views: entities that show a match.

use bevy::prelude::*;
use sim::{PlansOnShow, Rules};

use crate::{Canvas, Commentary, Drawing, Effects};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (despawn_orphans, ask_for_plans).in_set(Drawing::Clear),
    );
}

/// Shows a match on this entity's [`Canvas`], and is despawned after it.
#[derive(Component, Clone, Copy, Debug)]
#[require(Canvas, Commentary, Effects)]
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

fn ask_for_plans(
    views: Query<&View>,
    matches: Query<(Entity, Has<PlansOnShow>), With<sim::Match>>,
    mut commands: Commands,
) {
    for (match_id, has_asked) in &matches {
        let is_wanted = views.iter().any(|view| view.mind && view.game == match_id);
        if is_wanted && !has_asked {
            commands.entity(match_id).try_insert(PlansOnShow);
        } else if has_asked && !is_wanted {
            commands.entity(match_id).try_remove::<PlansOnShow>();
        }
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
