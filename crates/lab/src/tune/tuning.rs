//! One run: from the flags, through the search, to the final check.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use sim::{DataFolder, Error, Game, Games, Headless, Launch, Occupant, Setup, files};

use super::gain::Gain;
use super::journal::{Journal, Plan};
use super::numbers::Space;
use super::search::Search;
use super::trial::{Aim, Seeds, Trial};
use crate::fingerprints::sample_report;
use crate::flags;
use crate::pool::Pool;
use crate::statistics::{margin, mean};

/// Far above any profile.
const MOST_PROFILE_BYTES: u64 = 1024 * 1024;

/// A run that is ready to go.
pub(super) struct Tuning {
    space: Space,
    trial: Trial,
    journal: Journal,
    out: PathBuf,
}

impl Tuning {
    pub(super) fn from_flags(flags: &ArgMatches, games: &Games) -> Result<Self, Error> {
        let mut app = games.headless();
        let mut setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
        let game = app.catalogue().game(&setup.game)?;
        let fixed_rival = setup.seats.len() > 1;
        if !fixed_rival {
            seat_against_itself(flags, &game, &mut setup)?;
        }
        let launch = flags::launch(&app, &setup)?;
        let (Occupant::Bot(start), _) = launch.seats[0].clone() else {
            let cause = "only a bot with a profile can be tuned";
            return Err(Error::Usage(cause.into()));
        };
        let aim = aim(flags, &mut app, &launch)?;

        let out = flags.get_one("out").cloned().unwrap_or_else(|| {
            let bots = app.world().resource::<DataFolder>().join("bots");
            bots.join(game.name)
                .join(format!("{}-tuned.toml", start.name))
        });
        let only = flags.get_many::<String>("only").unwrap_or_default();
        let mut space = Space::new(game, start, &only.cloned().collect::<Vec<_>>())?;
        let trial = Trial {
            pool: Pool::from_flags(flags, games),
            launch,
            fixed_rival,
            aim,
        };
        Ok(Self {
            journal: open_journal(flags, plan(flags, setup, &space, &trial), &mut space, &out)?,
            space,
            trial,
            out,
        })
    }

    pub(super) fn finish(mut self, flags: &ArgMatches) -> Result<Gain, Error> {
        let search = Search {
            space: &self.space,
            trial: &self.trial,
        };
        let generations = usize::from(flags::value::<u16>(flags, "generations"));
        let check = Seeds {
            first: self.journal.plan.seed,
            count: flags::value::<u64>(flags, "check").div_ceil(self.trial.sides()),
        };
        let matches = check.count * self.trial.sides();
        let left = generations.saturating_sub(self.journal.generations.len()) as u64;
        let bar = &self.trial.pool.bar;
        bar.set_length(left * search.matches(&self.journal) + 2 * matches);

        let save = |journal: &Journal| {
            check_unedited(&self.out, &self.space, journal)?;
            journal.write(&Journal::beside(&self.out))?;
            files::write(&self.out, self.space.text(&journal.best).as_bytes())
        };
        save(&self.journal)?;
        search.run(&mut self.journal, generations, |journal, challenge| {
            let (number, aim) = (journal.generations.len(), &journal.plan.aim);
            let (new, old) = (challenge.challenger, challenge.holder);
            let kept = if new > old { ", kept" } else { "" };
            // A bar prints on a terminal only.
            bar.println(format!(
                "generation {number}: {aim} {new:.3} against {old:.3}{kept}"
            ));
            save(journal)
        })?;

        let start = self.space.starting_values();
        let Some([after, before]) = search.compare(&self.journal.best, &start, check)? else {
            let (out, done) = (self.out.display(), self.journal.generations.len());
            return Err(Error::Failed(format!(
                "interrupted after {done} generations. The best so far is in {out}; add --resume \
                 to go on"
            )));
        };
        let pairs = after.iter().zip(&before);
        let gains: Vec<_> = pairs.map(|(new, old)| new - old).collect();
        Ok(Gain {
            profile: self.out.to_string_lossy().into(),
            generations: self.journal.generations.len(),
            aim: self.journal.plan.aim,
            matches,
            before: mean(&before),
            after: mean(&after),
            gain: mean(&gains),
            margin: margin(&gains),
        })
    }
}

/// Gives the one bot that was named every seat: of a mode for two, unless `--mode` names another.
fn seat_against_itself(flags: &ArgMatches, game: &Game, setup: &mut Setup) -> Result<(), Error> {
    let mode = if flags.contains_id("mode") {
        game.mode(&setup.mode)?
    } else {
        game.usual_mode(2).or_else(|_| game.usual_mode(1))?
    };
    // The settings were read for the mode of a lone seat, which may be another.
    for (name, _) in setup.options.iter().chain(setup.seats[0].options.iter()) {
        let mut settings = game.settings.iter();
        if !settings.any(|setting| setting.name == name && setting.applies_to(mode.name)) {
            let (game, mode) = (game.name, mode.name);
            let cause = format!("--{name} does not apply to {game} {mode}; name a --mode");
            return Err(Error::Usage(cause));
        }
    }
    setup.mode = mode.name.into();
    setup.seats = vec![setup.seats[0].clone(); mode.seats[0]];
    Ok(())
}

fn aim(flags: &ArgMatches, app: &mut Headless, launch: &Launch) -> Result<Aim, Error> {
    let usual = match launch.seats.len() {
        1 => "score",
        _ => "wins",
    };
    let report = sample_report(app, launch)?;
    Aim::parse(flags.get_one("aim").map_or(usual, String::as_str), &report)
}

fn plan(flags: &ArgMatches, setup: Setup, space: &Space, trial: &Trial) -> Plan {
    Plan {
        setup,
        limit: trial.pool.limit,
        numbers: space.named_values(),
        aim: trial.aim.name().into(),
        seed: flags::seed(flags),
        seeds: flags::value::<u64>(flags, "games").div_ceil(trial.sides()),
        population: flags::value::<u16>(flags, "population").into(),
        step: flags::value(flags, "step"),
    }
}

fn open_journal(
    flags: &ArgMatches,
    mut plan: Plan,
    space: &mut Space,
    out: &Path,
) -> Result<Journal, Error> {
    let path = Journal::beside(out);
    if !flags.get_flag("resume") {
        let taken = [out, &path].into_iter().find(|path| path.exists());
        let cure = "it exists; add --resume to go on with it, or name another with --out";
        return taken.map_or(Ok(Journal::new(plan)), |path| Err(Error::file(path, cure)));
    }
    let journal = Journal::read(&path)?;
    if !flags.contains_id("seed") {
        plan.seed = journal.plan.seed;
    }
    if plan.numbers != journal.plan.numbers {
        space.keep_only_decimals();
        plan.numbers = space.named_values();
    }
    if plan != journal.plan {
        let cause = "it was begun with other flags or another starting profile";
        return Err(Error::file(path, cause));
    }
    Ok(journal)
}

/// Refuses to go on if the profile at `out` is not one that this run has written.
fn check_unedited(out: &Path, space: &Space, journal: &Journal) -> Result<(), Error> {
    if !files::exists(out) {
        return Ok(());
    }
    let found = files::read_text(out, MOST_PROFILE_BYTES)?;
    let is_found = |values: &Vec<f64>| {
        !values.is_empty()
            && found
                .trim_end()
                .lines()
                .eq(space.text(values).trim_end().lines())
    };
    if is_found(&journal.best) || is_found(&journal.earlier_best) {
        return Ok(());
    }
    let cause = "it, or the starting profile, has been edited since tuning wrote it, so it is left \
                 as it is.\nTo tune the edit, name it with --seat file:PATH and another --out. To go \
                 on without the edit, move the file away and use --resume";
    Err(Error::file(out, cause))
}
