//! The replay that is open.

use std::path::PathBuf;
use std::sync::OnceLock;

use bevy::prelude::*;
use sim::Ticks;
use tape::{Head, Replay, ReplayRunner, SeekableReplay};

use crate::flow::{OrTell, Screen, go};
use crate::screens::story::{chance_lines, open_replay};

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
    /// From when they are first stepped through.
    pub move_starts: OnceLock<Vec<Ticks>>,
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
    let Some(seekable) = open_replay(world, replay) else {
        return false;
    };
    world.insert_resource(Screening {
        highlights: coach::highlights(seekable.recording()),
        is_only_highlights: false,
        chances: chance_lines(seekable.recording(), replay.head.report.winner),
        seekable,
        move_starts: OnceLock::new(),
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
