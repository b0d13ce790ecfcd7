//! The match that is on the screen, and who sits where.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Error, Game, Inputs, Occupant, Options, Player, Seats, Setup, advise, take_seat};
use tape::{Head, Recording, change_seat};

use super::HUMAN;
use super::setups::first_person;
use crate::stored::shelf::{self, SaveFile};
use crate::stored::{Settings, me};
use crate::ui::OrTell;

/// The match, and what the shell alone knows of it.
#[derive(Resource)]
pub(super) struct Table {
    pub game: Entity,
    /// Its game's entry in the catalogue.
    pub known: Arc<Game>,
    /// What a rematch starts from.
    pub setup: Setup,
    /// The seat that the named player has, or would take.
    pub own: usize,
    /// For each seat, the bot that a person took it from.
    pub benched: Vec<Option<Occupant>>,
    /// Where it is saved. A match of bots does not replace a person's save.
    pub save: Option<SaveFile>,
    pub hinting: bool,
}

impl Table {
    pub(super) fn new(world: &World, game: Entity, known: Arc<Game>, setup: Setup) -> Self {
        let own = first_person(&setup);
        let path = shelf::save_path(world, known.name);
        let has_person = |saved: Head| first_person(&saved.notes.setup).is_some();
        let may_save = own.is_some() || !Head::read(&path).is_ok_and(has_person);
        Self {
            game,
            known,
            own: own.unwrap_or(0),
            benched: vec![None; setup.seats.len()],
            setup,
            save: may_save.then(|| SaveFile::new(path)),
            hinting: false,
        }
    }

    pub(super) fn seats<'w>(&self, world: &'w World) -> &'w [Entity] {
        world.get::<Seats>(self.game).map_or(&[], |seats| seats)
    }

    /// The numbers of the seats that people are in.
    pub(super) fn people(&self, world: &World) -> Vec<usize> {
        let seats = self.seats(world).iter().enumerate();
        seats
            .filter(|&(_, &seat)| world.get::<Inputs>(seat).is_some())
            .map(|(index, _)| index)
            .collect()
    }

    /// Whether bots have all the seats.
    pub(super) fn is_watched(&self, world: &World) -> bool {
        self.people(world).is_empty()
    }

    /// A seat that nobody is in.
    pub(super) fn vacancy(&self, world: &World) -> Option<usize> {
        let mut seats = self.seats(world).iter();
        seats.position(|&seat| Occupant::of(world, seat).is_none())
    }

    pub(super) fn best_bot(&self, world: &World) -> Option<Occupant> {
        let name = self.known.ladder().last()?;
        self.known.occupant(name, world.resource()).ok()
    }

    /// Gives a seat to someone, on the record.
    pub(super) fn seat(&self, world: &mut World, index: usize, occupant: &Occupant) {
        let Some(&seat) = self.seats(world).get(index) else {
            return;
        };
        let options = self.options(world, index);
        let name = self.name(world, index);
        let change = |world: &mut World| -> Result<(), Error> {
            take_seat(world, seat, occupant, &options)?;
            if *occupant == Occupant::Human {
                let player = Player {
                    name,
                    ..occupant.player()
                };
                world.entity_mut(seat).insert(player);
                if self.hinting
                    && let Some(Occupant::Bot(adviser)) = self.best_bot(world)
                {
                    advise(world, seat, &adviser)?;
                }
            }
            Ok(())
        };
        change_seat(world, seat, change).or_tell(world);
    }

    /// Gives the people their names and handling, and empty hands.
    pub(super) fn reseat_people(&self, world: &mut World) {
        for index in self.people(world) {
            self.seat(world, index, &Occupant::Human);
        }
    }

    /// Marks the match as one that sets no record.
    pub(super) fn mark_helped(&self, world: &mut World) {
        if let Some(mut recording) = world.get_mut::<Recording>(self.game) {
            recording.notes.helped = true;
        }
    }

    /// A seat's own settings, over the player's handling.
    fn options(&self, world: &World, index: usize) -> Options {
        let mut options = me(world).handling_of(self.known.name);
        for (name, value) in self.setup.seats[index].options.iter() {
            options.set(name, value);
        }
        options
    }

    /// What a person in a seat is called.
    fn name(&self, world: &World, index: usize) -> String {
        let people = self.setup.seats.iter().filter(|seat| seat.player == HUMAN);
        let is_alone = people.count() < 2;
        match world.resource::<Settings>().player.as_str() {
            "" if index == self.own && is_alone => "You".into(),
            name if index == self.own && !name.is_empty() => name.into(),
            _ => format!("Player {}", index + 1),
        }
    }
}
