//! Live matches in a box of the interface: the cabinets, previews and lessons.

use bevy::prelude::*;
use sim::{Clock, Game, Launch, Outcome, SeatSetup, Setup, Ticks, fresh_seed, run_ticks};
use stage::{Audible, FitTo, View};

use crate::flow::{OrTell, Step};
use crate::words::HUMAN;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_exhibits, end_exhibits, start_exhibits)
            .chain()
            .in_set(Step::Present),
    );
}

/// How long a finished match stays on show.
const LINGER_SECONDS: f32 = 3.0;
/// Bots are first seen this far into their match, past its countdown.
const HEAD_START: Ticks = Ticks(7 * sim::TICKS_PER_SECOND);

/// Keeps a match running in this node. Changing it starts a new one.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Exhibit {
    pub setup: Setup,
    pub mind: bool,
    pub audible: bool,
    pub speed: f32,
}

impl Exhibit {
    /// Silent, and without the bots' thoughts.
    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            setup,
            mind: false,
            audible: false,
            speed: 1.0,
        }
    }

    /// A game's first mode, between the rungs that are so many from the top of its ladder.
    pub(crate) fn of_rungs(game: &Game, from_top: [usize; 2]) -> Self {
        let ladder: Vec<_> = game.ladder().collect();
        let rung = |&down: &usize| {
            let name = ladder.get(ladder.len().saturating_sub(down + 1));
            SeatSetup::new(name.copied().unwrap_or_default())
        };
        let mode = game.modes[0];
        Self::new(Setup {
            game: game.name.into(),
            mode: mode.name.into(),
            seats: from_top
                .iter()
                .cycle()
                .take(mode.seats[0])
                .map(rung)
                .collect(),
            ..default()
        })
    }
}

/// On a match: the node that shows it, and with which it is despawned.
#[derive(Component)]
#[relationship(relationship_target = Shown)]
pub(crate) struct ShownIn(pub Entity);

/// On a node: its match.
#[derive(Component)]
#[relationship_target(relationship = ShownIn, linked_spawn)]
pub(crate) struct Shown(Entity);

impl Shown {
    pub(crate) fn entity(&self) -> Entity {
        self.0
    }
}

#[derive(Component)]
struct Lingering(Timer);

fn end_exhibits(
    time: Res<Time<Real>>,
    exhibits: Query<(Ref<Exhibit>, &Shown)>,
    mut finished: Query<Option<&mut Lingering>, With<Outcome>>,
    mut commands: Commands,
) {
    for (exhibit, &Shown(shown)) in &exhibits {
        let is_old = match finished.get_mut(shown) {
            Ok(Some(mut lingering)) => lingering.0.tick(time.delta()).is_finished(),
            Ok(None) => {
                commands.entity(shown).insert(Lingering(Timer::from_seconds(
                    LINGER_SECONDS,
                    TimerMode::Once,
                )));
                false
            }
            Err(_) => false,
        };
        if is_old || exhibit.is_changed() {
            commands.entity(shown).despawn();
        }
    }
}

fn start_exhibits(world: &mut World, empty: &mut QueryState<(Entity, &Exhibit), Without<Shown>>) {
    let empty: Vec<_> = empty
        .iter(world)
        .map(|(node, exhibit)| (node, exhibit.clone()))
        .collect();
    for (node, Exhibit { setup, speed, .. }) in empty {
        let started =
            Launch::new(world, &setup).and_then(|launch| launch.start(world, fresh_seed()));
        let Some(shown) = started.or_tell(world) else {
            world.entity_mut(node).remove::<Exhibit>();
            continue;
        };
        world
            .entity_mut(shown)
            .insert(ShownIn(node))
            .entry::<Clock>()
            .and_modify(|mut clock| clock.speed = speed);
        if setup.seats.iter().all(|seat| seat.player != HUMAN) {
            run_ticks(world, shown, HEAD_START);
        }
    }
}

/// A frame after the start, when the messages of the head start have been read and throw no sparks.
fn show_exhibits(
    exhibits: Query<(Entity, &Exhibit, &Shown), Changed<Shown>>,
    mut commands: Commands,
) {
    for (node, exhibit, &Shown(shown)) in exhibits {
        commands
            .spawn((
                View {
                    game: shown,
                    mind: exhibit.mind,
                },
                FitTo(node),
            ))
            .insert_if(Audible, || exhibit.audible);
    }
}
