//! The match that is under review, and the work on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use bevy::prelude::*;
use coach::{Grade, Graded, Review, Reviewer, SeatReview};
use sim::{Coaching, DataFolder, Job, files};
use tape::{Head, Replay, SeekableReplay};

use crate::flow::{Screen, Step, go};
use crate::screens::rehearsals::Rehearsals;
use crate::screens::story::open_replay;
use crate::stored::{Blunder, Kept, Reviewed, Settings, catch_up, edit_me, replays};
use crate::words::{name_on_screen, people_in};

pub(super) fn plugin(app: &mut App) {
    let in_review = in_state(Screen::Review).and_then(resource_exists::<Work>);
    app.add_systems(Update, take_review.run_if(in_review).in_set(Step::Screens))
        .add_systems(OnEnter(Screen::Home), close)
        .add_systems(OnEnter(Screen::Replays), close)
        .add_systems(OnEnter(Screen::Tournament), close);
}

/// What the work gets of a frame, in a browser.
const SHARE: Duration = Duration::from_millis(10);

#[derive(Resource)]
pub(super) struct Study {
    pub seekable: SeekableReplay,
    pub head: Head,
    pub back: Screen,
    pub review: Option<Review>,
    /// The seat whose moments are listed.
    pub seat: usize,
    /// The seat of the person who is playing, if this is a match of theirs.
    pub own: Option<usize>,
}

#[derive(Resource)]
pub(super) struct Work {
    job: Job<Review>,
    percent: Arc<AtomicU8>,
}

impl Work {
    pub(super) fn percent(&self) -> u8 {
        self.percent.load(Relaxed)
    }
}

impl Study {
    pub(super) fn moments(&self) -> &[Graded] {
        self.review
            .as_ref()
            .map_or(&[], |it| &it.seats[self.seat].moments)
    }

    /// One of its moments, to try again.
    pub(super) fn blunder(
        &self,
        Graded {
            seat,
            from,
            at,
            verdict,
            ..
        }: &Graded,
    ) -> Blunder {
        Blunder {
            replay: replays::usual_name(&self.head),
            seat: *seat,
            from: *from,
            at: *at,
            settled_at: verdict.settled_at,
            loss: verdict.loss,
            says: verdict.says.clone(),
            answer: verdict.answer.clone(),
            due: Blunder::first_due(),
            passes: 0,
        }
    }
}

/// Opens the review of a replay, or says why not.
pub(crate) fn review(world: &mut World, replay: &Replay, back: Screen) {
    if let Some(seekable) = open_replay(world, replay) {
        review_opened(world, seekable, replay.head.clone(), back);
    }
}

/// The same, for one that is known to play.
pub(crate) fn review_opened(world: &mut World, seekable: SeekableReplay, head: Head, back: Screen) {
    let Some(mut reviewer) =
        Reviewer::new(&world.resource::<Rehearsals>().0, &seekable, &head.report)
    else {
        return;
    };
    let percent = Arc::<AtomicU8>::default();
    let reached = percent.clone();
    let job = Job::start(move || {
        reached.store((reviewer.progress() * 100.0) as u8, Relaxed);
        reviewer.advance()
    });
    catch_up(world);
    let (own, report) = (own_seat(world, &head), &head.report);
    let person = people_in(&head.notes.setup).next();
    let loser = report.winner.map(|it| it.rival().index());
    let seat = person
        .or(loser)
        .filter(|&it| it < report.seats.len())
        .unwrap_or(0);
    world.insert_resource(Work { job, percent });
    world.insert_resource(Study {
        seekable,
        head,
        back,
        review: None,
        seat,
        own,
    });
    go(world, Screen::Review);
}

/// Only a match that they played here, with no help, tells of their habits.
fn own_seat(world: &World, head: &Head) -> Option<usize> {
    let path = replays::path(world.resource::<DataFolder>(), &replays::usual_name(head));
    let name = name_on_screen(&world.resource::<Kept<Settings>>().player);
    let counts =
        files::exists(&path) && !head.notes.helped && head.report.mode != Coaching::PRACTICE;
    let is_theirs = |&seat: &usize| {
        head.report
            .seats
            .get(seat)
            .is_some_and(|it| it.name == name)
    };
    people_in(&head.notes.setup)
        .find(is_theirs)
        .filter(|_| counts)
}

fn take_review(work: Res<Work>, mut study: ResMut<Study>, mut commands: Commands) {
    let Some(review) = work.job.poll_after(SHARE) else {
        return;
    };
    if let Some(own) = study
        .own
        .map(|seat| &review.seats[seat])
        .filter(|it| it.moves > 0)
    {
        commands.queue(remember(&study, own));
    }
    study.review = Some(review);
    commands.remove_resource::<Work>();
    commands.set_state(Screen::Review);
}

fn remember(study: &Study, own: &SeatReview) -> impl Command + use<> {
    let in_a_hundred =
        |(&habit, cost): (&&str, &f32)| (habit.into(), cost * 100.0 / own.moves as f32);
    let reviewed = Reviewed {
        accuracy: own.accuracy,
        costs: own.costs.iter().map(in_a_hundred).collect(),
    };
    let can_return = |it: &&Graded| it.grade == Grade::Blunder && !it.verdict.answer.is_empty();
    let blunders: Vec<_> = own
        .moments
        .iter()
        .filter(can_return)
        .map(|it| study.blunder(it))
        .collect();
    let (game, date) = (
        study.seekable.recording().game().name,
        study.head.notes.date.clone(),
    );
    move |world: &mut World| {
        edit_me(world, move |me| {
            me.learning_mut(game).note(&date, &reviewed, &blunders)
        })
    }
}

fn close(mut commands: Commands) {
    commands.remove_resource::<Work>();
    commands.remove_resource::<Study>();
}
