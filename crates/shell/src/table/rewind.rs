//! Runs the match backwards while a key is held.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::{Elapsed, Occupant, Ticks};
use stage::Notice;
use tape::{Recording, ReplayRunner, SeekableReplay};

use super::purpose::is_offline;
use super::seating::Table;
use crate::flow::{Moment, Step, go};
use crate::input::Hotkey;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Rewinding), begin)
        .add_systems(OnExit(Moment::Rewinding), finish)
        .add_systems(
            Update,
            (
                start_rewinding
                    .run_if(in_state(Moment::Running).and_then(input_just_pressed(Hotkey::Rewind)))
                    .run_if(is_offline),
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
const STEP_SECONDS: f32 = 5.0;

#[derive(Resource)]
struct Rewind {
    seekable: SeekableReplay,
    /// Who comes back to each seat.
    occupants: Vec<Option<Occupant>>,
    /// The game time that is on show.
    seconds: f32,
    speed: f32,
}

fn start_rewinding(
    table: Res<Table>,
    recordings: Query<&Recording>,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextState<Moment>>,
) {
    match recordings
        .get(table.match_id)
        .ok()
        .and_then(Recording::stopped_at)
    {
        Some(limit) => {
            _ = notices.write(Notice(format!("Past {limit}, a match cannot be rewound.")))
        }
        None => next.set(Moment::Rewinding),
    }
}

/// Goes back a few seconds in one step, for a menu.
pub(crate) fn rewind_a_little(world: &mut World) {
    begin(world);
    if world.contains_resource::<Rewind>() {
        go_back(world, STEP_SECONDS);
        finish(world);
    }
}

fn begin(world: &mut World) {
    let table = world.resource::<Table>();
    let Some((seekable, &Elapsed(now))) =
        SeekableReplay::of(world, table.match_id).zip(world.get(table.match_id))
    else {
        return;
    };
    let seats = table.seats(world).iter();
    let occupants = seats.map(|&seat| Occupant::of(world, seat)).collect();
    world.insert_resource(Rewind {
        seekable,
        occupants,
        seconds: now.seconds(),
        speed: FIRST_SPEED,
    });
}

fn go_back(world: &mut World, seconds: f32) {
    let match_id = world.resource::<Table>().match_id;
    world.resource_scope(|world, mut rewind: Mut<Rewind>| {
        rewind.seconds = (rewind.seconds - seconds).max(0.0);
        let to = Ticks::from_seconds(rewind.seconds);
        ReplayRunner::seek(world, &rewind.seekable, to, match_id);
    });
}

fn wind_back(world: &mut World, windows: &mut QueryState<&Window>) {
    let passed = world.resource::<Time>().delta_secs();
    let mut rewind = world.resource_mut::<Rewind>();
    let seconds = passed * rewind.speed;
    rewind.speed = (rewind.speed + passed * ACCELERATION).min(TOP_SPEED);
    go_back(world, seconds);
    let hotkeys = world.resource::<ButtonInput<Hotkey>>();
    if hotkeys.pressed(Hotkey::Rewind) {
        return;
    }
    // The key also comes up when the window loses the keyboard.
    if windows.iter(world).any(|window| window.focused) {
        go(world, Moment::Running);
    } else {
        go(world, Moment::Paused);
    }
}

/// Makes the match a live one again, if it is being rewound.
pub(super) fn finish(world: &mut World) {
    let Some(rewind) = world.remove_resource::<Rewind>() else {
        return;
    };
    world.resource_scope(|world, table: Mut<Table>| {
        rewind.seekable.play_on(world, table.match_id);
        for (index, occupant) in rewind.occupants.iter().enumerate() {
            if let Some(occupant) = occupant {
                table.seat(world, index, occupant);
            }
        }
        table.note(world, |notes| (notes.helped, notes.rewound) = (true, true));
    });
}
