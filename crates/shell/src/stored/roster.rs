//! Adding, renaming and removing a player, in every file that knows them by name.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::Catalogue;

use super::disk::Disk;
use super::kept::Kept;
use super::people::People;
use super::records::Records;
use super::saves::hand_over;
use super::settings::Settings;
use super::tournaments::Tournaments;
use crate::words::{PERSON, name_on_screen};

#[derive(SystemParam)]
pub(crate) struct Roster<'w> {
    settings: ResMut<'w, Kept<Settings>>,
    people: ResMut<'w, Kept<People>>,
    records: ResMut<'w, Kept<Records>>,
    tournaments: ResMut<'w, Kept<Tournaments>>,
    catalogue: Res<'w, Catalogue>,
    disk: Disk<'w>,
}

impl Roster<'_> {
    /// Gives the name as it is known, if it differs from a known one only in its case.
    pub(crate) fn add(&mut self, name: &str) -> String {
        let name = self
            .people
            .spelling_of(name)
            .map_or(name, |it| it)
            .to_owned();
        self.people.edit_person(&name, |_| {});
        name
    }

    /// Makes someone the person who is playing.
    pub(crate) fn choose(&mut self, name: &str) {
        let name = self.add(name);
        self.settings.edit(move |it| it.player.clone_from(&name));
    }

    /// Gives the person who is playing a new name, under which they keep all that they have.
    pub(crate) fn rename(&mut self, new: &str) -> Result<(), String> {
        let (old, new) = (self.settings.player.clone(), new.to_owned());
        match self.people.spelling_of(&new) {
            _ if new == old => return Ok(()),
            _ if new.is_empty() => return Err("A name needs at least one letter.".into()),
            Some(taken) if *taken != old => return Err(format!("{taken} is someone else's name.")),
            _ => {}
        }
        let names = (old.clone(), new.clone());
        self.people.edit(move |People { people }| {
            let (old, new) = &names;
            // Another copy of the program may have given the name away meanwhile.
            if !people.contains_key(new) {
                let person = people.remove(old).unwrap_or_default();
                people.insert(new.clone(), person);
            }
            let setups = people.values_mut().flat_map(|it| it.setups.values_mut());
            for seat in setups.flat_map(|setup| &mut setup.seats) {
                if seat.options.text(PERSON) == Some(old) {
                    seat.options.set(PERSON, new);
                }
            }
        });
        let (shown, name) = (name_on_screen(&old).to_owned(), new.clone());
        self.records.edit(move |records| {
            let tables = records.tables.values_mut().flat_map(|it| it.values_mut());
            for record in tables.flatten().filter(|record| record.name == shown) {
                record.name.clone_from(&name);
            }
        });
        self.hand_saves_over(old, Some(new.clone()));
        self.choose(&new);
        Ok(())
    }

    /// Forgets the person who is playing, and their saved matches and tournaments. Replays and records stay.
    pub(crate) fn remove(&mut self) {
        let name = self.settings.player.clone();
        self.hand_saves_over(name.clone(), None);
        self.people.edit(move |all| _ = all.people.remove(&name));
        self.settings.edit(|settings| settings.player.clear());
    }

    fn hand_saves_over(&mut self, from: String, to: Option<String>) {
        self.tournaments
            .hand_over(&mut self.disk, &from, to.clone());
        let games: Vec<_> = self.catalogue.games().iter().map(|it| it.name).collect();
        let what = format!("the saved matches of {}", name_on_screen(&from));
        self.disk.write(what, move |folder| {
            (games.iter()).try_for_each(|game| hand_over(folder, game, &from, to.as_deref()))
        });
    }
}
