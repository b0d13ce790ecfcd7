//! How code that knows no game's types calls a game.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use storage::{Error, files};

use crate::coaching::Coaching;
use crate::intent::Intent;
use crate::learning::Learning;
use crate::profile::Profile;
use crate::rules::{NewMatch, Rules};
use crate::seat::Seats;
use crate::setup::{Options, Setup};
use crate::ticks::Ticks;

/// Puts a game's rules on a new match, and fills it.
pub(crate) type Begin = Arc<dyn Fn(&mut NewMatch) + Send + Sync>;

/// A game's [`Rules`], with their types erased.
pub(crate) struct Hooks {
    pub(crate) coaching: Option<Coaching>,
    pub(crate) learning: Option<Learning>,
    pub(crate) starter: Option<&'static str>,
    pub(crate) prepare: fn(&Setup) -> Result<Begin, Error>,
    pub(crate) stats: fn(&World, Entity) -> Vec<(&'static str, u64)>,
    pub(crate) signs: fn(&World, Entity) -> Vec<f32>,
    pub(crate) seated: fn(&mut EntityWorldMut, &Options) -> Result<(), Error>,
    pub(crate) check_profile: fn(&Path, &str) -> Result<(), Error>,
    pub(crate) insert_profile: fn(&mut EntityWorldMut, &Profile) -> Result<(), String>,
    pub(crate) profile_values: fn(EntityRef) -> Option<toml::Table>,
    /// A profile's values, with the default of each that it leaves out.
    pub(crate) spell_out: fn(&Profile) -> Option<toml::Table>,
    pub(crate) check_match: fn(&World, Entity) -> Result<(), String>,
    pub(crate) insert_intent: fn(&mut EntityWorldMut),
    pub(crate) write_intent: fn(EntityRef, &mut Vec<i32>),
    pub(crate) read_intent: fn(&mut EntityWorldMut, &[i32]) -> bool,
    pub(crate) guess_intent: fn([&[i32]; 3], u32, &mut Vec<i32>),
    pub(crate) allow_for: fn(&mut EntityWorldMut, Ticks),
}

impl Hooks {
    pub(crate) fn of<R: Rules>() -> Self {
        Self {
            prepare: |setup| {
                let rules = R::from_setup(setup)?;
                Ok(Arc::new(move |new| {
                    new.entity().insert(rules.clone());
                    rules.begin(new);
                }))
            },
            coaching: R::COACHING,
            learning: R::LEARNING,
            starter: R::STARTER,
            stats: R::stats,
            signs: R::signs,
            seated: R::seated,
            check_profile: |path, text| {
                R::check_profile(&files::parse_toml(path, text)?)
                    .map_err(|cause| Error::file(path, cause))
            },
            insert_profile: |seat, profile| {
                let typed = profile.values.clone().try_into::<R::Profile>();
                let typed = typed.map_err(|error| error.message().to_owned())?;
                R::check_profile(&typed)?;
                seat.insert(typed);
                Ok(())
            },
            profile_values: |seat| toml::Table::try_from(seat.get::<R::Profile>()?).ok(),
            spell_out: |profile| {
                toml::Table::try_from(profile.values.clone().try_into::<R::Profile>().ok()?).ok()
            },
            check_match: |world, match_id| {
                Seats::of(world, match_id)
                    .iter()
                    .filter_map(|&seat| world.get(seat))
                    .try_for_each(R::check_profile)?;
                let rules = world.get::<R>(match_id).ok_or("it has no rules")?;
                rules.check_match(world, match_id)
            },
            insert_intent: |seat| {
                seat.insert(R::Intent::default());
            },
            write_intent: |seat, numbers| {
                if let Some(intent) = seat.get::<R::Intent>() {
                    intent.write(numbers);
                }
            },
            read_intent: |seat, numbers| {
                let both = seat.get_mut::<R::Intent>().zip(R::Intent::read(numbers));
                both.map(|(mut intent, read)| *intent = read).is_some()
            },
            guess_intent: |latest, ahead, numbers| {
                let latest = latest.map(|it| R::Intent::read(it).unwrap_or_default());
                R::Intent::guess(latest, ahead).write(numbers);
            },
            allow_for: |entity, delay| {
                if let Some(mut rules) = entity.take::<R>() {
                    rules.allow_for(delay);
                    entity.insert(rules);
                }
            },
        }
    }
}
