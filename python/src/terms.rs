//! What every match of a batch starts from, and how its agents act.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use sim::{
    Controls, Error, Game, Headless, Launch, Learning, Occupant, OutsideCommand, Scope, Setting,
    Ticks,
};

const LONGEST_STEP: i64 = 1200;
/// Under what a replay can hold.
const MOST_SECONDS: f32 = 20_000.0;
const USUAL_OPPONENT: &str = "rookie";

/// An environment's options, as the package sends them.
#[derive(Deserialize)]
struct Asked {
    game: String,
    agents: usize,
    mode: Option<String>,
    opponents: Vec<String>,
    seat: i64,
    controls: Option<String>,
    ticks_per_step: Option<i64>,
    max_seconds: f64,
    /// Those of the command line, by their flags' names.
    settings: BTreeMap<String, String>,
}

pub(crate) struct Terms {
    /// The JSON that they were read from.
    pub text: String,
    pub launch: Launch,
    pub learning: Learning,
    /// A place in the game's controls.
    pub controls: usize,
    /// The seats that the agents have.
    pub agents: Range<usize>,
    pub step: Ticks,
    pub limit: Ticks,
}

impl Terms {
    pub(crate) fn read(text: &str, app: &Headless) -> Result<Self, Error> {
        let asked: Asked =
            serde_json::from_str(text).map_err(|cause| Error::Usage(cause.to_string()))?;
        let game = app.catalogue().game(&asked.game)?;
        let learning = *game
            .learning()
            .ok_or_else(|| Error::Usage("this game has no environment".into()))?;
        let names = || learning.controls.iter().map(|it| it.name);
        let controls = asked.controls.as_deref().map_or(Ok(0), |name| {
            (names().position(|it| it.eq_ignore_ascii_case(name)))
                .ok_or_else(|| Error::unknown("controls", name, names()))
        })?;
        let (launch, agents) = launch(&asked, &game, app)?;
        let usual = learning.controls[controls].steps[usize::from(launch.seats.len() > 1)];
        let step = match asked.ticks_per_step {
            None => usual,
            Some(ticks @ 1..=LONGEST_STEP) => Ticks(ticks as u32),
            Some(_) => {
                return Err(Error::Usage(format!(
                    "ticks_per_step takes a number from 1 to {LONGEST_STEP}"
                )));
            }
        };
        sim::check_ranges([("max_seconds", asked.max_seconds as f32, 0.01..=MOST_SECONDS)])
            .map_err(Error::Usage)?;
        Ok(Self {
            text: text.into(),
            launch,
            learning,
            controls,
            agents,
            step,
            limit: Ticks::from_seconds(asked.max_seconds as f32),
        })
    }

    pub(crate) fn controls(&self) -> &'static Controls {
        &self.learning.controls[self.controls]
    }
}

fn launch(asked: &Asked, game: &Game, app: &Headless) -> Result<(Launch, Range<usize>), Error> {
    let mut players = asked.opponents.clone();
    let mode = asked
        .mode
        .as_deref()
        .map(|name| game.mode(name))
        .transpose()?;
    if let Some(mode) = mode.filter(|it| players.is_empty() && !it.seats.contains(&asked.agents)) {
        players.resize(
            mode.seats[0].saturating_sub(asked.agents),
            USUAL_OPPONENT.into(),
        );
    }
    let last = players.len();
    let first = usize::try_from(asked.seat)
        .ok()
        .filter(|&seat| seat <= last);
    let first =
        first.ok_or_else(|| Error::Usage(format!("seat takes a number from 0 to {last}")))?;
    let agents = first..first + asked.agents;
    players.splice(first..first, agents.clone().map(|_| "human".into()));

    let mut words = vec![game.name.into()];
    words.extend(mode.map(|mode| format!("--mode={}", mode.name)));
    words.extend(players.iter().map(|player| format!("--seat={player}")));
    // What depends on the clock, on a program or on a person's keys has no place here.
    let settings = game
        .settings
        .iter()
        .filter(|it| it.scope != Scope::Person)
        .map(|it| it.name);
    let mut settings: Vec<_> = settings
        .filter(|it| !it.starts_with("bot-") && *it != "think-ms")
        .collect();
    settings.dedup();
    for (name, value) in &asked.settings {
        let flag = name.replace('_', "-");
        if !settings.contains(&flag.as_str()) {
            let own = [
                "mode",
                "opponent",
                "seat",
                "controls",
                "ticks_per_step",
                "max_seconds",
                "strict",
            ];
            let known = own.iter().chain(&settings).map(|it| it.replace('-', "_"));
            return Err(Error::unknown("option", name, known));
        }
        words.push(format!("--{flag}={value}"));
    }
    let line = shlex::try_join(words.iter().map(String::as_str));
    let line = line.map_err(|_| Error::Usage("an option holds a NUL".into()))?;
    let mut launch = app
        .launch(&line)
        .map_err(|error| explain(error, asked, game))?;
    for (seat, (occupant, options)) in launch.seats.iter_mut().enumerate() {
        if agents.contains(&seat) {
            *occupant = Occupant::Outside(OutsideCommand::learner());
            // An agent's pace is its step.
            options.remove("pps");
        } else if !matches!(occupant, Occupant::Bot(_)) {
            return Err(Error::Usage(
                "an opponent is one of the game's bots, rival:RATING or file:PROFILE".into(),
            ));
        }
    }
    Ok((launch, agents))
}

/// An option that takes names as well as files reads a mistaken name as a file's. This says what it takes.
fn explain(error: Error, asked: &Asked, game: &Game) -> Error {
    let is_at_fault = |setting: &&Setting| {
        let given = asked.settings.get(setting.name);
        matches!((&error, given), (Error::File { path, .. }, Some(given)) if path == given && !path.exists())
    };
    match game.settings.iter().find(is_at_fault) {
        Some(Setting { name, about, .. }) => Error::Usage(format!("{error}\n{name}: {about}")),
        None => error,
    }
}
