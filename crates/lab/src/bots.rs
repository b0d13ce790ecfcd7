//! `arcade bots`: who can take a seat, and in which modes.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command};
use serde::Serialize;
use sim::{CommandLine, DataFolder, Error, Game, Games, Next, Occupant};

use crate::flags::{chosen_games, print_json, switch};
use crate::progress;
use crate::table::Table;

pub(crate) const COMMAND: CommandLine = CommandLine {
    define: |_| {
        Command::new("bots")
            .about("Lists bots and modes")
            .arg(Arg::new("game").value_name("GAME").help("Only this game's"))
            .arg(switch("json", "Prints one JSON object for each game"))
    },
    run,
};

#[derive(Serialize)]
struct Listing {
    game: &'static str,
    bots: Vec<BotListing>,
    modes: Vec<ModeListing>,
}

#[derive(Serialize)]
struct BotListing {
    name: String,
    about: String,
    /// Only of those on the ladder.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<u32>,
}

#[derive(Serialize)]
struct ModeListing {
    name: &'static str,
    seats: &'static [usize],
    #[serde(skip)]
    seats_text: String,
    about: &'static str,
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let app = games.headless();
    let chosen = chosen_games(flags, app.catalogue())?;
    for (index, game) in chosen.iter().enumerate() {
        let listing = Listing::of(game, app.world().resource());
        if flags.get_flag("json") {
            print_json(&listing)?;
        } else {
            let gap = if index > 0 { "\n" } else { "" };
            write!(io::stdout(), "{gap}{}", listing.text())?;
        }
    }
    Ok(Next::Exit)
}

impl Listing {
    /// A user's profile or card that cannot be read is left out, with a message.
    fn of(game: &Game, folder: &DataFolder) -> Self {
        let bot = |name: String| match game.occupant(&name, folder) {
            Ok(Occupant::Bot(profile)) => Some(BotListing {
                rating: (game.rating(&name))
                    .filter(|_| game.user_bot(&name, folder).is_none())
                    .map(|rating| rating as u32),
                name,
                about: profile.about,
            }),
            Ok(Occupant::Outside(command)) => Some(BotListing {
                name,
                about: command.entrant().ok()?.about,
                rating: None,
            }),
            Ok(Occupant::Human) => None,
            Err(error) => {
                progress::warn(&error.to_string());
                None
            }
        };
        let modes = game.modes.iter().map(|mode| ModeListing {
            name: mode.name,
            seats: mode.seats,
            seats_text: mode.seats_text(),
            about: mode.about,
        });
        Self {
            game: game.name,
            bots: game.bot_names(folder).into_iter().filter_map(bot).collect(),
            modes: modes.collect(),
        }
    }

    fn text(&self) -> String {
        let mut bots = Table::new(4);
        let mut by_strength: Vec<_> = self.bots.iter().collect();
        by_strength.sort_by_key(|bot| bot.rating.unwrap_or(u32::MAX));
        for bot in by_strength {
            let rating = bot.rating.map(|rating| rating.to_string());
            bots.row(["", &bot.name, &rating.unwrap_or_default(), &bot.about]);
        }
        let mut modes = Table::new(4);
        for mode in &self.modes {
            modes.row(["", mode.name, &mode.seats_text, mode.about]);
        }
        let game = self.game;
        format!("{game} bots:\n{bots}{game} modes:\n{modes}")
    }
}
