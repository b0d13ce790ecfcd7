//! Once all the people in a match of many are out, they watch the rest of it, and faster.
//!
//! Their seats do without [`Inputs`] meanwhile, so that the keys are a watcher's and the match waits
//! for its bots at any speed. They have them back as it ends, since the result is theirs.
//! An online match keeps its own time, and is left alone.

use bevy::prelude::*;
use sim::{Clock, Inputs, Outcome, OutsideCommand, Predicted, SeatReport, Seats};

use super::nav::{Move, Nav};
use super::signals::{IsMenu, Reading};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(return_for_the_result).add_systems(
        PreUpdate,
        (
            notice_a_return,
            notice_the_last_out,
            hurry.run_if(not(any_with_component::<IsMenu>)),
        )
            .chain()
            .after(Reading::Signals),
    );
}

/// Long enough to read one's place, and to stop pressing keys that mean something else to a watcher.
const FAREWELL_SECONDS: f32 = 2.5;
/// In game seconds for each real one.
const HURRIED_SPEED: f32 = 4.0;
const SKIPPING_SPEED: f32 = 64.0;

/// On the seat of a person who is out. A rewind makes the seats anew, and so ends it.
#[derive(Component)]
pub(crate) struct SittingOut;

/// On a match whose people are all out.
#[derive(Component)]
struct AllOut {
    seconds: f32,
    /// What its clock had, which a skip changes.
    real_time: bool,
}

fn notice_the_last_out(
    world: &World,
    matches: Query<(Entity, &Seats, &Clock), (Without<AllOut>, Without<Predicted>)>,
    people: Query<Entity, With<Inputs>>,
    mut commands: Commands,
) {
    let is_out = |seat| SeatReport::place_of(world, seat).is_some();
    for (match_id, seats, clock) in matches.iter().filter(|(_, seats, _)| seats.len() > 2) {
        let mut people = people.iter_many(seats.iter()).peekable();
        if people.peek().is_some() && people.all(is_out) {
            let (seconds, real_time) = (0.0, clock.real_time);
            commands
                .entity(match_id)
                .insert(AllOut { seconds, real_time });
        }
    }
}

/// After a rewind or a change of seats, someone may be in again.
fn notice_a_return(
    world: &World,
    matches: Query<(Entity, &Seats, &AllOut)>,
    people: Query<Entity, Or<(With<Inputs>, With<SittingOut>)>>,
    mut commands: Commands,
) {
    let is_in = |seat| SeatReport::place_of(world, seat).is_none();
    for (match_id, seats, &AllOut { real_time, .. }) in &matches {
        let mut people = people.iter_many(seats.iter()).peekable();
        if people.peek().is_none() || people.any(is_in) {
            (commands
                .entity(match_id)
                .remove::<AllOut>()
                .entry::<Clock>())
            .and_modify(move |mut clock| clock.real_time = real_time);
        }
    }
}

fn hurry(
    (time, nav): (Res<Time<Real>>, Res<Nav>),
    mut matches: Query<(&Seats, &mut Clock, &mut AllOut), Without<Outcome>>,
    people: Query<Entity, With<Inputs>>,
    programs: Query<(), With<OutsideCommand>>,
    mut commands: Commands,
) {
    for (seats, mut clock, mut all_out) in &mut matches {
        if people.iter_many(seats.iter()).next().is_some() {
            all_out.seconds += time.delta_secs() * f32::from(!clock.paused);
            if all_out.seconds >= FAREWELL_SECONDS && !clock.paused {
                clock.speed = HURRIED_SPEED;
                for seat in people.iter_many(seats.iter()) {
                    commands.entity(seat).remove::<Inputs>().insert(SittingOut);
                }
            }
        } else if nav.now == Some(Move::Confirm) {
            (clock.speed, clock.paused) = (SKIPPING_SPEED, false);
            // A search in the tick costs no frame of waiting, but another program might hold one up.
            clock.real_time &= seats.iter().any(|&seat| programs.contains(seat));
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
