//! The match that is shown. It runs ahead of the truth on guesses, and is rolled back when one was wrong.

use std::collections::VecDeque;

use bevy::prelude::*;
use sim::{
    Catalogue, End, Error, Match, Occupant, Options, Outcome, Phase, Player, Predicted, Seats,
    Snapshot, Tick, Ticks, roll_back, run_ticks, take_seat, vacate_seats,
};
use tape::Recording;

use super::lane::Lane;
use super::truth::Truth;

/// What an app needs for a [`Client`](crate::Client) to play in it.
pub struct NetPlugin;

impl Plugin for NetPlugin {
    fn build(&self, app: &mut App) {
        let capture = capture_intents.run_if(any_with_component::<Captured>);
        app.add_systems(Tick, capture.in_set(Phase::Record));
    }
}

/// Each seat's intent in one tick.
type Row = Vec<Vec<i32>>;

/// On a match: the intents of its latest tick.
#[derive(Component, Default)]
struct Captured(Row);

fn capture_intents(
    world: &mut World,
    matches: &mut QueryState<(Entity, &Match, &Seats), With<Captured>>,
) {
    let capture = |(match_id, about, seats): (Entity, &Match, &Seats)| {
        let game = world.resource::<Catalogue>().game(&about.game).ok()?;
        let mut row = vec![Vec::new(); seats.len()];
        for (&seat, numbers) in seats.iter().zip(&mut row) {
            game.write_intent(world.entity(seat), numbers);
        }
        Some((match_id, Captured(row)))
    };
    let rows: Vec<_> = matches.iter(world).filter_map(capture).collect();
    world.insert_batch(rows);
}

pub(super) struct Shown {
    pub match_id: Entity,
    /// The tick up to which it is known to be right, and the intents that it has played since.
    base: Ticks,
    rows: VecDeque<Row>,
    /// Whether it has to be corrected, whatever its intents were.
    pub is_stale: bool,
    /// Whether the last of the rows would end it. It stands a tick short until the truth agrees.
    pub is_at_end: bool,
}

impl Shown {
    pub(super) fn spawn(world: &mut World, truth: &Truth) -> Self {
        let match_id = Snapshot::take(&truth.world, truth.match_id).spawn(world);
        Self::adopt(world, match_id)
    }

    /// Takes over a match, whose seats then have no controllers.
    pub(super) fn adopt(world: &mut World, match_id: Entity) -> Self {
        vacate_seats(world, match_id);
        world
            .entity_mut(match_id)
            .insert((Predicted::default(), Captured::default()));
        Self {
            match_id,
            base: Ticks(0),
            rows: VecDeque::new(),
            is_stale: true,
            is_at_end: false,
        }
    }

    /// The last tick that it has played.
    pub(super) fn reached(&self) -> Ticks {
        self.base + Ticks(self.rows.len() as u32)
    }

    /// Gives a seat a controller on this machine. It keeps the name that everyone knows it by.
    pub(super) fn seat(
        &mut self,
        world: &mut World,
        index: usize,
        occupant: &Occupant,
        options: &Options,
    ) -> Result<(), Error> {
        let seat = Seats::of(world, self.match_id)[index];
        let name = world.get::<Player>(seat).map(|it| it.name.clone());
        take_seat(world, seat, occupant, options)?;
        if let Some((mut player, name)) = world.get_mut::<Player>(seat).zip(name) {
            player.name = name;
        }
        self.is_stale = true;
        Ok(())
    }

    /// Rolls it back and plays it up to a tick again, unless all that it played was right.
    pub(super) fn correct(
        &mut self,
        world: &mut World,
        truth: &Truth,
        lanes: &[Lane],
        until: Ticks,
    ) {
        let is_wrong = |(tick, row): (u32, &Row)| {
            (lanes.iter().zip(row))
                .any(|(lane, played)| lane.at(Ticks(tick)).is_some_and(|it| it != played))
        };
        let is_behind = truth.now() > self.reached() || (until > self.reached() && !self.is_at_end);
        if self.is_stale || is_behind || (self.base.0 + 1..).zip(&self.rows).any(is_wrong) {
            let row = |tick| {
                lanes
                    .iter()
                    .map(|it| it.known_or_guessed(Ticks(tick), &truth.game))
                    .collect()
            };
            self.rows = (truth.now().0 + 1..=until.0).map(row).collect();
            (self.base, self.is_stale, self.is_at_end) = (truth.now(), false, false);
            self.repeat(world, truth);
        } else {
            self.rows.drain(..(truth.now() - self.base).0 as usize);
            self.base = truth.now();
        }
    }

    /// Plays one new tick, in which the controllers here write their own seats' intents. Gives
    /// every seat's, or why an outside bot has failed.
    pub(super) fn advance(
        &mut self,
        world: &mut World,
        truth: &Truth,
        others: impl Iterator<Item = Option<Vec<i32>>>,
    ) -> Result<&Row, String> {
        for (seat, intent) in Seats::of(world, self.match_id)
            .to_vec()
            .into_iter()
            .zip(others)
        {
            if let Some(intent) = intent {
                truth.game.read_intent(&mut world.entity_mut(seat), &intent);
            }
        }
        run_ticks(world, self.match_id, Ticks(1));
        let mut entity = world.entity_mut(self.match_id);
        let row = entity
            .get_mut::<Captured>()
            .map(|mut it| std::mem::take(&mut it.0));
        self.rows.push_back(row.unwrap_or_default());
        match entity.take::<Outcome>() {
            Some(Outcome {
                end: End::Forfeit,
                reason,
                ..
            }) => return Err(reason.unwrap_or_default()),
            Some(_) => {
                self.is_at_end = true;
                self.repeat(world, truth);
            }
            None => {}
        }
        Ok(&self.rows[self.rows.len() - 1])
    }

    /// Makes it the truth, which is over: with its outcome and its recording.
    pub(super) fn settle(self, world: &mut World, truth: &Truth) {
        let ended = truth.world.entity(truth.match_id);
        roll_back(world, self.match_id, (&truth.world, truth.match_id), |_| {});
        let mut entity = world.entity_mut(self.match_id);
        entity.remove::<Captured>();
        if let Some((outcome, recording)) = ended.get::<Outcome>().zip(ended.get::<Recording>()) {
            entity.insert((outcome.clone(), recording.clone()));
        }
    }

    /// Plays the rows from the truth, short of any that would end the match.
    fn repeat(&mut self, world: &mut World, truth: &Truth) {
        let (match_id, count) = (self.match_id, self.rows.len() - usize::from(self.is_at_end));
        let mut ended_by = None;
        roll_back(world, match_id, (&truth.world, truth.match_id), |world| {
            let seats = Seats::of(world, match_id).to_vec();
            ended_by = self.rows.iter().take(count).position(|row| {
                for (&seat, intent) in seats.iter().zip(row) {
                    truth.game.read_intent(&mut world.entity_mut(seat), intent);
                }
                run_ticks(world, match_id, Ticks(1));
                world.get::<Outcome>(match_id).is_some()
            });
        });
        if let Some(index) = ended_by {
            self.rows.truncate(index + 1);
            self.is_at_end = true;
            self.repeat(world, truth);
        }
    }
}
