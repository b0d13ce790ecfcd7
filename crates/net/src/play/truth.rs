//! The match as it really goes. It is played in a world of its own, with intents that have all come.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Catalogue, Elapsed, End, Error, Game, Games, Hash, Match, Occupant, Options, Outcome, Player,
    PlayerKind, Profile, Scope, Seat, SeatSetup, Seats, Snapshot, StoredSnapshot, TICKS_PER_SECOND,
    Ticks, ensure, run_ticks, take_seat, vacate_seats,
};
use tape::{Recording, TapePlugin, change_seat};

use crate::limits::{LONGEST_NAME, MOST_AHEAD};
use crate::protocol::{MemberId, Taker, tidy};

/// The latest seconds whose states are kept, in case the hashes part.
const STATES_KEPT: usize = 20;

pub(super) struct Truth {
    pub world: World,
    pub match_id: Entity,
    pub game: Arc<Game>,
    states: VecDeque<(u32, Snapshot)>,
}

impl Truth {
    /// Checks a host's `start` as a replay's is checked, and seats its takers.
    pub(super) fn begin(
        games: &Games,
        start: &str,
        takers: &[Taker],
        me: Option<MemberId>,
    ) -> Result<Self, String> {
        let mut world = std::mem::take(games.headless_with(TapePlugin).world_mut());
        let stored: StoredSnapshot =
            serde_json::from_str(start).map_err(|cause| cause.to_string())?;
        let match_id = stored.load(&mut world)?.spawn(&mut world);
        let name = world.get::<Match>(match_id).map_or("", |it| &it.game);
        let game = world
            .resource::<Catalogue>()
            .game(name)
            .map_err(|it| it.to_string())?;
        let mut truth = Self {
            world,
            match_id,
            game,
            states: VecDeque::new(),
        };
        let seats = truth.seats().to_vec();
        let is_new = truth.now() == Ticks(0) && !truth.is_over() && seats.len() == takers.len();
        ensure(is_new, "it is not at its start")?;

        truth
            .game
            .allow_for(&mut truth.world.entity_mut(match_id), MOST_AHEAD);
        for (seat, taker) in seats.into_iter().zip(takers) {
            let name = tidy(&taker.name, LONGEST_NAME);
            seat_from_afar(
                &mut truth.world,
                &truth.game,
                seat,
                name,
                taker.handling.as_ref(),
            )
            .map_err(|it| it.to_string())?;
        }
        vacate_seats(&mut truth.world, match_id);
        Recording::begin(&mut truth.world, match_id);
        if let Some(mut recording) = truth.world.get_mut::<Recording>(match_id) {
            // A review opens on the seat that the set-up gives to a person.
            let is_mine = |taker: &Taker| Some(taker.owner) == me && taker.handling.is_some();
            let seat = |taker| SeatSetup::new(if is_mine(taker) { "human" } else { "" });
            recording.notes.setup.seats = takers.iter().map(seat).collect();
            recording.notes.custom = true;
        }
        Ok(truth)
    }

    pub(super) fn seats(&self) -> &[Entity] {
        Seats::of(&self.world, self.match_id)
    }

    pub(super) fn now(&self) -> Ticks {
        self.world
            .get::<Elapsed>(self.match_id)
            .map_or(Ticks(0), |it| it.0)
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.get::<Outcome>(self.match_id).is_some()
    }

    pub(super) fn name(&self, seat: Seat) -> String {
        let player = self
            .seats()
            .get(seat.index())
            .and_then(|&it| self.world.get::<Player>(it));
        player.map(|it| it.name.clone()).unwrap_or_default()
    }

    /// The numbers of the intent that asks for nothing, which each seat has between ticks.
    pub(super) fn idle(&self) -> Vec<i32> {
        let mut numbers = Vec::new();
        for &seat in self.seats().iter().take(1) {
            self.game
                .write_intent(self.world.entity(seat), &mut numbers);
        }
        numbers
    }

    /// Plays one tick, or names the seat whose numbers are no intent.
    pub(super) fn step<'a>(
        &mut self,
        intents: impl Iterator<Item = &'a [i32]>,
    ) -> Result<(), Seat> {
        for (index, (seat, intent)) in self.seats().to_vec().into_iter().zip(intents).enumerate() {
            if !self
                .game
                .read_intent(&mut self.world.entity_mut(seat), intent)
            {
                return Err(Seat(index as u8));
            }
        }
        run_ticks(&mut self.world, self.match_id, Ticks(1));
        Ok(())
    }

    /// At the end of a second: which it is, and the hash. Its state is kept for a while.
    pub(super) fn check(&mut self) -> Option<(u32, Hash)> {
        let Ticks(now) = self.now();
        let second = now
            .is_multiple_of(TICKS_PER_SECOND)
            .then_some(now / TICKS_PER_SECOND)?;
        self.states
            .push_back((second, Snapshot::take(&self.world, self.match_id)));
        if self.states.len() > STATES_KEPT {
            self.states.pop_front();
        }
        Some((second, Hash::of(&self.world, self.match_id)))
    }

    pub(super) fn state_at(&self, second: u32) -> Option<StoredSnapshot> {
        Some(self.states.iter().find(|it| it.0 == second)?.1.store())
    }

    /// From now on a bot plays in a seat, under its player's name.
    pub(super) fn hand_over(&mut self, seat: Seat) {
        if let Some(&entity) = self.seats().get(seat.index()) {
            let (name, game) = (self.name(seat), &self.game);
            change_seat(&mut self.world, entity, |world| {
                seat_from_afar(world, game, entity, name, None)
            })
            .ok();
            vacate_seats(&mut self.world, self.match_id);
        }
    }

    pub(super) fn forfeit(&mut self, seat: Seat) {
        let outcome = Outcome {
            end: End::Forfeit,
            winner: Some(seat.rival()).filter(|it| it.index() < self.seats().len()),
            reason: Some(format!("{} left the match", self.name(seat))),
        };
        self.world.entity_mut(self.match_id).insert(outcome);
    }

    /// Drops old messages, which nothing here reads.
    pub(super) fn tidy_up(&mut self) {
        self.world.try_run_schedule(First).ok();
    }
}

/// Gives a seat the state that it has under a person with this `handling`, or else under any bot.
/// Of a stranger's options, only a person's own settings are read, and only if they all make sense.
fn seat_from_afar(
    world: &mut World,
    game: &Game,
    seat: Entity,
    name: String,
    handling: Option<&Options>,
) -> Result<(), Error> {
    let kind = if let Some(handling) = handling {
        let mut options = handling.clone();
        options.retain(|name| {
            game.settings
                .iter()
                .any(|it| it.name == name && it.scope == Scope::Person)
        });
        take_seat(world, seat, &Occupant::Human, &options)
            .or_else(|_| take_seat(world, seat, &Occupant::Human, &default()))?;
        PlayerKind::Human
    } else {
        take_seat(world, seat, &Occupant::Bot(stand_in(game)?), &default())?;
        PlayerKind::Bot
    };
    world.entity_mut(seat).insert(Player { name, kind });
    Ok(())
}

/// The bot that takes a seat which its player has left: the middle rung.
pub(super) fn stand_in(game: &Game) -> Result<Profile, Error> {
    let middle = game.bots.get(game.ladder().count() / 2);
    let (name, text) = middle.ok_or_else(|| Error::Failed(format!("{} has no bot", game.name)))?;
    game.parse_profile(name.as_ref(), text)
}
