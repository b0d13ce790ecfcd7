//! Starting matches from a set-up.

use std::sync::Arc;

use bevy::prelude::*;
use storage::{DataFolder, Error};

use crate::catalogue::{Catalogue, Game};
use crate::dice::Dice;
use crate::entrant::Brain;
use crate::hooks::Begin;
use crate::matches::Match;
use crate::members::InMatch;
use crate::rules::NewMatch;
use crate::seat::{Occupant, Seat, Seats};
use crate::seating::take_seat;
use crate::setup::{Options, Setup};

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
            let (name, seats, given) = (mode.name, mode.seats_text(), setup.seats.len());
            let mut crowds = game.modes.iter().filter(|it| it.is_for_a_crowd());
            let other = crowds.find(|it| it.seats.contains(&given));
            let hint = other.map_or(String::new(), |it| format!("; try --mode {}", it.name));
            return Err(Error::Usage(format!(
                "{name} takes {seats}, not {given}{hint}"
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

    /// Whether a match of it starts another program.
    pub fn runs_programs(&self) -> bool {
        self.seats
            .iter()
            .any(|(occupant, _)| runs_program(occupant))
    }

    /// The same with a person in place of each program, to try it without starting any.
    pub fn without_programs(mut self) -> Self {
        for (occupant, _) in self.seats.iter_mut().filter(|it| runs_program(&it.0)) {
            *occupant = Occupant::Human;
        }
        self
    }

    /// Spawns a match.
    pub fn start(&self, world: &mut World, seed: u64) -> Result<Entity, Error> {
        let about = Match {
            game: self.game.name.into(),
            mode: self.mode.into(),
            seed,
        };
        let match_id = world.spawn(about).id();
        let seats: Vec<_> = (0..self.seats.len() as u8)
            .map(|index| {
                let mut seat = world.spawn((InMatch(match_id), Seat(index)));
                (self.game.hooks.insert_intent)(&mut seat);
                seat.id()
            })
            .collect();
        world.entity_mut(match_id).insert(Seats(seats.clone()));

        let mut new = NewMatch {
            dice: Dice::new(seed, 0),
            world,
            match_id,
            seats: &seats,
        };
        (self.begin)(&mut new);
        let dice = new.dice;
        world.entity_mut(match_id).insert(dice);

        for (&seat, (occupant, options)) in seats.iter().zip(&self.seats) {
            if let Err(error) = take_seat(world, seat, occupant, options) {
                world.despawn(match_id);
                return Err(error);
            }
        }
        Ok(match_id)
    }
}

fn runs_program(occupant: &Occupant) -> bool {
    let Occupant::Outside(command) = occupant else {
        return false;
    };
    !(command.entrant()).is_ok_and(|it| !matches!(it.brain, Brain::Program(..)))
}
