//! The match that is on the screen, and who sits where.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{Error, Game, Inputs, Occupant, Options, Player, Seats, Setup, advise, take_seat};
use tape::{Notes, Recording, change_seat};

use crate::flow::OrTell;
use crate::input::SittingOut;
use crate::stored::{Kept, People, Save, SaveSlot, Settings};
use crate::words::{friend_in, people_in};

/// Who is at the table, for a system that runs while there is one.
#[derive(SystemParam)]
pub(crate) struct AtTable<'w, 's> {
    table: Res<'w, Table>,
    matches: Query<'w, 's, &'static Seats>,
    seated: Query<'w, 's, (), With<Inputs>>,
    sitting_out: Query<'w, 's, (), With<SittingOut>>,
}

impl AtTable<'_, '_> {
    pub(crate) fn seats(&self) -> &[Entity] {
        self.matches
            .get(self.table.match_id)
            .map_or(&[], |seats| seats)
    }

    /// The numbers of the seats that people are in.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.seats().len()).filter(|&index| self.seated.contains(self.seats()[index]))
    }

    pub(crate) fn count(&self) -> usize {
        self.places().count()
    }

    /// Whether the people are all out of a match that goes on. They do not [count](Self::count).
    pub(crate) fn are_out(&self) -> bool {
        (self.seats().iter()).any(|&seat| self.sitting_out.contains(seat))
    }
}

/// The match, and what the shell alone knows of it.
#[derive(Resource)]
pub(crate) struct Table {
    pub match_id: Entity,
    pub game: Arc<Game>,
    /// What a rematch starts from.
    pub setup: Setup,
    /// The seat that the named player has, or would take.
    pub own: usize,
    /// For each seat, the bot that a person took it from.
    pub benched: Vec<Option<Occupant>>,
    pub save: SaveSlot,
    /// Whether its player has chosen to start again, so that it is not to be continued.
    pub is_given_up: bool,
    pub hinting: bool,
}

impl Table {
    /// The option of a set-up of many that says how strong a field the menu has drawn for it.
    pub(crate) const FIELD: &str = "field";

    pub(super) fn new(
        world: &World,
        match_id: Entity,
        game: Arc<Game>,
        setup: Setup,
        resumed: Option<Save>,
    ) -> Self {
        let player = &world.resource::<Kept<Settings>>().player;
        let own = people_in(&setup).next().unwrap_or(0);
        Self {
            match_id,
            own,
            benched: vec![None; setup.seats.len()],
            save: SaveSlot::new(game.name, player, resumed),
            game,
            setup,
            is_given_up: false,
            hinting: false,
        }
    }

    pub(super) fn seats<'w>(&self, world: &'w World) -> &'w [Entity] {
        world.get::<Seats>(self.match_id).map_or(&[], |seats| seats)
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

    /// The other seat of two. Among more, it is a second person's.
    pub(super) fn other(&self, index: usize) -> Option<usize> {
        match self.setup.seats.len() {
            2 => Some(index ^ 1),
            _ => people_in(&self.setup).find(|&other| other != index),
        }
    }

    /// A seat that nobody is in.
    pub(crate) fn vacancy(&self, world: &World) -> Option<usize> {
        let mut seats = self.seats(world).iter();
        seats.position(|&seat| Occupant::of(world, seat).is_none())
    }

    pub(super) fn best_bot(&self, world: &World) -> Option<Occupant> {
        let name = self.game.ladder().last()?;
        self.game.occupant(name, world.resource()).ok()
    }

    /// Gives a seat to someone, on the record.
    pub(super) fn seat(&self, world: &mut World, index: usize, occupant: &Occupant) {
        let Some(&seat) = self.seats(world).get(index) else {
            return;
        };
        let options = self.options(world, index);
        let name = self.name(world, index);
        let change = |world: &mut World| -> Result<(), Error> {
            world.entity_mut(seat).remove::<SittingOut>();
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

    pub(super) fn note(&self, world: &mut World, change: impl FnOnce(&mut Notes)) {
        if let Some(mut recording) = world.get_mut::<Recording>(self.match_id) {
            change(&mut recording.notes);
        }
    }

    /// Marks the match as one that sets no record.
    pub(super) fn mark_helped(&self, world: &mut World) {
        self.note(world, |notes| notes.helped = true);
    }

    /// Which of this machine's players a person in a seat is: the one who is playing, or a friend.
    pub(super) fn person(&self, world: &World, index: usize) -> Option<String> {
        let me = &world.resource::<Kept<Settings>>().player;
        if index == self.own {
            return Some(me.clone());
        }
        let friend = world
            .resource::<Kept<People>>()
            .spelling_of(friend_in(&self.setup)?);
        friend
            .filter(|&name| name != me && !name.is_empty())
            .cloned()
    }

    /// A seat's own settings, over its person's handling.
    fn options(&self, world: &World, index: usize) -> Options {
        let name = self.person(world, index).or(self.person(world, self.own));
        let person = world
            .resource::<Kept<People>>()
            .named(&name.unwrap_or_default());
        let mut options = person.handling_of(self.game.name);
        for (name, value) in self.setup.seats[index].options.iter() {
            options.set(name, value);
        }
        options
    }

    /// What a person in a seat is called.
    fn name(&self, world: &World, index: usize) -> String {
        match self.person(world, index) {
            Some(name) if !name.is_empty() => name,
            Some(_) if people_in(&self.setup).count() < 2 => "You".into(),
            _ => format!("Player {}", index + 1),
        }
    }
}
