//! Nothing is lost: the autosave, and the save and replay of a match that is left.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use sim::{Outcome, Ticks};
use storage::Writer;
use tape::Replay;

use super::{Moment, Table, result, rewind};
use crate::Step;
use crate::stored::shelf;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        save.run_if(in_state(Moment::Running).and_then(on_real_timer(AUTOSAVE)))
            .in_set(Step::Screens),
    )
    .add_systems(OnEnter(Moment::Paused), save)
    .add_systems(
        Last,
        (put_away, finish_writing)
            .chain()
            .run_if(on_message::<AppExit>),
    );
}

const AUTOSAVE: Duration = Duration::from_secs(5);

fn save(world: &mut World) {
    let table = world.resource::<Table>();
    if let Some(file) = table.save.clone()
        && world.get::<Outcome>(table.game).is_none()
    {
        let save = Replay::save_of(world, table.game);
        file.replace(world, save);
    }
}

/// Keeps the match that is on the table, whatever state it is in.
pub(super) fn put_away(world: &mut World) {
    let Some(game) = world.get_resource::<Table>().map(|table| table.game) else {
        return;
    };
    rewind::finish(world);
    if world.get::<Outcome>(game).is_some() {
        result::file_result(world);
    } else if let Some(replay) =
        Replay::of(world, game).filter(|replay| replay.head.ticks > Ticks(0))
    {
        save(world);
        shelf::keep_replay(world, replay);
    }
}

fn finish_writing(mut writer: ResMut<Writer>) {
    writer.finish();
}
