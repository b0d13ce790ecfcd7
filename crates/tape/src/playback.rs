//! Drives a match's seats from a tape.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Elapsed, Game, Outcome, Phase, Seat, Seats, StoredSeat, Tick, Ticks};

use crate::recording::Tape;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            // The tape has the last word, whatever a controller has written.
            play_intents.after(Phase::Decide).before(Phase::Act),
            end_ticks.after(Phase::Record).before(Phase::Tidy),
        )
            .distributive_run_if(any_with_component::<Playing>),
    );
}

/// On a match whose seats are empty. It keeps no place of its own, so the match can be put anywhere.
#[derive(Component, Clone)]
pub(crate) struct Playing {
    pub tape: Arc<Tape>,
    pub game: Arc<Game>,
    /// When the tape ends, and how, unless the rules have ended the match by then.
    pub end: (Ticks, Outcome),
}

/// Why a tape could not be played on.
#[derive(Component)]
pub(crate) struct Fault(pub String);

impl Playing {
    /// The changes of seat that came after a tick.
    pub(crate) fn seatings(&self, now: Ticks) -> impl Iterator<Item = (Seat, &StoredSeat)> {
        let seatings = &self.tape.seatings;
        let first = seatings.partition_point(|&(tick, ..)| tick < now);
        (seatings[first..].iter())
            .take_while(move |&&(tick, ..)| tick == now)
            .map(|(_, seat, stored)| (*seat, stored))
    }

    /// Makes those changes, and ends the match if the tape does.
    pub(crate) fn finish_tick(&self, world: &mut World, match_id: Entity, now: Ticks) {
        for (seat, stored) in self.seatings(now) {
            if let Err(cause) = reseat(world, match_id, seat, stored) {
                return stop(world, match_id, cause);
            }
        }
        if now >= self.end.0 {
            world.entity_mut(match_id).insert_if_new(self.end.1.clone());
        }
    }
}

fn reseat(
    world: &mut World,
    match_id: Entity,
    seat: Seat,
    stored: &StoredSeat,
) -> Result<(), String> {
    let seats = world.get::<Seats>(match_id);
    let seat = seats.and_then(|seats| seats.get(seat.index()).copied());
    stored.apply(world, seat.ok_or("it changes a seat that is not there")?)
}

fn stop(world: &mut World, match_id: Entity, cause: impl Into<String>) {
    world
        .entity_mut(match_id)
        .insert((Fault(cause.into()), Outcome::CUT_SHORT));
}

pub(crate) fn play_intents(
    world: &mut World,
    played: &mut QueryState<(Entity, &Playing, &Elapsed, &Seats)>,
) {
    let played: Vec<_> = played
        .iter(world)
        .map(|(match_id, playing, now, seats)| (match_id, playing.clone(), now.0, seats.to_vec()))
        .collect();
    for (match_id, playing, now, seats) in played {
        for (seat, track) in seats.into_iter().zip(&playing.tape.tracks) {
            if let Some(intent) = track.at(now)
                && !playing
                    .game
                    .read_intent(&mut world.entity_mut(seat), intent)
            {
                stop(
                    world,
                    match_id,
                    "it holds a move that the game does not have",
                );
            }
        }
    }
}

pub(crate) fn end_ticks(world: &mut World, played: &mut QueryState<(Entity, &Playing, &Elapsed)>) {
    let played: Vec<_> = played
        .iter(world)
        .map(|(match_id, playing, now)| (match_id, playing.clone(), now.0))
        .collect();
    for (match_id, playing, now) in played {
        playing.finish_tick(world, match_id, now);
    }
}
