//! The match that `play` and `watch` open the window on.

use clap::ArgMatches;
use clap::parser::ValueSource;
use shell::Opening;
use sim::{Error, Headless, Launch};

/// Without `--seat`, a person `plays` the lowest rung, or else the two highest play each other. A
/// mode for many is filled from the tour.
pub(crate) fn of_match(
    mut app: Headless,
    flags: &ArgMatches,
    plays: bool,
) -> Result<Opening, Error> {
    let game = app
        .catalogue()
        .game(flags.get_one::<String>("game").map_or("", String::as_str))?;
    if let Ok(Some(date)) = flags.try_get_one::<String>("daily") {
        return shell::daily_opening(&game, date);
    }
    let is_bare = flags.ids().all(|id| {
        id == "game" || flags.value_source(id.as_str()) != Some(ValueSource::CommandLine)
    });
    if !plays && is_bare && coach::show(&game, 0).is_some() {
        return Ok(Opening::Screen {
            name: game.name,
            file: None,
        });
    }
    let ladder: Vec<_> = game.ladder().collect();
    let rung = |from_top: usize| {
        ladder
            .get(ladder.len().saturating_sub(from_top))
            .copied()
            .unwrap_or("human")
    };
    let seats = if plays {
        ["human", rung(ladder.len())]
    } else {
        [rung(1), rung(2)]
    };
    let setup = sim::setup_from_flags(app.catalogue(), flags, &seats)?;

    // A mistake is reported here, before any window opens. No outside bot is started for that.
    let trial = Launch::new(app.world(), &setup)?.without_programs();
    trial.start(app.world_mut(), 0)?;
    Ok(Opening::Match {
        setup,
        seed: flags.get_one("seed").copied(),
    })
}
