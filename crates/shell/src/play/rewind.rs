//! Runs the match backwards while a key is held.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::{Elapsed, Occupant, Ticks};
use stage::theme::{GOLD, GROUND};
use tape::{Projector, Reel};

use super::{Moment, Table, go_on, mark_helped};
use crate::Step;
use crate::input::Hotkey;
use crate::ui::{Page, display};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Rewinding), begin)
        .add_systems(OnExit(Moment::Rewinding), finish)
        .add_systems(
            Update,
            (
                (|world: &mut World| go_on(world, Moment::Rewinding))
                    .run_if(in_state(Moment::Running).and_then(input_just_pressed(Hotkey::Rewind))),
                wind_back.run_if(resource_exists::<Rewind>),
            )
                .in_set(Step::Screens),
        );
}

/// Game seconds in a real one: at first, more for each second that the key is held, and at most.
const SPEED: (f32, f32, f32) = (1.5, 1.5, 16.0);

#[derive(Resource)]
struct Rewind {
    reel: Reel,
    /// Who comes back to each seat.
    occupants: Vec<Option<Occupant>>,
    seconds: f32,
    speed: f32,
}

fn begin(world: &mut World) {
    let table = world.resource::<Table>();
    let Some((reel, &Elapsed(now))) = Reel::of(world, table.game).zip(world.get(table.game)) else {
        return;
    };
    let occupants = table
        .seats(world)
        .into_iter()
        .map(|seat| Occupant::of(world, seat))
        .collect();
    world.insert_resource(Rewind {
        reel,
        occupants,
        seconds: now.seconds(),
        speed: SPEED.0,
    });
    let sign = (
        display("◀◀ REWIND", 24.0, GOLD),
        Node {
            align_self: AlignSelf::End,
            padding: px(12).all(),
            ..default()
        },
        BackgroundColor(GROUND),
    );
    world.spawn((Page, DespawnOnExit(Moment::Rewinding), children![sign]));
}

fn wind_back(world: &mut World) {
    let (passed, game) = (
        world.resource::<Time>().delta_secs(),
        world.resource::<Table>().game,
    );
    world.resource_scope(|world, mut rewind: Mut<Rewind>| {
        rewind.seconds = (rewind.seconds - passed * rewind.speed).max(0.0);
        rewind.speed = (rewind.speed + passed * SPEED.1).min(SPEED.2);
        Projector::seek(
            world,
            &rewind.reel,
            Ticks::from_seconds(rewind.seconds),
            game,
        );
    });
    if !world
        .resource::<ButtonInput<Hotkey>>()
        .pressed(Hotkey::Rewind)
    {
        // The key also comes up when the window loses the keyboard.
        let has_keys = world
            .query::<&Window>()
            .iter(world)
            .any(|window| window.focused);
        go_on(
            world,
            if has_keys {
                Moment::Running
            } else {
                Moment::Paused
            },
        );
    }
}

/// Makes the match a live one again, if it is being rewound.
pub(super) fn finish(world: &mut World) {
    let Some(Rewind {
        reel, occupants, ..
    }) = world.remove_resource()
    else {
        return;
    };
    world.resource_scope(|world, table: Mut<Table>| {
        reel.play_on(world, table.game);
        for (index, occupant) in occupants.iter().enumerate() {
            occupant
                .iter()
                .for_each(|occupant| table.seat(world, index, occupant));
        }
    });
    mark_helped(world);
}
