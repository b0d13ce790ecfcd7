//! Starting matches from a set-up.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use storage::{DataFolder, Error};

use crate::catalogue::{Catalogue, Game};
use crate::dice::Dice;
use crate::hooks::Begin;
use crate::info::Mode;
use crate::matches::Match;
use crate::members::InMatch;
use crate::rules::NewMatch;
use crate::seat::{Occupant, Seat, Seats};
use crate::seating::take_seat;
use crate::setup::{Options, SeatSetup, Setup};

/// A field has at least so many different opponents to draw on.
const LEAST_VARIETY: usize = 4;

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

impl Mode {
    /// Whether it is for a field of players, whose size is open, and never for one or two.
    pub fn is_for_a_crowd(&self) -> bool {
        self.seats.len() > 2 && self.seats.iter().all(|&count| count > 2)
    }

    /// The seats that it takes, in words: "1 or 2 seats", "3 to 16 seats".
    pub fn seats_text(&self) -> String {
        let counts = self.seats.iter();
        match counts.clone().min().zip(counts.clone().max()) {
            Some((1, 1)) => "1 seat".into(),
            Some((low, high)) if self.seats.len() > 2 && high - low + 1 == self.seats.len() => {
                format!("{low} to {high} seats")
            }
            _ => {
                let counts: Vec<_> = counts.map(usize::to_string).collect();
                format!("{} seats", counts.join(" or "))
            }
        }
    }
}

impl Game {
    /// So many of its tour's opponents, weakest first, spread evenly over those with these
    /// `ratings`. Where those are few, the nearest join them, and some sit more than once.
    pub fn field(&self, count: usize, ratings: RangeInclusive<f64>) -> Vec<SeatSetup> {
        let distance = |rating: f64| (ratings.start() - rating).max(rating - ratings.end());
        let mut chosen: Vec<_> = self.tour().opponents.iter().collect();
        chosen.sort_by(|one, other| distance(one.rating).total_cmp(&distance(other.rating)));
        let within = chosen.partition_point(|it| ratings.contains(&it.rating));
        chosen.truncate(within.max(LEAST_VARIETY));
        chosen.sort_by(|one, other| one.rating.total_cmp(&other.rating));
        (0..count)
            .filter_map(|seat| chosen.get((2 * seat + 1) * chosen.len() / (2 * count)))
            .map(|opponent| SeatSetup::new(&opponent.bot))
            .collect()
    }
}
