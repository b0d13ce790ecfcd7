//! `arcade rate`: places one player on a game's ladder, by matches against those nearest to it.

mod belief;
mod losses;
mod placing;
mod run;

use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};
use sim::{
    Catalogue, CommandLine, DataFolder, Error, Game, Games, Next, PlayerKind, Scope, SeatSetup,
};

use crate::fingerprints::sample_report;
use crate::flags::{self, between, flag, switch};
use crate::pool::Pool;
use belief::Belief;
use losses::Losses;
use placing::Placing;
use run::{Run, SIDES, setup};

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

fn define(catalogue: &Catalogue) -> Command {
    let settings = catalogue.games().iter().flat_map(|game| game.settings);
    let of_bots: Vec<_> = settings
        .filter(|it| it.scope == Scope::Bot)
        .map(|it| it.name)
        .collect();
    // The ladder was measured in the usual mode, by the usual rules.
    let setup = sim::setup_flags(catalogue).into_iter().filter(|flag| {
        let name = flag.get_id().as_str();
        ["game", "seat", "seed"].contains(&name) || of_bots.contains(&name)
    });
    let record = "Keeps its worst losses here [default: the replays of the data folder]";
    Command::new("rate")
        .about("Places a bot on the ladder: prints its rating with an interval, and keeps its worst losses")
        .args(setup)
        .mut_arg("seat", |seat| seat.required(true).help("A bot's name, file:PATH, exec:COMMAND or model:PATH"))
        .arg(flags::match_count("200", "The most matches to play"))
        .arg(flag("seconds", "S", "The most real time to take").value_parser(between(1.0, 1e6)).default_value("45"))
        .arg(flag("record", "DIR", record).value_parser(value_parser!(PathBuf)))
        .args(Pool::flags())
        .mut_arg("max-seconds", |limit| limit.default_value("3600"))
        .arg(switch("json", "Prints one JSON object"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let mut app = games.headless();
    let game = app
        .catalogue()
        .game(&flags::value::<String>(flags, "game"))?;
    let (player, ladder) = (read_player(flags, &game)?, &game.tour().opponents);
    let (Some(lowest), Some(highest)) = (ladder.first(), ladder.last()) else {
        return Err(Error::Usage(format!("{} has no ladder", game.name)));
    };
    let trial = flags::launch(&app, &setup(&game, &player, lowest, SIDES[0])?)?;
    let mut sample = sample_report(&mut app, &trial)?;
    let occupant = trial.seats[0].0.player();
    let is_outside = occupant.kind == PlayerKind::Outside;
    let settings = player
        .options
        .iter()
        .filter(|(name, _)| !name.starts_with("bot-") && *name != outside::REACTION.name);

    let mut ladder_run = Run {
        app: &app,
        game: &game,
        player: &player,
        belief: Belief::new(&game.tour().curve, [lowest.rating, highest.rating]),
        losses: Losses::new()?,
        records: Vec::new(),
        matches: 0,
    };
    let seed = flags::seed(flags);
    ladder_run.play(flags, games, seed)?;
    let Run {
        belief,
        losses,
        mut records,
        matches,
        ..
    } = ladder_run;
    records.sort_by(|a, b| a.rating.total_cmp(&b.rating));
    let replays = app.world().resource::<DataFolder>().join("replays");
    let [low, high] = belief.interval();
    let placing = Placing {
        game: game.name,
        reaction_ms: is_outside.then(|| sample.seats[0].reaction_ms.unwrap_or_default()),
        mode: std::mem::take(&mut sample.mode),
        seed,
        rating: belief.median(),
        low,
        high,
        settings: settings
            .map(|(name, value)| format!("--{name} {value}"))
            .collect(),
        matches,
        opponents: records,
        worst_losses: losses.keep_worst(
            &occupant.title(),
            flags.get_one::<PathBuf>("record").unwrap_or(&replays),
        )?,
        name: occupant.name,
    };
    flags::print(flags, &placing)?;
    Ok(Next::Exit)
}

/// The one seat, with its settings. They do not reach the ladder's bots.
fn read_player(flags: &ArgMatches, game: &Game) -> Result<SeatSetup, Error> {
    let seats: Vec<&String> = flags.get_many("seat").into_iter().flatten().collect();
    let [seat] = seats[..] else {
        return Err(Error::Usage(
            "it rates one --seat; `arcade tournament` compares several".into(),
        ));
    };
    let mut player = SeatSetup::new(seat);
    for setting in game.settings.iter().filter(|it| it.scope == Scope::Bot) {
        if let Some(value) = flags.get_one::<String>(setting.name) {
            player.options.set(setting.name, value);
        }
    }
    Ok(player)
}
