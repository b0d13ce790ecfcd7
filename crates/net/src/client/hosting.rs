//! A host's set-up. It stays on the host's machine: guests get words, and then a match's first state.

use std::path::Path;

use bevy::prelude::*;
use sim::{
    Catalogue, Error, Game, Games, Launch, Occupant, Scope, Setting, Setup, Snapshot, vacate_seats,
};

use crate::limits::MOST_MESSAGE_BYTES;
use crate::play::Hand;
use crate::protocol::{HOST, Offer, Place, Room, Say, encode};

/// In a set-up, the player of a seat that is open to a guest.
pub const REMOTE: &str = "remote";
/// What a message needs beside the state.
const ROOM_TO_SPARE: usize = 16 << 10;

pub(super) struct Hosting {
    pub offer: Offer,
    /// A person stands in for each guest.
    launch: Launch,
    /// The host's seat: the person's, or else the first bot's.
    own: Option<usize>,
    /// The seats that guests get, in order. The later ones may be bots' that give way.
    open: Vec<usize>,
}

impl Hosting {
    /// Checks a set-up. In one that `fills`, a bot gives its seat to each guest more.
    pub(super) fn new(
        world: &World,
        games: &Games,
        setup: &Setup,
        fills: bool,
    ) -> Result<Self, Error> {
        let (mut trial, seats) = (setup.clone(), 0..setup.seats.len());
        let is_open = |index: &usize| setup.seats[*index].player.eq_ignore_ascii_case(REMOTE);
        let (mut open, held): (Vec<_>, Vec<_>) = seats.partition(is_open);
        open.iter()
            .for_each(|&index| trial.seats[index].player = "human".into());
        let launch = Launch::new(world, &trial)?;
        let people: Vec<_> = held
            .iter()
            .filter(|&&it| launch.seats[it].0 == Occupant::Human)
            .collect();
        if open.is_empty() || setup.seats.len() < 2 {
            return Err(Error::Usage(format!(
                "a room needs two seats or more, and --seat {REMOTE} for each guest"
            )));
        } else if people.len() > 1 {
            return Err(Error::Usage(
                "online, each person needs a program of their own".into(),
            ));
        }
        let (own, least) = (
            people.first().copied().or(held.first()).copied(),
            open.len() as u8,
        );
        open.extend(held.iter().filter(|&&it| fills && Some(it) != own));
        let game = world.resource::<Catalogue>().game(&setup.game)?;
        let offer = Offer {
            game: game.name.into(),
            mode: game.mode(&setup.mode)?.name.into(),
            terms: terms(&game, setup),
            least,
            most: open.len() as u8,
        };
        let hosting = Self {
            offer: offer.tidied(),
            launch,
            own,
            open,
        };
        hosting.start(games, 0).map(|_| hosting)
    }

    pub(super) fn own(&self) -> Option<&Hand> {
        self.launch.seats.get(self.own?)
    }

    pub(super) fn hand(&self, seat: usize) -> Option<&Hand> {
        self.launch.seats.get(seat)
    }

    /// The message that begins a match in a room that is set.
    pub(super) fn deal(&self, games: &Games, room: &Room, seed: u64) -> Result<Say, Error> {
        let bot = |(occupant, _): &Hand| Place::Bot(occupant.player().title());
        let mut places: Vec<_> = self.launch.seats.iter().map(bot).collect();
        let guests = self.open.iter().zip(room.guests().map(|it| it.id));
        for (&seat, member) in guests.chain(self.own.iter().zip([HOST])) {
            places[seat] = Place::Member(member);
        }
        Ok(Say::Deal {
            round: room.round,
            start: self.start(games, seed)?,
            places,
        })
    }

    /// A match's first state, with nobody in it. No outside bot is started for that.
    fn start(&self, games: &Games, seed: u64) -> Result<String, Error> {
        let (mut app, mut launch) = (games.headless(), self.launch.clone());
        for (occupant, _) in &mut launch.seats {
            *occupant = Occupant::Human;
        }
        let match_id = launch.start(app.world_mut(), seed)?;
        vacate_seats(app.world_mut(), match_id);
        let start = serde_json::to_string(&Snapshot::take(app.world(), match_id).store())
            .map_err(std::io::Error::from)?;
        match encode(&start).len() + ROOM_TO_SPARE <= MOST_MESSAGE_BYTES {
            true => Ok(start),
            false => Err(Error::Usage(format!(
                "its levels are over the {} MiB that a room takes",
                MOST_MESSAGE_BYTES >> 20
            ))),
        }
    }
}

/// The settings that guests should know of. A file is called by its name alone.
fn terms(game: &Game, setup: &Setup) -> String {
    let words = |setting: &Setting| match setting.scope {
        Scope::Match => {
            let value = Path::new(setup.options.text(setting.name)?)
                .file_stem()?
                .to_string_lossy();
            let label = Some(setting.label)
                .filter(|it| !it.is_empty())
                .unwrap_or(setting.name);
            Some(format!("{}: {value:.24}", sim::capitalised(label)))
        }
        Scope::Handicap => {
            let mut seats = setup.seats.iter();
            seats
                .any(|it| it.options.text(setting.name).is_some())
                .then(|| format!("A handicap of {}", setting.name))
        }
        Scope::Bot | Scope::Person => None,
    };
    let settings = game.settings.iter().filter(|it| it.applies_to(&setup.mode));
    settings.filter_map(words).collect::<Vec<_>>().join(" · ")
}
