//! The settings of a match, and the rules that come of them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use sim::{Error, RulesFile, Scope, Setting, Setup};

use super::terms::{Corrections, Handicap};
use super::{Mode, Ruleset, Tetris};
use crate::position::{PAGES, StartingPosition, read_queue};

pub(super) const LEVELS: RangeInclusive<u32> = 1..=20;
pub(super) const PERCENTS: RangeInclusive<u32> = 0..=1000;
pub(crate) const THINK_MS: RangeInclusive<u32> = 1..=10_000;
const MOST_LINES: u32 = 100_000_000;

pub(crate) const SETTINGS: &[Setting] = &[
    Setting::flag("goal", "N", "The lines that end the match"),
    Setting::flag("rounds", "N", "The rounds that win")
        .only_in(&["versus"])
        .row(
            "First to",
            "1",
            &[("1", "1"), ("2", "2"), ("3", "3"), ("5", "5"), ("7", "7")],
        ),
    Setting::flag("level", "N", "The level to start at, from 1 to 20")
        .only_in(&["marathon", "endless"])
        .row(
            "Level",
            "1",
            &[
                ("1", "1"),
                ("3", "3"),
                ("5", "5"),
                ("8", "8"),
                ("10", "10"),
                ("15", "15"),
                ("20", "20"),
            ],
        ),
    Setting::rules::<Ruleset>(
        "Whose attacks and delays to play by: guideline, jstris, league, tetrio or your own",
    ),
    Setting::flag("half-turn", "on|off", "Whether pieces can turn by 180°").row(
        "180° turn",
        "on",
        &[("on", "On"), ("off", "Off")],
    ),
    Setting::flag("board", "FILE", "A text board or a fumen to start from"),
    Setting::flag("page", "N", "The fumen's page, from 1"),
    Setting::flag(
        "queue",
        "PIECES",
        "The first pieces, such as TIOLJ, in place of a fumen's quiz",
    ),
    Setting::flag(
        "think-ms",
        "N",
        "Gives bots this much real time for each piece, and all the same pace",
    ),
    Setting::flag("pps", "N", "A bot's pace, in pieces a second")
        .of(Scope::Bot)
        .row(
            "Pace",
            "",
            &[
                ("", "Its own"),
                ("0.3", "0.3"),
                ("0.5", "0.5"),
                ("0.75", "0.75"),
                ("1", "1"),
                ("1.5", "1.5"),
                ("2", "2"),
                ("3", "3"),
                ("5", "5"),
            ],
        ),
    Setting::flag("gravity", "PERCENT", "A handicap: how fast pieces fall")
        .of(Scope::Handicap)
        .row(
            "Gravity",
            "100",
            &[
                ("0", "None"),
                ("50", "Half"),
                ("100", "Usual"),
                ("300", "Triple"),
                ("1000", "Tenfold"),
            ],
        ),
    Setting::flag(
        "garbage",
        "PERCENT",
        "A handicap: how much of each attack arrives",
    )
    .of(Scope::Handicap)
    .only_in(&["versus", "royale"])
    .row(
        "Garbage",
        "100",
        &[
            ("25", "A quarter"),
            ("50", "Half"),
            ("100", "Usual"),
            ("200", "Double"),
        ],
    ),
    Setting::flag(
        "das",
        "MS",
        "How long a direction is held before it repeats",
    )
    .of(Scope::Person)
    .span("DAS, ms", 0..=400, 1, 167),
    Setting::flag(
        "arr",
        "MS",
        "The time between repeats. At 0 the piece goes to the wall",
    )
    .of(Scope::Person)
    .span("ARR, ms", 0..=100, 1, 33),
    Setting::flag(
        "das-cut",
        "MS",
        "How long repeats rest after a new piece or a turn",
    )
    .of(Scope::Person)
    .span("DAS cut, ms", 0..=200, 1, 0),
    Setting::flag(
        "soft-drop",
        "FACTOR",
        "How many times faster a lowered piece falls. 0 is instant",
    )
    .of(Scope::Person)
    .row(
        "Soft drop",
        "20",
        &[
            ("5", "×5"),
            ("10", "×10"),
            ("20", "×20"),
            ("40", "×40"),
            ("80", "×80"),
            ("0", "Instant"),
        ],
    ),
    Setting::flag(
        "drop-guard",
        "MS",
        "How long a hard drop is ignored after a piece locks by itself",
    )
    .of(Scope::Person)
    .span("Drop guard, ms", 0..=400, 10, 150),
    outside::REACTION,
    outside::TIMEOUT,
    outside::LOG,
    outside::STDERR,
];

pub(crate) fn from_setup(setup: &Setup) -> Result<Tetris, Error> {
    let (mode, options) = (setup.mode()?, &setup.options);
    let usual_goal = match mode {
        Mode::Marathon => Some(150),
        Mode::Sprint => Some(40),
        Mode::Dig => Some(100),
        Mode::Versus | Mode::Royale | Mode::Endless | Mode::Ultra | Mode::Practice => None,
    };
    let mut ruleset = Ruleset::from_setup(setup)?;
    ruleset.half_turn = options.switch("half-turn")?.unwrap_or(ruleset.half_turn);
    ruleset.royale.take_if(|_| mode != Mode::Royale);
    let handicaps = setup.seats.iter().map(|seat| {
        let percent = |name| Ok::<_, Error>(seat.options.number(name, PERCENTS)?.unwrap_or(100));
        Ok(Handicap {
            gravity: percent("gravity")?,
            garbage: percent("garbage")?,
        })
    });
    let position = StartingPosition::read(options.text("board"), options.number("page", PAGES)?)?;
    let queue = options.text("queue").map(read_queue).transpose()?;
    Ok(Tetris {
        mode,
        goal: options.number("goal", 1..=MOST_LINES)?.or(usual_goal),
        rounds: options.number("rounds", 1..=1000)?.unwrap_or(1),
        first_level: options.number("level", LEVELS)?.unwrap_or(1),
        ruleset: Arc::new(ruleset),
        board: position.rows,
        held: position.held,
        queue: queue.unwrap_or(position.queue),
        think_ms: options.number("think-ms", THINK_MS)?,
        handicaps: handicaps.collect::<Result<_, Error>>()?,
        corrections: Corrections::ALL,
        is_imported: false,
    })
}
