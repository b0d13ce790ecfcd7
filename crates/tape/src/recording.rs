//! Records a match as it is played.

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use sim::{
    Catalogue, Elapsed, Error, Game, Hash, Highlight, InMatch, Match, OutsideCommand, Plans,
    Reading, Report, Seat, SeatReport, Seats, Snapshot, StoredSeat, StoredSnapshot,
    TICKS_PER_SECOND, Ticks,
};

use crate::drawings::Drawings;
use crate::notes::Notes;
use crate::track::Track;

pub(crate) const KEYFRAME_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// What a file can hold. A recording stops there.
pub(crate) const MOST_HOURS: u32 = 6;
pub(crate) const MOST_SEATINGS: usize = 5000;

/// All that a match follows from.
#[derive(Clone)]
pub(crate) struct Tape {
    pub start: Arc<StoredSnapshot>,
    /// One for each seat.
    pub tracks: Vec<Track>,
    /// Each change of player or handling, with the ticks that had been played.
    pub seatings: Vec<(Ticks, Seat, StoredSeat)>,
    /// The state's hash after each whole second.
    pub hashes: Vec<Hash>,
    /// For show only: nothing follows from them.
    pub drawings: Drawings,
}

/// What playing a tape finds out. No file holds it.
#[derive(Clone, Default)]
pub(crate) struct Index {
    /// The highlights, in order.
    pub marks: Vec<Mark>,
    /// What each of them was.
    pub mark_words: Vec<&'static str>,
    /// At the start and after each second, how each seat stood.
    pub readings: Vec<Vec<Reading>>,
    /// After each second, each seat's figure for the mode's chart.
    pub chart: Vec<Vec<u64>>,
    /// From the start, at even intervals.
    pub keyframes: Vec<(Ticks, Snapshot)>,
    /// How many of the first keyframes were played from a file, and so hold no bot's memory.
    pub mindless: usize,
}

/// A highlight, and when it came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// When.
    pub at: Ticks,
    /// Whose it was.
    pub seat: Seat,
}

/// Records the match that it is on.
#[derive(Component, Clone)]
pub struct Recording {
    /// What is to be said of the match in its file.
    pub notes: Notes,
    pub(crate) index: Index,
    pub(crate) tape: Tape,
    pub(crate) game: Arc<Game>,
    pub(crate) stop: Option<Stop>,
}

/// The match as it stood when its recording reached a limit.
#[derive(Clone)]
pub(crate) struct Stop {
    pub at: Ticks,
    pub report: Report,
    pub state: Snapshot,
    limit: String,
}

impl Recording {
    /// Begins to record a match that has just been started.
    pub fn begin(world: &mut World, match_id: Entity) -> Option<()> {
        let game = world
            .resource::<Catalogue>()
            .game(&world.get::<Match>(match_id)?.game)
            .ok()?;
        let start = Snapshot::take(world, match_id);
        let tracks = vec![Track::default(); world.get::<Seats>(match_id)?.len()];
        let tape = Tape {
            start: Arc::new(start.store()),
            tracks,
            seatings: Vec::new(),
            hashes: Vec::new(),
            drawings: default(),
        };
        let index = Index {
            keyframes: vec![(Ticks(0), start)],
            readings: vec![game.read(world, match_id)],
            ..default()
        };
        world.entity_mut(match_id).insert(Self {
            notes: default(),
            index,
            tape,
            game,
            stop: None,
        });
        Some(())
    }

    /// After each second so far, each seat's figure for the mode's chart.
    pub fn chart(&self) -> &[Vec<u64>] {
        &self.index.chart
    }

    /// The game of its match.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// At the start and after each second so far, how each seat stood.
    pub fn readings(&self) -> &[Vec<Reading>] {
        &self.index.readings
    }

    /// The game's own highlights so far, each with its words.
    pub fn feats(&self) -> impl Iterator<Item = (Mark, &'static str)> {
        let (marks, words) = (&self.index.marks, &self.index.mark_words);
        marks.iter().copied().zip(words.iter().copied())
    }

    /// The limit at which it has stopped, if it has, such as "6 hours". The match goes on, and its
    /// replay and its save hold it up to there.
    pub fn stopped_at(&self) -> Option<&str> {
        self.stop.as_ref().map(|stop| stop.limit.as_str())
    }

    /// Forgets all that came after a moment.
    pub(crate) fn cut(&mut self, at: Ticks) {
        let seconds = (at.0 / TICKS_PER_SECOND) as usize;
        self.tape.tracks.iter_mut().for_each(|track| track.cut(at));
        self.tape.seatings.retain(|&(tick, ..)| tick <= at);
        self.tape.hashes.truncate(seconds);
        self.tape.drawings.cut(at);
        self.stop = None;
        self.index.chart.truncate(seconds);
        self.index.marks.retain(|mark| mark.at <= at);
        self.index.mark_words.truncate(self.index.marks.len());
        self.index.readings.truncate(seconds + 1);
        self.index.keyframes.retain(|&(tick, _)| tick <= at);
        self.index.mindless = self.index.mindless.min(self.index.keyframes.len());
    }
}

/// Changes who is in a seat, or their handling, and notes it in the match's recording.
pub fn change_seat(
    world: &mut World,
    seat: Entity,
    change: impl FnOnce(&mut World) -> Result<(), Error>,
) -> Result<(), Error> {
    let changed = change(world);
    if let Some((&InMatch(match_id), &index)) = world.get(seat).zip(world.get::<Seat>(seat))
        && let Some(&Elapsed(now)) = world.get(match_id)
        && let Some(stored) = StoredSeat::take(world, seat)
        && let Some(mut recording) = world.get_mut::<Recording>(match_id)
        && recording.stop.is_none()
    {
        // Of two changes between the same two ticks, only the later one has any effect.
        let seatings = &mut recording.tape.seatings;
        seatings.retain(|&(tick, seat, _)| (tick, seat) != (now, index));
        seatings.push((now, index, stored));
        stop_if_full(world, match_id);
    }
    changed
}

/// It takes the whole world, since only the catalogue knows the types of a game's intent and state.
pub(crate) fn record_ticks(
    world: &mut World,
    recorded: &mut QueryState<Entity, With<Recording>>,
    mut highlights: Local<MessageCursor<Highlight>>,
) {
    let highlights: Vec<_> = highlights.read(world.resource()).copied().collect();
    for match_id in recorded.iter(world).collect::<Vec<_>>() {
        record_tick(world, match_id, &highlights);
    }
}

fn record_tick(world: &mut World, match_id: Entity, highlights: &[Highlight]) -> Option<()> {
    let &Elapsed(now) = world.get(match_id)?;
    let Recording {
        game, stop: None, ..
    } = world.get(match_id)?
    else {
        return None;
    };
    let intent = |&seat: &Entity| {
        let mut numbers = Vec::new();
        game.write_intent(world.entity(seat), &mut numbers);
        numbers
    };
    let intents: Vec<_> = world.get::<Seats>(match_id)?.iter().map(intent).collect();
    let is_due = |interval| now.0.is_multiple_of(interval);
    let second = is_due(TICKS_PER_SECOND)
        .then(|| (Hash::of(world, match_id), figures(world, match_id, game)));
    let readings = is_due(TICKS_PER_SECOND).then(|| game.read(world, match_id));
    let keyframe = is_due(KEYFRAME_TICKS).then(|| (now, Snapshot::take(world, match_id)));

    let Recording { tape, index, .. } = world.get_mut::<Recording>(match_id)?.into_inner();
    for (track, intent) in tape.tracks.iter_mut().zip(&intents) {
        track.note(now, intent);
    }
    for &Highlight { seat, what, .. } in highlights.iter().filter(|it| it.game == match_id) {
        index.marks.push(Mark { at: now, seat });
        index.mark_words.push(what);
    }
    index.keyframes.extend(keyframe);
    index.readings.extend(readings);
    if let Some((hash, figures)) = second {
        tape.hashes.push(hash);
        index.chart.push(figures.unwrap_or_default());
    }
    stop_if_full(world, match_id)
}

pub(crate) fn record_drawings(
    world: &mut World,
    guests: &mut QueryState<(Entity, &Seat, &InMatch), With<OutsideCommand>>,
) {
    let mut all_news = Vec::new();
    for (entity, &seat, &InMatch(match_id)) in guests.iter(world) {
        let recording = world.get::<Recording>(match_id);
        let recording = recording.filter(|recording| recording.stop.is_none());
        if let Some((Recording { tape, .. }, &Elapsed(now))) = recording.zip(world.get(match_id)) {
            for kind in Plans::kinds(world) {
                let news = tape.drawings.news(seat, kind, world.entity(entity), now);
                all_news.extend(news.map(|news| (match_id, seat, kind.name(), now, news)));
            }
        }
    }
    // The order decides what is left out at the limit, and a query's depends on other matches.
    all_news.sort_by_key(|&(_, seat, ..)| seat);
    for (match_id, seat, kind, now, news) in all_news {
        if let Some(mut recording) = world.get_mut::<Recording>(match_id) {
            recording.tape.drawings.note(seat, kind, now, news);
        }
    }
}

pub(crate) fn stop_if_full(world: &mut World, match_id: Entity) -> Option<()> {
    let &Elapsed(now) = world.get(match_id)?;
    let limit = if now.0 >= MOST_HOURS * 3600 * TICKS_PER_SECOND {
        format!("{MOST_HOURS} hours")
    } else if world.get::<Recording>(match_id)?.tape.seatings.len() >= MOST_SEATINGS {
        format!("{MOST_SEATINGS} changes of seat")
    } else {
        return None;
    };
    let stop = Stop {
        at: now,
        report: Report::of(world, match_id)?,
        state: Snapshot::take(world, match_id),
        limit,
    };
    world.get_mut::<Recording>(match_id)?.stop = Some(stop);
    Some(())
}

fn figures(world: &World, match_id: Entity, game: &Game) -> Option<Vec<u64>> {
    let chart = game.mode(&world.get::<Match>(match_id)?.mode).ok()?.chart;
    let seats = SeatReport::all(world, match_id)?;
    Some(seats.iter().map(|seat| seat.figure(chart)).collect())
}
