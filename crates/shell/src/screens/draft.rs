//! The set-up that is being chosen, which stays one that can be played whatever is changed.

use std::path::Path;
use std::sync::Arc;

use bevy::ecs::system::{IntoObserverSystem, SystemParam};
use bevy::prelude::*;
use bevy::ui_widgets::ValueChange;
use sim::{
    Choice, DataFolder, Game, Mode, Options, RIVAL, Scope, SeatSetup, Setting, Setup, Values,
};

use crate::flow::{Screen, go};
use crate::input::Device;
use crate::stored::{Me, me};
use crate::table::{is_offered, portable};
use crate::widgets::{Exhibit, Row};
use crate::words::HUMAN;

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
        world.insert_resource(Draft::new(game, setup));
        go(world, Screen::Setup);
    }
}

/// Two can steer on one touch screen, but it has room for only one set of buttons.
fn seats_two(game: &Game, device: Device) -> bool {
    game.mouse || device != Device::Touch
}

/// What a menu can offer to this player, on this device.
#[derive(SystemParam)]
pub(super) struct Offers<'w> {
    pub me: Me<'w>,
    pub folder: Res<'w, DataFolder>,
    device: Res<'w, Device>,
}

impl Offers<'_> {
    /// Who can take a seat, where another may have a person in it.
    pub(super) fn players(&self, game: &Game, beside_person: bool) -> Vec<String> {
        let person = (!beside_person || seats_two(game, *self.device)).then(|| HUMAN.into());
        let bots = game.bot_names(&self.folder);
        person
            .into_iter()
            .chain(bots)
            .chain([RIVAL.into()])
            .collect()
    }

    /// The row of a setting, if there is anything to choose. Its usual value comes as nothing.
    pub(super) fn setting_row<M>(
        &self,
        draft: &Draft,
        (setting, label): (&Setting, &str),
        options: &Options,
        changed: impl IntoObserverSystem<ValueChange<Option<String>>, (), M>,
    ) -> Option<Row> {
        let setup = draft
            .setup
            .clone()
            .having_reached(self.me.reached(draft.game.name));
        let (mut choices, usual) = setting.choices(&setup, &self.folder);
        let current = options.text(setting.name).unwrap_or(&usual).to_owned();
        let slides = matches!(setting.values, Values::Span { .. });
        if !choices.iter().any(|choice| choice.value == current) {
            choices.push(Choice::file(Path::new(&current)));
        }
        if slides {
            choices.sort_by_key(|choice| choice.value.parse::<i64>().ok());
        }
        let unusual = |value: String| Some(value).filter(|value| *value != usual);
        let values: Vec<_> = choices
            .into_iter()
            .map(|it| (unusual(it.value), it.label))
            .collect();
        let about = format!("{}.", setting.about.replace('`', ""));
        (values.len() > 1).then(|| {
            Row::choice(label, values, &unusual(current), changed)
                .sliding(slides)
                .about(about)
        })
    }
}

#[derive(Resource)]
pub(super) struct Draft {
    pub game: Arc<Game>,
    pub setup: Setup,
    /// Whether the settings of each seat are unfolded.
    pub shows_handicaps: bool,
}

impl Draft {
    /// With nothing to go on, it is a person against the lowest rung.
    fn new(game: Arc<Game>, setup: Option<Setup>) -> Self {
        let fits = |setup: &Setup| {
            game.mode(&setup.mode)
                .is_ok_and(|mode| mode.seats.contains(&setup.seats.len()))
        };
        let setup = setup.filter(fits).unwrap_or_else(|| Setup {
            game: game.name.into(),
            seats: vec![SeatSetup::new(HUMAN)],
            ..default()
        });
        let shows_handicaps = setup
            .seats
            .iter()
            .any(|seat| seat.options != Options::default());
        let mut draft = Self {
            game,
            setup,
            shows_handicaps,
        };
        if draft.setup.mode.is_empty() {
            draft.set_mode(draft.mode());
        }
        draft
    }

    pub(super) fn mode(&self) -> &'static Mode {
        self.game
            .mode(&self.setup.mode)
            .unwrap_or(&self.game.modes[0])
    }

    /// The settings of a scope that the menu offers in this mode.
    pub(super) fn settings(&self, scope: Scope) -> impl Iterator<Item = &'static Setting> + use<> {
        let mode = self.mode().name;
        self.game.settings.iter().filter(move |setting| {
            setting.scope == scope && setting.applies_to(mode) && is_offered(setting)
        })
    }

    pub(super) fn set_mode(&mut self, mode: &Mode) {
        self.setup.mode = mode.name.into();
        self.set_seats(mode.seats[0]);
        let scopes = [Scope::Match, Scope::Bot, Scope::Person, Scope::Handicap];
        let offered: Vec<_> = scopes
            .into_iter()
            .flat_map(|scope| self.settings(scope))
            .map(|setting| setting.name)
            .collect();
        let is_kept = |name: &str| offered.contains(&name);
        self.setup.options.retain(is_kept);
        for seat in &mut self.setup.seats {
            seat.options.retain(is_kept);
        }
    }

    /// A person keeps a seat, if one had any.
    pub(super) fn set_seats(&mut self, count: usize) {
        let seats = &mut self.setup.seats;
        if count < seats.len() {
            seats.sort_by_key(|seat| seat.player != HUMAN);
        }
        seats.resize(
            count,
            SeatSetup::new(self.game.ladder().next().unwrap_or(HUMAN)),
        );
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
        self.setup.options = default();
        self.setup.options.set(name, value);
    }

    /// Two good bots at this mode, with these settings.
    pub(super) fn preview(&self) -> Exhibit {
        let mut seats = Exhibit::of_rungs(&self.game, [1, 2]).setup.seats;
        seats.resize(self.setup.seats.len(), seats[0].clone());
        Exhibit::new(Setup {
            seats,
            ..self.setup.clone()
        })
    }
}

/// Sets an option, or takes it away.
pub(super) fn put(options: &mut Options, name: &str, value: Option<String>) {
    match value {
        Some(value) => options.set(name, value),
        None => options.remove(name),
    }
}
