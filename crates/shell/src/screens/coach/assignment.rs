//! What the player is set to do: a drill, or a move of a match again.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    DataFolder, Drill, Exercise, Game, Grading, Occupant, Options, Script, Seat, Seats, Ticks,
    fresh_seed, take_seat,
};
use stage::Notice;
use tape::{Recording, Replay, ReplayRunner, SeekableReplay};

use crate::calendar::Day;
use crate::flow::{OrTell, Screen, go};
use crate::screens::story::open_replay;
use crate::stored::{Blunder, Learning, edit_me, me, replays};

/// For so long after a move, the other seats do as they did.
const AFTERMATH: Ticks = Ticks(sim::TICKS_PER_SECOND);

#[derive(Resource, Clone)]
pub(super) struct Assignment {
    pub game: Arc<Game>,
    pub task: Task,
    pub back: Screen,
    /// Whether this try moves a level or a date. Only the first does.
    pub counts: bool,
    /// Whether the answer is played, for the player to watch.
    pub is_shown: bool,
}

#[derive(Clone)]
pub(super) enum Task {
    Drill {
        drill: &'static Drill,
        level: u32,
        seed: u64,
    },
    Again(Arc<(SeekableReplay, Blunder)>),
}

pub(super) fn start_drill(game: Arc<Game>, drill: &'static Drill, back: Screen) -> impl Command {
    move |world: &mut World| {
        let level = me(world).standing(game.name).learning.level(drill.name);
        let task = Task::Drill {
            drill,
            level,
            seed: fresh_seed(),
        };
        Assignment {
            game,
            task,
            back,
            counts: true,
            is_shown: false,
        }
        .open(world);
    }
}

/// From a review.
pub(super) fn try_again(seekable: SeekableReplay, blunder: Blunder) -> impl Command {
    move |world: &mut World| {
        let (game, task) = (
            seekable.recording().game().clone(),
            Task::Again(Arc::new((seekable, blunder))),
        );
        Assignment {
            game,
            task,
            back: Screen::Review,
            counts: false,
            is_shown: false,
        }
        .open(world);
    }
}

/// Those that are due today, and whose replays are still there.
pub(super) fn due<'a>(
    learning: &'a Learning,
    folder: &DataFolder,
) -> impl Iterator<Item = &'a Blunder> {
    let is_kept = |it: &&Blunder| sim::files::exists(&replays::path(folder, &it.replay));
    learning
        .blunders()
        .iter()
        .filter(|it| it.due <= Day::today())
        .filter(is_kept)
}

/// Sets the first blunder that is due. With none, it goes back to the coach.
pub(super) fn start_due(game: Arc<Game>) -> impl Command {
    move |world: &mut World| {
        let (folder, name) = (world.resource::<DataFolder>().clone(), game.name);
        let Some(blunder) = due(&me(world).standing(name).learning, &folder)
            .next()
            .cloned()
        else {
            world.write_message(Notice("That is all for today.".into()));
            return go(world, Screen::Coach);
        };
        let replay = Replay::read(&replays::path(&folder, &blunder.replay)).or_tell(world);
        let Some(seekable) = replay.and_then(|it| open_replay(world, &it)) else {
            edit_me(world, move |me| me.learning_mut(name).forget(&blunder));
            return go(world, Screen::Coach);
        };
        let task = Task::Again(Arc::new((seekable, blunder)));
        Assignment {
            game,
            task,
            back: Screen::Coach,
            counts: true,
            is_shown: false,
        }
        .open(world);
    }
}

impl Assignment {
    pub(super) fn open(self, world: &mut World) {
        world.insert_resource(self);
        go(world, Screen::Exercise);
    }

    /// Whether time passes while the player thinks.
    pub(super) fn is_timed(&self) -> bool {
        self.game
            .coaching()
            .is_none_or(|it| it.hold_still.is_none())
    }

    /// Spawns its match, with the player or the answer in their seat.
    pub(super) fn set(&self, world: &mut World) -> Option<Exercise> {
        let (exercise, seat) = match &self.task {
            &Task::Drill { drill, level, seed } => ((drill.set)(world, level, seed)?, Seat(0)),
            Task::Again(again) => (self.go_back(world, again), again.1.seat),
        };
        world
            .entity_mut(exercise.match_id)
            .insert(DespawnOnExit(Screen::Exercise));
        let seat = *Seats::of(world, exercise.match_id).get(seat.index())?;
        // An answer is worked out for the usual handling.
        let handling = if self.is_shown {
            Options::default()
        } else {
            me(world).handling_of(self.game.name)
        };
        take_seat(world, seat, &Occupant::Human, &handling).or_tell(world)?;
        match self.is_shown {
            true => world.entity_mut(seat).insert(exercise.answer.clone()),
            false => world.entity_mut(seat).remove::<Script>(),
        };
        if let Some(hold_still) = self.game.coaching()?.hold_still {
            hold_still(world, exercise.match_id);
        }
        Some(exercise)
    }

    fn go_back(
        &self,
        world: &mut World,
        (seekable, blunder): &(SeekableReplay, Blunder),
    ) -> Exercise {
        let match_id = world.spawn_empty().id();
        ReplayRunner::seek(world, seekable, blunder.from, match_id);
        seekable.play_on(world, match_id);
        world
            .entity_mut(match_id)
            .remove::<Recording>()
            .insert(Grading::default());
        let until = if self.is_timed() {
            blunder.at + AFTERMATH
        } else {
            blunder.from
        };
        for (index, seat) in (0..).zip(Seats::of(world, match_id).to_vec()) {
            world
                .entity_mut(seat)
                .insert(seekable.script(Seat(index), [blunder.from, until]));
        }
        let name = self.game.coaching().map_or("move", |it| it.move_name);
        let asks = match blunder.seat {
            Seat(0) => format!("Do better with this {name}."),
            _ => format!(
                "You are player {}. Do better with this {name}.",
                blunder.seat.index() + 1
            ),
        };
        Exercise {
            match_id,
            asks,
            answer: blunder.answer.clone(),
        }
    }

    /// Moves the drill's level or the blunder's date, if this try counts.
    pub(super) fn count(world: &mut World, has_passed: bool) {
        let mut assignment = world.resource_mut::<Self>();
        let (game, task) = (assignment.game.name, assignment.task.clone());
        match task {
            _ if !std::mem::take(&mut assignment.counts) => {}
            Task::Drill { drill, .. } => {
                let change = me(world)
                    .standing(game)
                    .learning
                    .after_drill(drill.name, has_passed);
                edit_me(world, move |me| change(me.learning_mut(game)));
            }
            Task::Again(again) => {
                let (tried, today) = (again.1.clone(), Day::today());
                edit_me(world, move |me| {
                    me.learning_mut(game).reschedule(&tried, has_passed, today)
                });
            }
        }
    }
}
