//! What a menu can offer to this player on this device: who can take a seat, and each setting.

use std::path::Path;

use bevy::ecs::system::{IntoObserverSystem, SystemParam};
use bevy::prelude::*;
use bevy::ui_widgets::ValueChange;
use sim::{Choice, DataFolder, Game, Options, RIVAL, Scope, Setting, Setup, Values};

use crate::input::Device;
use crate::stored::{EditMe, Me};
use crate::table::{bot_rating, is_offered};
use crate::widgets::Row;
use crate::words::HUMAN;

/// Two can steer on one touch screen, but it has room for only one set of buttons.
pub(super) fn seats_two(game: &Game, device: Device) -> bool {
    game.mouse || device != Device::Touch
}

/// The settings of a scope that the menu offers in a mode.
pub(super) fn settings_of(
    game: &Game,
    mode: &'static str,
    scope: Scope,
) -> impl Iterator<Item = &'static Setting> + use<> {
    let settings = game.settings.iter();
    settings.filter(move |it| it.scope == scope && it.applies_to(mode) && is_offered(it))
}

/// Sets an option, or takes it away.
pub(super) fn put(options: &mut Options, name: &str, value: Option<String>) {
    match value {
        Some(value) => options.set(name, value),
        None => options.remove(name),
    }
}

#[derive(SystemParam)]
pub(super) struct Offers<'w> {
    pub me: Me<'w>,
    pub folder: Res<'w, DataFolder>,
    device: Res<'w, Device>,
}

impl Offers<'_> {
    /// Who can take a seat, where another may have a person in it. The tour's bots come in its order.
    pub(super) fn players(&self, game: &Game, beside_person: bool) -> Vec<String> {
        let person = (!beside_person || seats_two(game, *self.device)).then(|| HUMAN.into());
        let mut bots = game.bot_names(&self.folder);
        bots.insert(game.bots.len(), RIVAL.into());
        let opponents = &game.tour().opponents;
        bots.sort_by_key(|bot| {
            (opponents.iter().position(|it| it.bot == *bot)).unwrap_or(usize::MAX)
        });
        person.into_iter().chain(bots).collect()
    }

    /// The player's chance against the bot in a seat, if it has a rating.
    pub(super) fn chance(&self, game: &Game, setup: &Setup, index: usize) -> Option<f64> {
        let against = bot_rating(game, setup, index, &self.me, &self.folder)?;
        Some(
            game.tour()
                .curve
                .chance(self.me.rating(game.name).points, against),
        )
    }

    /// The rows of the player's own handling, or of their named friend's.
    pub(super) fn handling_rows(&self, game: &Game, setup: &Setup, is_friends: bool) -> Vec<Row> {
        let (whose, person) = match self.me.friend() {
            _ if !is_friends => (String::new(), &*self.me),
            Some((name, friend)) => (format!(", {name}"), friend),
            None => return Vec::new(),
        };
        let (name, options) = (game.name, person.handling_of(game.name));
        let row = |setting: &'static Setting| {
            let set = move |to: On<ValueChange<Option<String>>>, mut me: EditMe| {
                let value = to.value.clone();
                me.edit_either(is_friends, move |person| {
                    let options = person.handling.entry(name.into()).or_default();
                    put(options, setting.name, value.clone())
                });
            };
            let label = format!("{}{whose}", setting.label);
            self.setting_row(setup, (setting, &label), &options, set)
        };
        let mode = game.mode(&setup.mode).map_or("", |mode| mode.name);
        settings_of(game, mode, Scope::Person)
            .filter_map(row)
            .collect()
    }

    /// The row of a setting, if there is anything to choose. Its usual value comes as nothing.
    pub(super) fn setting_row<M>(
        &self,
        setup: &Setup,
        (setting, label): (&Setting, &str),
        options: &Options,
        changed: impl IntoObserverSystem<ValueChange<Option<String>>, (), M>,
    ) -> Option<Row> {
        let setup = setup.clone().having_reached(self.me.reached(&setup.game));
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
        let about = format!("{}.", setting.about);
        (values.len() > 1).then(|| {
            Row::choice(label, values, &unusual(current), changed)
                .sliding(slides)
                .about(about)
        })
    }
}
