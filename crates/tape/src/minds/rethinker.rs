//! Plays a tape with its bots in their seats. They think as they did, and the tape moves for them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use sim::{
    Clock, Elapsed, Games, Headless, Inputs, Occupant, Outcome, Patience, Phase, Plans, Player,
    PlayerKind, Profile, Seat, Seats, Snapshot, StoredSeat, TICKS_PER_SECOND, Tick, Ticks, advise,
};

use super::shelf::{Second, Shelf};
use crate::playback::{self, Playing, end_ticks, play_intents};
use crate::recording::{Index, KEYFRAME_TICKS};

/// The seconds between two keyframes.
const STRETCH: usize = (KEYFRAME_TICKS / TICKS_PER_SECOND) as usize;
/// How far past the moment on show it goes, so that a seek there finds the bots' memory ready.
const FURTHEST_SECONDS: usize = 300;
/// The ticks between two looks at what is wanted.
const SLICE: u32 = 8;
/// The slices of search that each tick adds, and the most that can be saved up. That is about three
/// times what two of the top rung use. Bots that need more are given up.
const PATIENCE_A_TICK: u32 = 8;
const MOST_PATIENCE: u32 = 1000;

/// All that a rethinker starts from.
#[derive(Clone)]
pub(super) struct Source {
    games: Games,
    playing: Playing,
    /// One for each keyframe of the tape, if the bots' memory at that moment is known.
    keyframes: Vec<Option<Snapshot>>,
    shelf: Arc<Mutex<Shelf>>,
}

impl Source {
    pub(super) fn new(games: &Games, playing: &Playing, index: &Index) -> Self {
        let keyframes = index.keyframes.iter().enumerate();
        Self {
            games: games.clone(),
            playing: playing.clone(),
            keyframes: keyframes
                .map(|(number, (_, state))| (number >= index.mindless).then(|| state.clone()))
                .collect(),
            shelf: Arc::new(Mutex::new(Shelf::new(playing.end.0))),
        }
    }

    pub(super) fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Rethinker {
    source: Source,
    app: Headless,
    match_id: Entity,
    /// Those that the match began with, by seat.
    profiles: Arc<[Option<Profile>]>,
    has_given_up: bool,
}

/// On the rethinker's match.
#[derive(Component)]
struct Rethinking {
    profiles: Arc<[Option<Profile>]>,
    second: Second,
    keeps_plans: bool,
}

fn plugin(app: &mut App) {
    app.add_plugins(playback::plugin).add_systems(
        Tick,
        (
            compare_intents.after(Phase::Decide).before(play_intents),
            keep_thoughts.after(end_ticks).before(Phase::Tidy),
        ),
    );
}

impl Rethinker {
    pub(super) fn new(mut source: Source) -> Option<Self> {
        let mut app = source.games.headless_with(plugin);
        let world = app.world_mut();
        let start = source.playing.tape.start.load(world).ok()?;
        let match_id = start.spawn(world);
        let profile = |&seat: &Entity| match Occupant::of(world, seat)? {
            Occupant::Bot(profile) => Some(profile),
            _ => None,
        };
        let profiles = Seats::of(world, match_id).iter().map(profile).collect();
        *source.keyframes.first_mut()? = Some(start);
        let mut rethinker = Self {
            source,
            app,
            match_id,
            profiles,
            has_given_up: false,
        };
        rethinker.go_to(0);
        Some(rethinker)
    }

    /// Does a little of what is wanted, and says whether there was any.
    pub(super) fn work(&mut self) -> bool {
        if self.has_given_up {
            return false;
        }
        let is_between_seconds = self.now().0.is_multiple_of(TICKS_PER_SECOND) || self.is_over();
        if is_between_seconds && self.begin_second().is_none() {
            return false;
        }
        let before = self.now();
        let left = TICKS_PER_SECOND - before.0 % TICKS_PER_SECOND;
        self.app.run(Ticks(left.min(SLICE)));
        if self.now() - before == Ticks(left) || self.is_over() {
            self.end_second((before.0 / TICKS_PER_SECOND) as usize);
        }
        true
    }

    fn now(&self) -> Ticks {
        let elapsed = self.app.world().get::<Elapsed>(self.match_id);
        elapsed.map_or(Ticks(0), |elapsed| elapsed.0)
    }

    fn is_over(&self) -> bool {
        self.app.world().get::<Outcome>(self.match_id).is_some()
    }

    /// Puts the match on the shortest way to the second that is most wanted, if one is.
    fn begin_second(&mut self) -> Option<()> {
        let (shelf, keyframes) = (self.source.shelf(), &self.source.keyframes);
        let window = shelf.window(STRETCH);
        let ahead = window.start / STRETCH + 1..(window.start + FURTHEST_SECONDS) / STRETCH;
        let unknown = ahead
            .take_while(|&index| index < keyframes.len())
            .find(|&index| keyframes[index].is_none());
        let missing = window.clone().find(|&second| !shelf.has(second));
        drop(shelf);
        let goal = missing.or(unknown.map(|index| index * STRETCH - 1))?;
        let known = (keyframes.iter().take(goal / STRETCH + 1)).rposition(Option::is_some)?;

        let at = |rethinker: &Self| (rethinker.now().0 / TICKS_PER_SECOND) as usize;
        if self.is_over() || !(known * STRETCH..=goal).contains(&at(self)) {
            self.go_to(known);
        }
        // Only a damaged tape is over before a second that it has.
        self.has_given_up = self.is_over();
        let keeps_plans = window.contains(&at(self));
        let world = self.app.world_mut();
        world.get_mut::<Rethinking>(self.match_id)?.keeps_plans = keeps_plans;
        (!self.has_given_up).then_some(())
    }

    fn end_second(&mut self, second: usize) -> Option<()> {
        let (now, world) = (self.now(), self.app.world_mut());
        let thought = std::mem::take(&mut world.get_mut::<Rethinking>(self.match_id)?.second);
        let is_whole = now.0 as usize == (second + 1) * TICKS_PER_SECOND as usize;
        self.has_given_up = world.get(self.match_id) == Some(&Patience(0))
            || !(is_whole || now == self.source.playing.end.0);
        if self.has_given_up {
            return None;
        }
        let dropped = self.source.shelf().put(second, thought, STRETCH);
        drop(dropped);
        if now.0.is_multiple_of(KEYFRAME_TICKS) {
            let keyframe = (self.source.keyframes).get_mut((now.0 / KEYFRAME_TICKS) as usize)?;
            keyframe.get_or_insert_with(|| Snapshot::take(world, self.match_id));
        }
        Some(())
    }

    fn go_to(&mut self, keyframe: usize) -> Option<()> {
        let (world, playing) = (self.app.world_mut(), &self.source.playing);
        let snapshot = self.source.keyframes[keyframe].as_ref()?;
        snapshot.restore(world, self.match_id);
        for seat in Seats::of(world, self.match_id).to_vec() {
            // A person's hints are no part of a replay, and no search is to be late for them.
            if world.entity_mut(seat).take::<Inputs>().is_some() {
                StoredSeat::take(world, seat)?.apply(world, seat).ok()?;
            }
        }
        let rethinking = Rethinking {
            profiles: self.profiles.clone(),
            second: default(),
            keeps_plans: false,
        };
        let mut entity = world.entity_mut(self.match_id);
        entity.insert((playing.clone(), rethinking, Patience(MOST_PATIENCE)));
        // A browser does this between frames, so there each search has to come in slices too.
        entity.get_mut::<Clock>()?.real_time = cfg!(target_family = "wasm");
        let now = Ticks(keyframe as u32 * KEYFRAME_TICKS);
        playing.finish_tick(world, self.match_id, now);
        seat_bots(world, self.match_id, now)
    }
}

/// Notes each bot whose move is not the one that the tape is about to put in its place.
fn compare_intents(world: &mut World, matches: &mut QueryState<Entity, With<Rethinking>>) {
    for match_id in matches.iter(world).collect::<Vec<_>>() {
        let differing = differing_seats(world, match_id).unwrap_or_default();
        if let Some(mut rethinking) = world.get_mut::<Rethinking>(match_id) {
            let known = &mut rethinking.second.differing;
            known.retain(|seat| !differing.contains(seat));
            known.extend(differing);
        }
    }
}

fn differing_seats(world: &World, match_id: Entity) -> Option<Vec<Seat>> {
    let (playing, &Elapsed(now)) = (world.get::<Playing>(match_id)?, world.get(match_id)?);
    let seats = Seats::of(world, match_id).iter().zip(&playing.tape.tracks);
    let mut numbers = Vec::new();
    let differing = seats.filter_map(|(&seat, track)| {
        numbers.clear();
        playing.game.write_intent(world.entity(seat), &mut numbers);
        let differs = is_bot(world, seat) && track.at(now) != Some(&numbers);
        world.get::<Seat>(seat).copied().filter(|_| differs)
    });
    Some(differing.collect())
}

fn keep_thoughts(world: &mut World, matches: &mut QueryState<(Entity, &Elapsed, &Rethinking)>) {
    let Ok((match_id, &Elapsed(now), rethinking)) = matches.single(world) else {
        return;
    };
    let plans = rethinking.keeps_plans.then(|| {
        let seats = Seats::of(world, match_id).iter();
        seats.map(|&seat| Plans::of(world, seat)).collect()
    });
    seat_bots(world, match_id, now);
    if let Some(mut rethinking) = world.get_mut::<Rethinking>(match_id) {
        rethinking.second.plans.extend(plans);
    }
    // Once it has run out it stays so, since a question has then gone unanswered.
    if let Some(mut patience) = world.get_mut::<Patience>(match_id).filter(|it| it.0 > 0) {
        patience.0 = (patience.0 + PATIENCE_A_TICK).min(MOST_PATIENCE);
    }
}

/// Gives each bot that took a seat after this tick its profile, of which the tape has only the
/// name: one that the match began with, or else one of the game's own.
fn seat_bots(world: &mut World, match_id: Entity, now: Ticks) -> Option<()> {
    let playing = world.get::<Playing>(match_id)?;
    let taken: Vec<_> = playing.seatings(now).map(|(seat, _)| seat).collect();
    for seat in taken {
        let &entity = Seats::of(world, match_id).get(seat.index())?;
        if let Some(profile) = profile_of(world, match_id, seat, entity) {
            advise(world, entity, &profile).ok();
        }
    }
    Some(())
}

fn profile_of(world: &World, match_id: Entity, seat: Seat, entity: Entity) -> Option<Profile> {
    let Player { name, .. } = world.get(entity).filter(|_| is_bot(world, entity))?;
    let first = &world.get::<Rethinking>(match_id)?.profiles;
    let mut first = first
        .get(seat.index())
        .into_iter()
        .chain(&**first)
        .flatten();
    if let Some(profile) = first.find(|profile| profile.name == *name) {
        return Some(profile.clone());
    }
    let game = &world.get::<Playing>(match_id)?.game;
    let (own, text) = game.bots.iter().find(|(own, _)| own == name)?;
    game.parse_profile(own.as_ref(), text).ok()
}

fn is_bot(world: &World, seat: Entity) -> bool {
    (world.get::<Player>(seat)).is_some_and(|player| player.kind == PlayerKind::Bot)
}
