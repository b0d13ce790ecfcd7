//! What guests are told of points and of the end, and the forfeit of one that fails.

use bevy::prelude::*;
use serde_json::{Value, json};
use sim::{End, Highlight, InMatch, Outcome, OutsideCommand, Phase, Plans, Seat, Seats, Tick};

use crate::guest::Guest;
use crate::model::{self, Model};
use crate::seating::Idle;
use crate::sketch::Sketch;

/// Forfeits the guests that fail, and keeps the others' processes for their next match. A game adds
/// it unless another has.
pub struct OutsidePlugin;

impl Plugin for OutsidePlugin {
    fn build(&self, app: &mut App) {
        Plans::register(app, "sketch", Sketch::is_sound);
        app.init_resource::<Idle>()
            .add_plugins(model::plugin)
            .add_systems(
                Tick,
                (
                    (pin_sketches, forfeit_failures)
                        .after(Phase::Judge)
                        .before(Phase::Record),
                    // The last point is told before the end.
                    (tell_points, end_matches)
                        .chain()
                        .after(Phase::Record)
                        .before(Phase::Tidy),
                )
                    .run_if(any_with_component::<Guest>),
            )
            .add_observer(cut_short)
            .add_observer(dismiss);
    }
}

fn pin_sketches(mut guests: Query<(&Guest, &mut Sketch)>) {
    for (guest, mut pinned) in &mut guests {
        if *pinned != guest.sketch {
            pinned.clone_from(&guest.sketch);
        }
    }
}

fn forfeit_failures(
    guests: Query<(&Guest, &Seat, &InMatch)>,
    matches: Query<&Seats, Without<Outcome>>,
    mut commands: Commands,
) {
    for (guest, seat, &InMatch(match_id)) in &guests {
        if let (Some(cause), Ok(seats)) = (guest.failure(), matches.get(match_id)) {
            let rival = seats.rival_of(*seat);
            let has_failed = |seat| {
                guests
                    .get(seat)
                    .is_ok_and(|(it, ..)| it.failure().is_some())
            };
            let rival_stands = rival.is_some_and(|rival| !has_failed(rival));
            commands.entity(match_id).insert_if_new(Outcome {
                end: End::Forfeit,
                winner: rival_stands.then_some(seat.rival()),
                reason: Some(format!("{}: {cause}", guest.name)),
            });
        }
    }
}

fn dismiss(left: On<Remove, OutsideCommand>, mut commands: Commands) {
    commands
        .entity(left.entity)
        .try_remove::<(Guest, Model, Sketch)>();
}

fn end_matches(ended: Query<Entity, With<Outcome>>, mut commands: Commands) {
    for match_id in ended {
        commands.run_system_cached_with(see_off, match_id);
    }
}

/// A limit ends a match between two ticks.
fn cut_short(
    ended: On<Add, Outcome>,
    outcomes: Query<&Outcome>,
    guests: Query<(), With<Guest>>,
    mut commands: Commands,
) {
    let outcome = outcomes.get(ended.entity);
    if !guests.is_empty() && outcome.is_ok_and(|it| it.end == End::Limit) {
        commands.run_system_cached_with(see_off, ended.entity);
    }
}

/// Tells the guests of a match that it is over, and keeps their processes.
fn see_off(
    In(match_id): In<Entity>,
    matches: Query<(&Seats, &Outcome)>,
    mut guests: Query<&mut Guest>,
    mut idle: ResMut<Idle>,
) {
    let Ok((seats, outcome)) = matches.get(match_id) else {
        return;
    };
    let mut guests = guests.iter_many_mut(seats.iter());
    while let Some(mut guest) = guests.fetch_next() {
        if let Value::Object(mut farewell) = guest.farewell.take() {
            farewell.insert("end".into(), json!(outcome.end));
            farewell.insert("winner".into(), json!(outcome.winner));
            guest.send(&farewell);
        }
        if let Some(process) = guest.release() {
            idle.keep(guest.program.clone(), process);
        }
    }
}

fn tell_points(
    mut highlights: MessageReader<Highlight>,
    matches: Query<&Seats>,
    mut guests: Query<&mut Guest>,
) {
    for highlight in highlights.read() {
        let Highlight { seat, what, .. } = highlight;
        let Ok(seats) = matches.get(highlight.game) else {
            continue;
        };
        let mut guests = guests.iter_many_mut(seats.iter());
        while let Some(mut guest) = guests.fetch_next() {
            if guest.hears_points {
                guest.send(&json!({"type": "point", "seat": seat, "what": what}));
            }
        }
    }
}
