//! Lays and clears the table as its screen opens and closes, and runs the match's clock.

use bevy::prelude::*;
use sim::{Clock, Outcome};
use tape::Recording;

use super::keep::put_away;
use super::purpose::Lent;
use super::seating::{AtTable, Table};
use crate::flow::{Moment, Screen, go, is_leaving};
use crate::stored::{Kept, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        go_away
            .run_if(is_leaving)
            .after(bevy::picking::PickingSystems::Last),
    )
    .add_systems(OnEnter(Screen::Play), lay_table.in_set(Laying))
    .add_systems(OnExit(Screen::Play), (put_away, clear_table).chain())
    .add_systems(
        OnEnter(Moment::Running),
        run_clock.run_if(resource_exists::<Table>),
    )
    .add_systems(OnExit(Moment::Running), stop_clock);
}

/// Where the [`Table`] comes to be, on entering [`Screen::Play`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Laying;

/// The table that the next visit to [`Screen::Play`] is for, and how it begins.
#[derive(Resource)]
struct NextTable(Table, Moment);

/// The match waits until the screen has changed, and the last table has been cleared.
pub(super) fn sit_down(world: &mut World, table: Table, moment: Moment) {
    if let Some(mut clock) = world.get_mut::<Clock>(table.match_id) {
        clock.paused = true;
    }
    if let Some(NextTable(unused, _)) = world.remove_resource() {
        let_go(world, unused);
    }
    world.insert_resource(NextTable(table, moment));
    go(world, Screen::Play);
}

/// Whether a match is waiting for the screen to change.
pub(super) fn is_dealt(world: &World) -> bool {
    world.contains_resource::<NextTable>()
}

/// A rematch leaves the screen for itself, so each change of screen passes through this moment.
fn go_away(mut next: ResMut<NextState<Moment>>) {
    next.set(Moment::Away);
}

fn lay_table(world: &mut World) {
    if let Some(NextTable(table, moment)) = world.remove_resource() {
        world.insert_resource(table);
        go(world, moment);
    }
}

fn clear_table(world: &mut World) {
    if let Some(table) = world.remove_resource() {
        let_go(world, table);
    }
}

/// A tournament's match goes on, and each bot has its seat back.
fn let_go(world: &mut World, table: Table) {
    if world.get::<Lent>(table.match_id).is_none() {
        world.despawn(table.match_id);
    } else if world.get::<Outcome>(table.match_id).is_none() {
        for (index, bot) in table.benched.iter().enumerate() {
            bot.iter().for_each(|bot| table.seat(world, index, bot));
        }
    }
}

fn run_clock(
    table: Res<Table>,
    people: AtTable,
    settings: Res<Kept<Settings>>,
    mut matches: Query<(&mut Clock, &mut Recording)>,
) {
    if let Ok((mut clock, mut recording)) = matches.get_mut(table.match_id) {
        clock.paused = false;
        if people.count() > 0 {
            clock.speed = f32::from(settings.game_speed.clamp(25, 200)) / 100.0;
            recording.notes.custom |= clock.speed != 1.0;
        }
    }
}

fn stop_clock(table: If<Res<Table>>, mut clocks: Query<&mut Clock>) {
    if let Ok(mut clock) = clocks.get_mut(table.match_id) {
        clock.paused = true;
    }
}
