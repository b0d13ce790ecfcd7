//! Runs the match backwards while a key is held.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::{Elapsed, Occupant, Ticks};
use stage::theme::{GOLD, GROUND};
use tape::{Projector, Reel};

use super::{Moment, Table, go_on};
use crate::Step;
use crate::input::Hotkey;
use crate::ui::{Page, display};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Rewinding), begin)
        .add_systems(OnExit(Moment::Rewinding), finish)
        .add_systems(
            Update,
            (
                start_rewinding
                    .run_if(in_state(Moment::Running).and_then(input_just_pressed(Hotkey::Rewind))),
                wind_back.run_if(resource_exists::<Rewind>),
            )
                .in_set(Step::Screens),
        );
}

/// In game seconds for each real one.
const FIRST_SPEED: f32 = 1.5;
const TOP_SPEED: f32 = 16.0;
/// The speed that each second of holding the key adds.
const ACCELERATION: f32 = 1.5;

#[derive(Resource)]
struct Rewind {
    reel: Reel,
    /// Who comes back to each seat.
    occupants: Vec<Option<Occupant>>,
    /// The game time that is on show.
    seconds: f32,
    speed: f32,
}

fn start_rewinding(mut next: ResMut<NextState<Moment>>) {
    next.set(Moment::Rewinding);
}

fn begin(world: &mut World) {
    let table = world.resource::<Table>();
    let Some((reel, &Elapsed(now))) = Reel::of(world, table.game).zip(world.get(table.game)) else {
        return;
    };
    let seats = table.seats(world).iter();
    let occupants = seats.map(|&seat| Occupant::of(world, seat)).collect();
    world.insert_resource(Rewind {
        reel,
        occupants,
        seconds: now.seconds(),
        speed: FIRST_SPEED,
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

fn wind_back(world: &mut World, windows: &mut QueryState<&Window>) {
    let passed = world.resource::<Time>().delta_secs();
    let game = world.resource::<Table>().game;
    world.resource_scope(|world, mut rewind: Mut<Rewind>| {
        rewind.seconds = (rewind.seconds - passed * rewind.speed).max(0.0);
        rewind.speed = (rewind.speed + passed * ACCELERATION).min(TOP_SPEED);
        let to = Ticks::from_seconds(rewind.seconds);
        Projector::seek(world, &rewind.reel, to, game);
    });
    let hotkeys = world.resource::<ButtonInput<Hotkey>>();
    if hotkeys.pressed(Hotkey::Rewind) {
        return;
    }
    // The key also comes up when the window loses the keyboard.
    if windows.iter(world).any(|window| window.focused) {
        go_on(world, Moment::Running);
    } else {
        go_on(world, Moment::Paused);
    }
}

/// Makes the match a live one again, if it is being rewound.
pub(super) fn finish(world: &mut World) {
    let Some(rewind) = world.remove_resource::<Rewind>() else {
        return;
    };
    world.resource_scope(|world, table: Mut<Table>| {
        rewind.reel.play_on(world, table.game);
        for (index, occupant) in rewind.occupants.iter().enumerate() {
            if let Some(occupant) = occupant {
                table.seat(world, index, occupant);
            }
        }
        table.mark_helped(world);
    });
}
