//! Taking a bot's seat, handing yours to one, and asking one for hints.

use bevy::prelude::*;
use sim::{Clock, Occupant, Report, Seat, SeatReport};
use stage::{Notice, View};

use super::seating::Table;
use crate::flow::{Moment, OrTell, go};
use crate::words::HUMAN;

/// Gives an empty seat to a player.
pub(crate) fn fill_seat(index: usize, player: String) -> impl Command {
    move |world: &mut World| {
        world.resource_scope(|world, mut table: Mut<Table>| {
            let occupant = table.game.occupant(&player, world.resource());
            if let Some(occupant) = occupant.or_tell(world) {
                table.setup.seats[index].player = player;
                table.seat(world, index, &occupant);
            }
            table.mark_helped(world);
        });
    }
}

pub(crate) fn swap_own_seat(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        if table.setup.seats.len() > 2 && table.is_watched(world) {
            return take_spotlit_seat(world, &mut table);
        }
        let own = table.own;
        swap(world, &mut table, own);
    });
}

/// Among many, a watcher takes the seat that is shown large. Someone who is out can do so only if
/// their last seat was a bot's too, which then has it back.
fn take_spotlit_seat(world: &mut World, table: &mut Table) {
    let (seats, last) = (table.seats(world).to_vec(), table.own);
    let index = Seat::spotlit(world, table.match_id).map_or(last, Seat::index);
    let is_persons = |index: usize| Occupant::of(world, seats[index]) == Some(Occupant::Human);
    if SeatReport::place_of(world, seats[index]).is_some() {
        return;
    } else if is_persons(last) {
        let Some(bot) = table.benched[last].take() else {
            return;
        };
        table.seat(world, last, &bot);
    }
    table.own = index;
    swap(world, table, index);
}

pub(crate) fn swap_other_seat(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let Some(other) = table.other(table.own) else {
            return;
        };
        if table.setup.seats[other].player != HUMAN {
            // Someone who plays a bot cannot take its seat as well.
            if !table.is_watched(world) {
                return;
            }
            table.own = other;
        }
        swap(world, &mut table, other);
    });
}

/// Puts a person in a bot's seat, or a bot in a person's.
fn swap(world: &mut World, table: &mut Table, index: usize) {
    let seat = table.seats(world).get(index);
    let coming = match seat.and_then(|&seat| Occupant::of(world, seat)) {
        None => None,
        Some(Occupant::Human) => {
            let benched = table.benched[index].take();
            benched.or_else(|| table.best_bot(world))
        }
        Some(bot) => {
            table.benched[index] = Some(bot);
            reset_clock(world, table.match_id);
            let rescued = deficit(world, table, index).map(|_| index);
            table.note(world, |notes| notes.rescued = rescued);
            Some(Occupant::Human)
        }
    };
    if let Some(occupant) = coming {
        table.seat(world, index, &occupant);
        table.mark_helped(world);
    }
}

/// How far one seat of two is behind, by the figure that its mode charts.
fn deficit(world: &World, table: &Table, index: usize) -> Option<u64> {
    let report = Report::of(world, table.match_id).filter(|it| it.seats.len() == 2)?;
    let chart = table.game.mode(&report.mode).ok()?.chart;
    let figure = |index: usize| Some(report.seats.get(index)?.figure(chart));
    figure(index ^ 1)?
        .checked_sub(figure(index)?)
        .filter(|&gap| gap > 0)
}

/// Entering [`Moment::Running`] sets the clock for a person. One that was hurried or frozen needs
/// a countdown first.
fn reset_clock(world: &mut World, match_id: Entity) {
    match world.get::<Clock>(match_id) {
        Some(clock) if clock.speed <= 1.0 && !clock.paused => go(world, Moment::Running),
        _ => go(world, Moment::Countdown),
    }
}

/// Gives the people in the match the handling that they have now.
pub(crate) fn apply_handling(world: &mut World) {
    world.resource_scope(|world, table: Mut<Table>| table.reseat_people(world));
}

pub(crate) fn toggle_hints(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        if table.is_watched(world) {
            return;
        }
        table.hinting = !table.hinting;
        table.reseat_people(world);
        for mut view in world.query::<&mut View>().iter_mut(world) {
            view.mind = table.hinting;
        }
        if table.hinting {
            world.write_message(Notice("Hints are on, so this match sets no record".into()));
            table.mark_helped(world);
        }
    });
}
