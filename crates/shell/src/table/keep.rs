//! Nothing is lost: the autosave, the save and replay of a match that is left, and its result.

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use sim::{Outcome, Report, Ticks};
use stage::{Closing, Notice};
use tape::{Recording, Replay};

use super::purpose::{is_kept_here, is_passing};
use super::scoring::Filed;
use super::seating::Table;
use super::{rewind, scoring};
use crate::flow::{Moment, Step};
use crate::stored::{AUTOSAVE, Disk, SaveSlot, catch_up, replays};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Closing>, mut commands: Commands| commands.queue(put_away))
        .add_systems(OnEnter(Moment::Paused), save)
        .add_systems(OnEnter(Moment::Ending), file_result)
        .add_systems(
            Update,
            (
                save.run_if(on_real_timer(AUTOSAVE)),
                notice_limit,
                notice_end,
            )
                .run_if(in_state(Moment::Running).and_then(resource_exists::<Table>))
                .in_set(Step::Screens),
        );
}

fn save(world: &mut World) {
    let Some(table) = world.get_resource::<Table>() else {
        return;
    };
    let (match_id, slot) = (table.match_id, table.save.clone());
    let Some(recording) = world
        .get::<Recording>(match_id)
        .filter(|_| is_kept_here(world, match_id))
    else {
        return;
    };
    let date = recording.notes.date.clone();
    let is_over = table.is_given_up || world.get::<Outcome>(match_id).is_some();
    let save = (!is_over)
        .then(|| Replay::save_of(world, match_id))
        .flatten();
    if is_over || save.as_ref().is_some_and(|save| save.head.ticks > Ticks(0)) {
        let write = |In((slot, date, save)): In<(SaveSlot, String, _)>, mut disk: Disk| {
            slot.replace(&mut disk, &date, save)
        };
        world.run_system_cached_with(write, (slot, date, save)).ok();
    }
}

/// Keeps the match that is on the table, whatever state it is in.
pub(crate) fn put_away(world: &mut World) {
    let Some(match_id) = world.get_resource::<Table>().map(|table| table.match_id) else {
        return;
    };
    rewind::finish(world);
    if world.get::<Outcome>(match_id).is_some() {
        file_result(world);
    } else if is_kept_here(world, match_id)
        && let Some(replay) = Replay::of(world, match_id).filter(|it| it.head.ticks > Ticks(0))
    {
        save(world);
        let write = |In(replay), mut disk: Disk| _ = disk.keep_replay(replay);
        world.run_system_cached_with(write, replay).ok();
    }
}

/// Keeps a finished match's replay, counts it and drops its save, unless that has been done.
fn file_result(world: &mut World) {
    let match_id = world.get_resource::<Table>().map(|table| table.match_id);
    let Some(match_id) = match_id.filter(|&it| world.get::<Filed>(it).is_none()) else {
        return;
    };
    if is_passing(world, match_id) {
        world.entity_mut(match_id).insert(Filed::default());
        return;
    }
    let Some((replay, report)) = Replay::of(world, match_id).zip(Report::of(world, match_id))
    else {
        return;
    };
    let (notes, usual) = (replay.head.notes.clone(), replays::usual_name(&replay.head));
    let write = |In(replay), mut disk: Disk| disk.keep_replay(replay);
    let name = world
        .run_system_cached_with(write, replay)
        .unwrap_or_default();
    catch_up(world);
    let filed = scoring::count(world, &report, &notes, name.get().unwrap_or(&usual));
    save(world);
    world.entity_mut(match_id).insert(filed);
}

/// On a match whose player has been told that its recording has stopped.
#[derive(Component)]
struct PastLimit;

fn notice_limit(
    table: Res<Table>,
    recordings: Query<&Recording, Without<PastLimit>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    if let Some(limit) = recordings
        .get(table.match_id)
        .ok()
        .and_then(Recording::stopped_at)
    {
        notices.write(Notice(format!(
            "This match has reached the limit of {limit}. It goes on, but its replay and its save end here."
        )));
        commands.entity(table.match_id).insert(PastLimit);
        commands.queue(put_away);
    }
}

fn notice_end(
    table: Res<Table>,
    over: Query<(), With<Outcome>>,
    mut next: ResMut<NextState<Moment>>,
) {
    // A pause or a rewind that was asked for in this frame comes first.
    if over.contains(table.match_id) && matches!(*next, NextState::Unchanged) {
        next.set(Moment::Ending);
    }
}
