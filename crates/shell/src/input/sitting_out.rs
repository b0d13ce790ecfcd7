//! Once all the people in a match of many are out, they watch the rest of it, and faster.
//!
//! Their seats do without [`Inputs`] meanwhile, so that the keys are a watcher's and the match waits
//! for its bots at any speed. They have them back as it ends, since the result is theirs.

use bevy::prelude::*;
use sim::{Clock, Inputs, Outcome, OutsideCommand, SeatReport, Seats};

use super::nav::{Move, Nav};
use super::signals::{IsMenu, Reading};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(return_for_the_result)
        .add_systems(PreUpdate, (sit_out, hurry).chain().after(Reading::Signals));
}

/// A gamepad's button for a skip also turns a piece, so a press this soon was meant for that.
const LETTING_GO_SECONDS: f32 = 1.0;
/// Long enough to read one's place.
const FAREWELL_SECONDS: f32 = 2.5;
/// In game seconds for each real one.
const HURRIED_SPEED: f32 = 4.0;
const SKIPPING_SPEED: f32 = 64.0;

/// On the seat of a person who is out. A rewind makes the seats anew, and so ends it.
#[derive(Component)]
pub(crate) struct SittingOut;

/// On a match whose people are all out.
#[derive(Component)]
struct Hurry {
    seconds: f32,
    /// What its clock had, which a skip changes.
    real_time: bool,
}

fn sit_out(
    world: &World,
    matches: Query<(Entity, &Seats, &Clock), Without<Outcome>>,
    people: Query<Entity, With<Inputs>>,
    mut commands: Commands,
) {
    let crowds = (matches.iter()).filter(|(_, seats, clock)| seats.len() > 2 && !clock.paused);
    for (match_id, seats, &Clock { real_time, .. }) in crowds {
        let is_out = |seat| SeatReport::place_of(world, seat).is_some();
        if people.iter_many(seats.iter()).all(is_out) {
            for seat in people.iter_many(seats.iter()) {
                commands.entity(seat).remove::<Inputs>().insert(SittingOut);
                let seconds = 0.0;
                (commands.entity(match_id)).insert_if_new(Hurry { seconds, real_time });
            }
        }
    }
}

fn hurry(
    (time, nav): (Res<Time<Real>>, Res<Nav>),
    mut matches: Query<(Entity, &Seats, &mut Clock, &mut Hurry)>,
    sitting_out: Query<(), With<SittingOut>>,
    programs: Query<(), With<OutsideCommand>>,
    menus: Query<(), With<IsMenu>>,
    mut commands: Commands,
) {
    for (match_id, seats, mut clock, mut hurry) in &mut matches {
        if !seats.iter().any(|&seat| sitting_out.contains(seat)) {
            clock.real_time = hurry.real_time;
            commands.entity(match_id).remove::<Hurry>();
        } else if !menus.is_empty() {
            continue;
        } else if nav.now == Some(Move::Confirm) && hurry.seconds >= LETTING_GO_SECONDS {
            (clock.speed, clock.paused) = (SKIPPING_SPEED, false);
            // A search in the tick costs no frame of waiting, but another program might hold one up.
            clock.real_time &= seats.iter().any(|&seat| programs.contains(seat));
        } else if hurry.seconds < FAREWELL_SECONDS {
            hurry.seconds += time.delta_secs();
            if hurry.seconds >= FAREWELL_SECONDS {
                clock.speed = clock.speed.max(HURRIED_SPEED);
            }
        }
    }
}

fn return_for_the_result(
    ended: On<Add, Outcome>,
    matches: Query<&Seats>,
    sitting_out: Query<Entity, With<SittingOut>>,
    mut commands: Commands,
) {
    let seats = matches.get(ended.entity).map_or(&[][..], |seats| seats);
    for seat in sitting_out.iter_many(seats) {
        (commands.entity(seat).try_remove::<SittingOut>()).try_insert(Inputs::default());
    }
}
