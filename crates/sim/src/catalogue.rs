//! The catalogue: all that the window and the lab know of a game.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use storage::{DataFolder, Error, files};

use crate::coaching::Coaching;
use crate::command::Next;
use crate::entrant::{Look, is_card};
use crate::foreign::ForeignReplays;
use crate::games::Games;
use crate::hooks::Hooks;
use crate::info::{GameInfo, Mode};
use crate::judge::{Judge, Reading};
use crate::learning::Learning;
use crate::library::LevelLibrary;
use crate::matches::Match;
use crate::profile::{MOST_PROFILE_BYTES, Profile};
use crate::seat::{CARD, MODEL, Occupant, OutsideCommand, Player, Score, Seats};
use crate::shell_words::split_command;
use crate::ticks::Ticks;
use crate::tour::{Opponent, Tour};

/// A game's first so many bots are its rungs.
const RUNGS: usize = 5;
/// The bot with no handicap, which stands beside the ladder.
const CHAMPION: &str = "champion";
const ON_TOUR: &str = "tour:";

/// The games of this app, in the order of their plugins.
#[derive(Resource, Clone, Default)]
pub struct Catalogue {
    pub(crate) games: Vec<Arc<Game>>,
    pub(crate) commands: Vec<CommandLine>,
    pub(crate) foreign: Vec<ForeignReplays>,
    pub(crate) libraries: Vec<(&'static str, &'static dyn LevelLibrary)>,
}

impl Catalogue {
    /// Every game.
    pub fn games(&self) -> &[Arc<Game>] {
        &self.games
    }

    /// The game of that name, in any letter case.
    pub fn game(&self, name: &str) -> Result<Arc<Game>, Error> {
        let mut games = self.games.iter();
        let found = games.find(|game| game.name.eq_ignore_ascii_case(name));
        let names = self.games.iter().map(|game| game.name);
        found
            .cloned()
            .ok_or_else(|| Error::unknown("game", name, names))
    }

    /// A game's levels, if it has any.
    pub fn library(&self, game: &str) -> Option<&'static dyn LevelLibrary> {
        let mut libraries = self.libraries.iter();
        Some(libraries.find(|(name, _)| *name == game)?.1)
    }

    /// What reads a file, if its name is that of another program's replay.
    pub fn foreign_replays(&self, path: &Path) -> Option<ForeignReplays> {
        self.foreign.iter().find(|it| it.has(path)).copied()
    }

    /// The commands that the games add to the program.
    pub fn commands(&self) -> &[CommandLine] {
        &self.commands
    }
}

/// A subcommand of the program.
#[derive(Clone, Copy)]
pub struct CommandLine {
    /// Its name, flags and help.
    pub define: fn(&Catalogue) -> clap::Command,
    /// Does it. Results go to standard output through `writeln!(…)?`, so a closed pipe is quiet.
    pub run: fn(&clap::ArgMatches, &Games) -> Result<Next, Error>,
}

/// A game in the catalogue.
#[derive(Deref)]
pub struct Game {
    #[deref]
    pub(crate) info: GameInfo,
    pub(crate) hooks: Hooks,
    judge: Option<Judge>,
    tour: OnceLock<Tour>,
}

impl Game {
    pub(crate) fn new(info: GameInfo, hooks: Hooks, judge: Option<Judge>) -> Self {
        Self {
            info,
            hooks,
            judge,
            tour: OnceLock::new(),
        }
    }

    /// Its opponents, odds, trophies and daily challenges.
    ///
    /// # Panics
    ///
    /// If the game's own [text](GameInfo::tour) is not a tour.
    pub fn tour(&self) -> &Tour {
        self.tour.get_or_init(|| {
            Tour::read(self.info.tour, &self.ladder().collect::<Vec<_>>())
                .unwrap_or_else(|cause| panic!("the tour of {}: {cause}", self.name))
        })
    }

    /// Its judge, if it has one.
    pub fn judge(&self) -> Option<&Judge> {
        self.judge.as_ref()
    }

    /// Its part in reviews and drills, if it has one.
    pub fn coaching(&self) -> Option<&Coaching> {
        self.hooks.coaching.as_ref()
    }

    /// Its observations and actions, if it has any.
    pub fn learning(&self) -> Option<&Learning> {
        self.hooks.learning.as_ref()
    }

    /// The program that a new bot of its starts from, if it has one.
    pub fn starter(&self) -> Option<&'static str> {
        self.hooks.starter
    }

    /// What a rating is worth in Elo, by its tour's [curve](crate::Curve).
    pub fn elo(&self, rating: f64) -> f64 {
        self.tour().curve.elo(rating)
    }

    /// How each seat of one of its matches stands now.
    pub fn read(&self, world: &World, match_id: Entity) -> Vec<Reading> {
        let mode = (world.get::<Match>(match_id)).and_then(|about| self.mode(&about.mode).ok());
        let read = |&seat: &Entity| {
            Some(Reading {
                player: world.get::<Player>(seat)?.clone(),
                mode: mode.map_or("", |mode| mode.name),
                score: world.get::<Score>(seat)?.0,
                signs: (self.hooks.signs)(world, seat),
            })
        };
        Seats::of(world, match_id).iter().filter_map(read).collect()
    }

    /// The seat of one of a game's own bots. Its bare name does too, unless it is between the rungs
    /// and the user has a profile of that name.
    pub fn tour_seat(bot: &str) -> String {
        format!("{ON_TOUR}{bot}")
    }

    /// The opponent of its tour that a seat names, in either way.
    pub fn opponent(&self, seat: &str) -> Option<&Opponent> {
        self.tour().opponent(self.own_bot(seat)?.0)
    }

    /// The mode of that name, in any letter case.
    pub fn mode(&self, name: &str) -> Result<&'static Mode, Error> {
        let modes = self.modes.iter();
        let found = modes
            .clone()
            .find(|mode| mode.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("mode", name, modes.map(|mode| mode.name)))
    }

    /// The mode that is played with so many seats when none is named.
    pub fn usual_mode(&self, seats: usize) -> Result<&'static Mode, Error> {
        let modes = self.modes.iter();
        let found = modes
            .clone()
            .find(|mode| mode.seats.first() == Some(&seats));
        found
            .or_else(|| modes.clone().find(|mode| mode.seats.contains(&seats)))
            .ok_or_else(|| Error::Usage(format!("{} has no mode for {seats} seats", self.name)))
    }

    /// The rungs of its ladder, from the lowest.
    pub fn ladder(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.bots.iter().map(|&(name, _)| name).take(RUNGS)
    }

    /// The names of its bots, and then of the profiles and cards in the user's `bots/GAME` folder.
    pub fn bot_names(&self, folder: &DataFolder) -> Vec<String> {
        let mut names: Vec<String> = self.bots.iter().map(|&(name, _)| name.into()).collect();
        for (name, _) in self.user_bots(folder) {
            if !names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                names.push(name);
            }
        }
        names
    }

    /// Whom `seat` names: `human`, a bot, `file:PATH`, `exec:COMMAND` or `model:PATH`.
    ///
    /// A bare name can start a program too, if it is a [named bot](Self::is_named_bot).
    pub fn occupant(&self, seat: &str, folder: &DataFolder) -> Result<Occupant, Error> {
        if seat.eq_ignore_ascii_case("human") {
            Ok(Occupant::Human)
        } else if let Some(command) = seat.strip_prefix("exec:") {
            let words = split_command(command, cfg!(windows)).filter(|words| !words.is_empty());
            let bad = || Error::Usage("exec: needs a command, with its quotes closed".into());
            Ok(Occupant::Outside(OutsideCommand(words.ok_or_else(bad)?)))
        } else if let Some(path) = seat.strip_prefix("file:") {
            self.read_profile(Path::new(path)).map(Occupant::Bot)
        } else if let Some(path) = seat.strip_prefix("model:") {
            let none = || Error::Usage(format!("{} seats no model", self.name));
            self.learning().ok_or_else(none)?;
            Ok(Occupant::Outside(OutsideCommand(vec![
                MODEL.into(),
                path.into(),
            ])))
        } else if let Some(path) = self.user_bot(seat, folder) {
            self.read_user_bot(seat, &path)
        } else if let Some((name, text)) = self.own_bot(seat) {
            self.parse_profile(Path::new(name), text).map(Occupant::Bot)
        } else if let Some(rating) = self.rating(seat) {
            self.rival(rating, folder).map(Occupant::Bot)
        } else {
            let others =
                ["rival", "human", "file:PATH", "exec:COMMAND", "model:PATH"].map(String::from);
            let valid = self.bot_names(folder).into_iter().chain(others);
            Err(Error::unknown("bot", seat, valid))
        }
    }

    /// Checks the `text` of a profile, whose name and errors come from `path`.
    pub fn parse_profile(&self, path: &Path, text: &str) -> Result<Profile, Error> {
        (self.hooks.check_profile)(path, text)?;
        Profile::parse(path, text)
    }

    /// Adds the numbers of a seat's intent to `numbers`.
    pub fn write_intent(&self, seat: EntityRef, numbers: &mut Vec<i32>) {
        (self.hooks.write_intent)(seat, numbers);
    }

    /// Sets a seat's intent from [its numbers](Self::write_intent), if they are an intent's.
    pub fn read_intent(&self, seat: &mut EntityWorldMut, numbers: &[i32]) -> bool {
        (self.hooks.read_intent)(seat, numbers)
    }

    /// The numbers of a [guess](crate::Intent::guess).
    pub fn guess_intent(&self, latest: [&[i32]; 3], ahead: u32) -> Vec<i32> {
        let mut numbers = Vec::new();
        (self.hooks.guess_intent)(latest, ahead, &mut numbers);
        numbers
    }

    /// Has the rules of a match [allow for](crate::Rules::allow_for) a delay.
    pub fn allow_for(&self, entity: &mut EntityWorldMut, delay: Ticks) {
        (self.hooks.allow_for)(entity, delay);
    }

    /// The user's profile that `seat` names, if any. An opponent between the rungs gives way to it,
    /// as `champion` does, so that a new opponent never takes the name of a user's bot.
    pub fn user_bot(&self, seat: &str, folder: &DataFolder) -> Option<std::path::PathBuf> {
        let named = |name: &str| name.eq_ignore_ascii_case(seat);
        let (_, path) = self.user_bots(folder).find(|(name, _)| named(name))?;
        let is_between = !self.ladder().any(named) && self.tour().opponent(seat).is_some();
        (is_between || named(CHAMPION) || self.own_bot(seat).is_none()).then_some(path)
    }

    /// Whether `seat` names a card in the user's folder, and so a program or a model of theirs.
    /// A name from a replay, a save or a room must not be seated if it does.
    pub fn is_named_bot(&self, seat: &str, folder: &DataFolder) -> bool {
        self.user_bot(seat, folder).is_some_and(|it| is_card(&it))
    }

    /// How the bot that `seat` names is drawn.
    pub fn look(&self, seat: &str, folder: &DataFolder) -> Look {
        let look = match self.occupant(seat, folder) {
            Ok(Occupant::Outside(command)) => command.entrant().ok().and_then(|it| it.look),
            other => other.ok().map(|it| Look::of(&it.player().name)),
        };
        look.unwrap_or_else(|| Look::of(""))
    }

    /// Whether a name means something in `--seat` to every user.
    pub fn is_reserved(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("human")
            || self.own_bot(name).is_some()
            || self.rating(name).is_some()
    }

    fn read_user_bot(&self, name: &str, path: &Path) -> Result<Occupant, Error> {
        if !is_card(path) {
            return self.read_profile(path).map(Occupant::Bot);
        }
        // Replays, tours and shows name the game's own bots freely, and must start no program.
        if self.is_reserved(name) {
            return Err(Error::file(
                path,
                "one of the game's bots has this name; rename the file",
            ));
        }
        let command = OutsideCommand(vec![CARD.into(), path.to_string_lossy().into()]);
        command.entrant().map(|_| Occupant::Outside(command))
    }

    pub(crate) fn own_bot(&self, seat: &str) -> Option<(&'static str, &'static str)> {
        let seat = seat.strip_prefix(ON_TOUR).unwrap_or(seat);
        let mut bots = self.bots.iter().copied();
        bots.find(|(name, _)| name.eq_ignore_ascii_case(seat))
    }

    fn read_profile(&self, path: &Path) -> Result<Profile, Error> {
        self.parse_profile(path, &files::read_text(path, MOST_PROFILE_BYTES)?)
    }

    fn user_bots(&self, folder: &DataFolder) -> impl Iterator<Item = (String, std::path::PathBuf)> {
        files::list(&folder.join("bots").join(self.name))
            .into_iter()
            .filter(|path| {
                path.extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            })
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
    }
}
