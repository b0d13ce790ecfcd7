//! The set-up that is being chosen, which stays one that can be played whatever is changed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{DataFolder, Game, Mode, Scope, SeatSetup, Setting, Setup, Values};

use super::offers::{put, seats_two, settings_of};
use crate::flow::{Screen, go};
use crate::stored::me;
use crate::table::{Table, portable};
use crate::widgets::Exhibit;
use crate::words::{HUMAN, PERSON};

/// In place of a player, for a mode that can do without the seat.
pub(super) const NOBODY: &str = "";

/// Who would take a seat: a player, and if that is a friend with a name, the name.
pub(super) type Taker = (String, Option<String>);

/// How strong a field of many is.
pub(super) struct Strength {
    /// In a set-up, and in the names of records.
    pub name: &'static str,
    pub label: &'static str,
    /// Those of its opponents, for a player of some rating.
    ratings: fn(f64) -> RangeInclusive<f64>,
}

/// The first is the usual one. Most of it is a little weaker than the player, who has to outlast all.
pub(super) const STRENGTHS: [Strength; 6] = [
    strength("matched", "Near your rating", |own| {
        own - 350.0..=own + 100.0
    }),
    strength("gentle", "Beginners", |_| 0.0..=1300.0),
    strength("middling", "Regulars", |_| 1400.0..=1800.0),
    strength("strong", "Strong players", |_| 1800.0..=2200.0),
    strength("fierce", "The very best", |_| 2200.0..=f64::MAX),
    strength("mixed", "Rookie to Expert", |_| 0.0..=2200.0),
];

const fn strength(
    name: &'static str,
    label: &'static str,
    ratings: fn(f64) -> RangeInclusive<f64>,
) -> Strength {
    Strength {
        name,
        label,
        ratings,
    }
}

/// Opens the set-up screen on a set-up, or else on the player's last one.
pub(super) fn set_up(game: Arc<Game>, setup: Option<Setup>) -> impl Command {
    move |world: &mut World| {
        let last = me(world).setups.get(game.name).cloned();
        let mut setup = setup.or(last.map(|last| portable(&game, last)));
        if !seats_two(&game, *world.resource()) {
            let seats = setup.iter_mut().flat_map(|setup| &mut setup.seats);
            for friend in seats.filter(|seat| seat.player == HUMAN).skip(1) {
                *friend = SeatSetup::new(game.ladder().next().unwrap_or(HUMAN));
            }
        }
        let rating = me(world).rating(game.name).points;
        world.insert_resource(Draft::new(game, setup, rating));
        go(world, Screen::Setup);
    }
}

#[derive(Resource)]
pub(super) struct Draft {
    pub game: Arc<Game>,
    pub setup: Setup,
    /// Whether the rules and handicaps are on show.
    pub is_unfolded: bool,
    /// The player's, which a field is drawn for.
    rating: f64,
}

impl Draft {
    /// With nothing to go on, it is a person against the lowest rung.
    fn new(game: Arc<Game>, setup: Option<Setup>, rating: f64) -> Self {
        let fits = |setup: &Setup| {
            game.mode(&setup.mode)
                .is_ok_and(|mode| mode.seats.contains(&setup.seats.len()))
        };
        let setup = setup.filter(fits).unwrap_or_else(|| Setup {
            game: game.name.into(),
            seats: vec![SeatSetup::new(HUMAN)],
            ..default()
        });
        let is_set = |seat: &SeatSetup| seat.options.iter().any(|(name, _)| name != PERSON);
        let is_unfolded = setup.options.iter().any(|(name, _)| name != Table::FIELD)
            || setup.seats.iter().any(is_set);
        let mut draft = Self {
            game,
            setup,
            is_unfolded,
            rating,
        };
        if draft.setup.mode.is_empty() {
            draft.set_mode(draft.mode());
        } else if let Some(strength) = draft.strength() {
            // The player's rating may have moved since.
            draft.set_field(draft.setup.seats.len(), strength);
        }
        draft
    }

    /// With a set-up that is known to be playable, and is not touched.
    pub(super) fn as_it_is(game: Arc<Game>, setup: Setup, rating: f64) -> Self {
        Self {
            game,
            setup,
            is_unfolded: true,
            rating,
        }
    }

    pub(super) fn mode(&self) -> &'static Mode {
        self.game
            .mode(&self.setup.mode)
            .unwrap_or(&self.game.modes[0])
    }

    /// The settings of a scope that the menu offers in this mode.
    pub(super) fn settings(&self, scope: Scope) -> impl Iterator<Item = &'static Setting> + use<> {
        settings_of(&self.game, self.mode().name, scope)
    }

    pub(super) fn set_mode(&mut self, mode: &Mode) {
        if mode.is_for_a_crowd() && mode.name == self.setup.mode {
            return;
        }
        self.setup.mode = mode.name.into();
        self.set_seats(mode.seats[0]);
        let scopes = [Scope::Match, Scope::Bot, Scope::Person, Scope::Handicap];
        let offered: Vec<_> = scopes
            .into_iter()
            .flat_map(|scope| self.settings(scope))
            .map(|setting| setting.name)
            .collect();
        let is_kept = |name: &str| name == PERSON || offered.contains(&name);
        self.setup.options.retain(is_kept);
        for seat in &mut self.setup.seats {
            seat.options.retain(is_kept);
        }
        if mode.is_for_a_crowd() {
            self.set_field(mode.seats[0], &STRENGTHS[0]);
        }
    }

    /// That of its field, if the menu drew one.
    pub(super) fn strength(&self) -> Option<&'static Strength> {
        let name = self.setup.options.text(Table::FIELD)?;
        let found = STRENGTHS.iter().find(|it| it.name == name);
        found.filter(|_| self.mode().is_for_a_crowd())
    }

    /// Fills so many seats: with the people who have one, and then with opponents.
    pub(super) fn set_field(&mut self, count: usize, strength: &Strength) {
        let seats = &mut self.setup.seats;
        seats.retain(|seat| seat.player == HUMAN);
        seats.truncate(count);
        let ratings = (strength.ratings)(self.rating);
        seats.extend(self.game.field(count - seats.len(), ratings));
        self.setup.options.set(Table::FIELD, strength.name);
    }

    /// Gives so many people a seat in a field. The first keep their settings.
    pub(super) fn set_people(&mut self, people: usize) {
        let (count, seats) = (self.setup.seats.len(), &mut self.setup.seats);
        seats.retain(|seat| seat.player == HUMAN);
        seats.resize(people, SeatSetup::new(HUMAN));
        self.set_field(count, self.strength().unwrap_or(&STRENGTHS[0]));
    }

    /// A person keeps a seat, if one had any.
    fn set_seats(&mut self, count: usize) {
        let seats = &mut self.setup.seats;
        if count < seats.len() {
            seats.sort_by_key(|seat| seat.player != HUMAN);
        }
        seats.resize(
            count,
            SeatSetup::new(self.game.ladder().next().unwrap_or(HUMAN)),
        );
    }

    /// Whether a person has a seat before this one, which makes a person in this one the friend.
    pub(super) fn is_friends(&self, index: usize) -> bool {
        (self.setup.seats.iter().take(index)).any(|seat| seat.player == HUMAN)
    }

    pub(super) fn taker(&self, index: usize) -> Taker {
        let seat = self.setup.seats.get(index);
        let name = seat
            .and_then(|seat| seat.options.text(PERSON))
            .filter(|_| self.is_friends(index));
        (
            seat.map_or(NOBODY, |seat| &seat.player).into(),
            name.map(Into::into),
        )
    }

    pub(super) fn seat(&mut self, index: usize, (player, name): Taker) {
        if player == NOBODY {
            return self.setup.seats.truncate(index);
        }
        self.set_seats(self.setup.seats.len().max(index + 1));
        let seat = &mut self.setup.seats[index];
        seat.player = player;
        put(&mut seat.options, PERSON, name);
    }

    /// Sets an option of the match. One that depends on it is dropped if it no longer fits.
    pub(super) fn set_option(&mut self, name: &str, value: Option<String>, folder: &DataFolder) {
        put(&mut self.setup.options, name, value);
        for later in self
            .settings(Scope::Match)
            .skip_while(|setting| setting.name != name)
            .skip(1)
        {
            let is_gone = |value: &str| {
                let (choices, _) =
                    later.choices(&self.setup.clone().having_reached(u32::MAX), folder);
                choices.iter().all(|choice| choice.value != value)
            };
            if matches!(later.values, Values::Found(_))
                && self.setup.options.text(later.name).is_some_and(is_gone)
            {
                self.setup.options.remove(later.name);
            }
        }
    }

    /// Starts afresh with one option, in a mode that has it.
    pub(super) fn offer(&mut self, name: &str, value: String) {
        let has_it = |mode: &&Mode| {
            self.game
                .settings
                .iter()
                .any(|setting| setting.name == name && setting.applies_to(mode.name))
        };
        if !has_it(&self.mode())
            && let Some(mode) = self.game.modes.iter().find(has_it)
        {
            self.set_mode(mode);
        }
        (self.setup.options, self.is_unfolded) = (default(), true);
        self.setup.options.set(name, value);
    }

    /// This mode with these settings. An opponent shows its style, and good bots fill the other seats.
    pub(super) fn preview(&self) -> Exhibit {
        let mut seats = Exhibit::of_rungs(&self.game, [1, 2]).setup.seats;
        let strongest = self.game.rating(&seats[0].player);
        seats.resize(self.setup.seats.len(), seats[0].clone());
        for (shown, chosen) in seats.iter_mut().zip(&self.setup.seats) {
            let opponent = self.game.tour().opponent(&chosen.player);
            // Stronger ones think for so long that their head start would hold the menu up.
            if let Some(opponent) = opponent.filter(|it| Some(it.rating) <= strongest) {
                shown.player = Game::tour_seat(&opponent.bot);
            }
        }
        Exhibit::new(Setup {
            seats,
            ..self.setup.clone()
        })
    }
}
