//! Starting matches from a set-up.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    Catalogue, DataFolder, Dice, Error, Game, InMatch, Match, Occupant, Options, Seat, Seats,
    Setup, take_seat,
};

/// Puts a game's rules on a new match, and fills it.
pub(crate) type Begin = Arc<dyn Fn(&mut NewMatch) + Send + Sync>;

/// A set-up that has been checked, with its files read. Any number of matches can start from it.
#[derive(Clone)]
pub struct Launch {
    /// Who takes each seat, with that seat's settings. They can be swapped or replaced.
    pub seats: Vec<(Occupant, Options)>,
    game: Arc<Game>,
    mode: &'static str,
    begin: Begin,
}

impl Launch {
    /// Checks `setup` against the catalogue of `world`.
    pub fn new(world: &World, setup: &Setup) -> Result<Self, Error> {
        let game = world.resource::<Catalogue>().game(&setup.game)?;
        let mode = game.mode(&setup.mode)?;
        if !mode.seats.contains(&setup.seats.len()) {
            let counts: Vec<_> = mode.seats.iter().map(usize::to_string).collect();
            let (name, counts, given) = (mode.name, counts.join(" or "), setup.seats.len());
            let plural = if mode.seats == [1] { "" } else { "s" };
            return Err(Error::Usage(format!(
                "{name} takes {counts} seat{plural}, not {given}"
            )));
        }
        let folder = world.resource::<DataFolder>();
        let seats = (setup.seats.iter())
            .map(|seat| Ok((game.occupant(&seat.player, folder)?, seat.options.clone())))
            .collect::<Result<_, Error>>()?;
        Ok(Self {
            seats,
            mode: mode.name,
            begin: (game.hooks.prepare)(setup)?,
            game,
        })
    }

    /// Spawns a match.
    pub fn start(&self, world: &mut World, seed: u64) -> Result<Entity, Error> {
        let about = Match {
            game: self.game.name.into(),
            mode: self.mode.into(),
            seed,
        };
        let game = world.spawn(about).id();
        let seats: Vec<_> = (0..self.seats.len() as u8)
            .map(|index| {
                let mut seat = world.spawn((InMatch(game), Seat(index)));
                (self.game.hooks.insert_intent)(&mut seat);
                seat.id()
            })
            .collect();
        world.entity_mut(game).insert(Seats(seats.clone()));

        let mut new = NewMatch {
            dice: Dice::new(seed, 0),
            world,
            game,
            seats: &seats,
        };
        (self.begin)(&mut new);
        let dice = new.dice;
        world.entity_mut(game).insert(dice);

        for (&seat, (occupant, options)) in seats.iter().zip(&self.seats) {
            if let Err(error) = take_seat(world, seat, occupant, options) {
                world.despawn(game);
                return Err(error);
            }
        }
        Ok(game)
    }
}

/// A match that its game is filling.
pub struct NewMatch<'a> {
    /// The rules' random stream, which goes on the match afterwards.
    pub dice: Dice,
    world: &'a mut World,
    game: Entity,
    seats: &'a [Entity],
}

impl NewMatch<'_> {
    /// The match itself.
    pub fn game(&mut self) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.game)
    }

    /// Its seats, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    /// One of its [seats](Self::seats).
    pub fn seat(&mut self, seat: Seat) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.seats[seat.index()])
    }

    /// Adds a member.
    pub fn spawn(&mut self, bundle: impl Bundle) -> EntityWorldMut<'_> {
        self.world.spawn((InMatch(self.game), bundle))
    }
}
