//! The settings of a match, and the rules that come of them.

use std::sync::Arc;

use sim::{Error, RulesFile, Scope, Setting, Setup};

use super::terms::{Arkanoid, Handicap, Levels, MOST_LIVES, Mode};
use super::tuning::Tuning;
use crate::levels::{self, CAMPAIGN, Level, RANDOM};
use crate::shelf;

/// An option that holds the text of a level file, for levels that are not on disk. It is no flag.
pub(crate) const LEVEL_TEXT: &str = "level-text";
pub(super) const MOST_LEVELS: u32 = 100_000;
const USUAL_GOAL: u32 = 3;
pub(crate) const WITH_LEVELS: &[&str] = &["campaign", "race"];

pub(crate) const SETTINGS: &[Setting] = &[
    Setting::flag(
        "levels",
        "FILE",
        "The levels to play: a set of your own, a level's code, or random ones without end",
    )
    .only_in(WITH_LEVELS)
    .found("Levels", shelf::level_sets),
    Setting::flag("level", "N", "The level to start at, from 1")
        .only_in(WITH_LEVELS)
        .found("Start at", shelf::levels_reached),
    Setting::flag("goal", "N", "The levels, or rounds of a duel, that win")
        .only_in(&["race", "duel"])
        .row(
            "First to",
            "3",
            &[("1", "1"), ("2", "2"), ("3", "3"), ("5", "5"), ("10", "10")],
        ),
    Setting::flag("goal", "N", "In `campaign`, the levels to play").only_in(&["campaign"]),
    Setting::flag(
        "assist",
        "on|off",
        "Whether help comes after 20 seconds with no brick damaged",
    )
    .only_in(WITH_LEVELS),
    Setting::flag(
        "ghost",
        "on|off",
        "Shows the paddle of the opponent whose time there is to beat",
    )
    .only_in(&["campaign"])
    .row("Ghost", "off", &[("off", "Off"), ("on", "On")]),
    physics::PADDLE_HANDICAP,
    Setting::flag(
        "lives",
        "N",
        "A handicap: the lives to start with, from 1 to 9",
    )
    .of(Scope::Handicap)
    .only_in(&["campaign"])
    .row(
        "Lives",
        "3",
        &[("1", "1"), ("3", "3"), ("5", "5"), ("9", "9")],
    ),
    Setting::rules::<Tuning>("Other speeds, sizes and capsules"),
    outside::REACTION,
    outside::TIMEOUT,
    outside::LOG,
    outside::STDERR,
];

pub(crate) fn read_setup(setup: &Setup) -> Result<Arkanoid, Error> {
    let options = &setup.options;
    let mode = setup.mode()?;
    let (source, set) = level_set(setup, mode)?;
    let count = (!set.is_empty()).then_some(set.len() as u32);
    let first = match mode {
        Mode::Duel => 0,
        _ => {
            options
                .number("level", 1..=count.unwrap_or(MOST_LEVELS))?
                .unwrap_or(1)
                - 1
        }
    };
    let asked = options.number("goal", 1..=MOST_LEVELS)?;
    let goal = match (mode, count) {
        (Mode::Campaign, None) => asked,
        (Mode::Campaign, Some(count)) => Some(asked.unwrap_or(count).min(count - first)),
        _ => Some(asked.unwrap_or(USUAL_GOAL)),
    };
    let needed = goal.filter(|_| mode != Mode::Duel).unwrap_or(u32::MAX) as usize;
    let listed = set
        .iter()
        .cycle()
        .skip(first as usize)
        .take(needed.min(set.len()));
    let assist = options.switch("assist")?.unwrap_or(true);
    let handicaps = setup.seats.iter().map(|seat| {
        Ok(Handicap {
            paddle: physics::paddle_percent(&seat.options)?,
            lives: seat.options.number("lives", 1..=MOST_LIVES)?.unwrap_or(3),
        })
    });
    let mut tuning = Tuning::from_setup(setup)?;
    // With the usual numbers, help brings every match to an end.
    if mode == Mode::Campaign || (assist && tuning == Tuning::read(None, &setup.mode)?) {
        tuning.waits.stalemate = None;
    }
    Ok(Arkanoid {
        mode,
        levels: Levels {
            source: source.into(),
            first,
            count,
            listed: listed.cloned().collect(),
        },
        goal,
        assist,
        handicaps: handicaps.collect::<Result<_, Error>>()?,
        tuning: Arc::new(tuning),
        ghost: options.switch("ghost")?.unwrap_or(false),
    })
}

/// The name and the levels of the set that is asked for.
fn level_set(setup: &Setup, mode: Mode) -> Result<(&str, Arc<[Level]>), Error> {
    if mode == Mode::Duel {
        return Ok(("", levels::forts()));
    }
    if let Some(text) = setup.options.text(LEVEL_TEXT) {
        let set = levels::parse(text).map_err(|error| Error::Failed(error.to_string()))?;
        return Ok(("", set.levels.into()));
    }
    let source = setup.options.text("levels").unwrap_or(CAMPAIGN);
    Ok(if source.eq_ignore_ascii_case(RANDOM) {
        (RANDOM, Arc::default())
    } else {
        (source, levels::named(source)?)
    })
}
