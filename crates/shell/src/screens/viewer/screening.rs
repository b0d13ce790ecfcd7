//! The replay that is open.

use std::path::PathBuf;

use bevy::prelude::*;
use sim::Ticks;
use tape::{Head, Replay, ReplayRunner, SeekableReplay};

use crate::flow::{OrTell, Screen, go};
use crate::screens::story::chance_lines;

/// A highlight is shown from this long before it.
pub(super) const RUN_UP: Ticks = Ticks(2 * sim::TICKS_PER_SECOND);

#[derive(Resource)]
pub(super) struct Screening {
    pub seekable: SeekableReplay,
    /// The match that shows it, once the screen has opened.
    pub match_id: Entity,
    pub head: Head,
    pub back: Screen,
    pub highlights: Vec<coach::Moment>,
    /// Whether it leaps from each of them to the next.
    pub is_only_highlights: bool,
    pub chances: Vec<(Vec<f32>, Color)>,
}

pub(crate) fn watch_file(path: PathBuf, back: Screen) -> impl Command {
    move |world: &mut World| {
        if let Some(replay) = Replay::read(&path).or_tell(world) {
            watch(world, &replay, back);
        }
    }
}

/// Opens the viewer, or says why not and gives false.
pub(crate) fn watch(world: &mut World, replay: &Replay, back: Screen) -> bool {
    let opened = world.non_send_mut::<ReplayRunner>().open(replay);
    let opened = opened.map_err(|cause| format!("That replay does not play: {cause}"));
    let Some((seekable, _)) = opened.or_tell(world) else {
        return false;
    };
    world.insert_resource(Screening {
        highlights: coach::highlights(seekable.recording()),
        is_only_highlights: false,
        chances: chance_lines(seekable.recording(), replay.head.report.winner),
        seekable,
        match_id: Entity::PLACEHOLDER,
        head: replay.head.clone(),
        back,
    });
    go(world, Screen::Viewer);
    true
}

pub(super) fn seek(to: Ticks) -> impl Command {
    move |world: &mut World| {
        world.resource_scope(|world, shown: Mut<Screening>| {
            if shown.match_id != Entity::PLACEHOLDER {
                ReplayRunner::seek(world, &shown.seekable, to, shown.match_id);
            }
        });
    }
}
