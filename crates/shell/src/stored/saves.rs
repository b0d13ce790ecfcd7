//! Unfinished matches. Each has a file of its own, which no other match replaces.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{DataFolder, Error, files};
use storage::unused_path;
use tape::{Head, Notes, Replay};

use super::disk::{Disk, locked};
use super::kept::Kept;
use super::replays::{escape, name_of};
use super::settings::Settings;
use crate::words::people_in;

/// How often a match under way is saved.
pub(crate) const AUTOSAVE: Duration = Duration::from_secs(5);

/// A file in the folder of saves.
#[derive(Clone)]
pub(crate) struct Save {
    pub path: PathBuf,
    /// Its first line, if that can be read.
    pub head: Option<Head>,
}

/// The saved matches of the person who is playing.
#[derive(SystemParam)]
pub(crate) struct Saves<'w> {
    folder: Res<'w, DataFolder>,
    settings: Res<'w, Kept<Settings>>,
}

impl Saves<'_> {
    /// Those that they began as a player come first, and of those the latest.
    pub(crate) fn of(&self, game: &str) -> Vec<Save> {
        let mut saves = list(&self.folder, &stem(game, &self.settings.player));
        let rank = |head: &Head| (began_with_person(head), head.notes.date.clone());
        saves.sort_by_key(|save| Reverse(save.head.as_ref().map(rank)));
        saves
    }
}

fn stem(game: &str, player: &str) -> String {
    format!("{}-{}", escape(game), escape(player))
}

fn list(folder: &Path, stem: &str) -> Vec<Save> {
    let is_one = |path: &PathBuf| {
        let name = name_of(path);
        name.split('.').next() == Some(stem) && name.ends_with(".save")
    };
    let paths = files::list(&folder.join("saves")).into_iter();
    let read = |path: PathBuf| Save {
        head: Head::read(&path).ok(),
        path,
    };
    paths.filter(is_one).map(read).collect()
}

/// Moves a player's saves of a game to another name, or with none deletes them.
pub(super) fn hand_over(
    folder: &Path,
    game: &str,
    from: &str,
    to: Option<&str>,
) -> Result<(), Error> {
    let _lock = files::lock(folder)?;
    for Save { path, .. } in list(folder, &stem(game, from)) {
        match to {
            Some(to) => files::rename(&path, &unused(folder, &stem(game, to)))?,
            None => files::remove(&path)?,
        }
    }
    Ok(())
}

fn unused(folder: &Path, stem: &str) -> PathBuf {
    unused_path(|number| {
        folder.join("saves").join(match number {
            1 => format!("{stem}.save"),
            _ => format!("{stem}.{number}.save"),
        })
    })
}

fn began_with_person(head: &Head) -> bool {
    people_in(&head.notes.setup).next().is_some()
}

/// Whether only bots have had a hand in a match.
pub(crate) fn is_untouched(notes: &Notes) -> bool {
    !notes.helped && people_in(&notes.setup).next().is_none()
}

/// Where one match is saved, time after time.
#[derive(Clone)]
pub(crate) struct SaveSlot {
    stem: String,
    /// Its file as it last saw it. Once that differs, another copy of the program has gone on from
    /// it, and this match moves to another.
    seen: Arc<Mutex<Option<Save>>>,
}

impl SaveSlot {
    pub(crate) fn new(game: &str, player: &str, resumed: Option<Save>) -> Self {
        Self {
            stem: stem(game, player),
            seen: Arc::new(Mutex::new(resumed)),
        }
    }

    /// Saves the match that began at `date`, or with nothing deletes its save.
    pub(crate) fn replace(self, disk: &mut Disk, date: &str, save: Option<Replay>) {
        disk.write(format!("the match of {date}"), move |folder| {
            let _lock = files::lock(folder)?;
            self.write(folder, save.clone())
        });
    }

    fn write(&self, folder: &Path, save: Option<Replay>) -> Result<(), Error> {
        let mut seen = locked(&self.seen);
        let own = seen
            .clone()
            .filter(|it| Head::read(&it.path).ok() == it.head);
        let own = own.map(|own| own.path);
        let Some(save) = save else {
            return own.map_or(Ok(()), |path| files::remove(&path));
        };
        let head = save.head.clone();
        if let Some(path) = own.or_else(|| self.find_room(folder, &head)) {
            save.write(&path)?;
            let head = Some(head);
            *seen = Some(Save { path, head });
        }
        Ok(())
    }

    /// A match between bots gives way to any other, and is not put beside a person's.
    fn find_room(&self, folder: &Path, head: &Head) -> Option<PathBuf> {
        let others = list(folder, &self.stem);
        if let Some(show) = others.iter().find(|it| {
            it.head
                .as_ref()
                .is_some_and(|head| is_untouched(&head.notes))
        }) {
            return Some(show.path.clone());
        }
        (others.is_empty() || !is_untouched(&head.notes)).then(|| unused(folder, &self.stem))
    }
}
