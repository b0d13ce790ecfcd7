//! The entry of Tetris in the catalogue.

use bevy::prelude::*;
use sim::{Action, Best, GameInfo, Knob, Lesson, Mode};

use crate::rules::SETTINGS;

/// Prints the position as fumen.
pub(crate) const FUMEN_KEY: KeyCode = KeyCode::F2;

pub(crate) const TETRIS: GameInfo = GameInfo {
    name: "tetris",
    title: "Tetris",
    accent: Color::srgb_u8(0xb9, 0x8c, 0xff),
    modes: &[
        Mode {
            name: "versus",
            about: "Clears send garbage. The last one standing wins.",
            seats: &[2],
            chart: "attack",
            best: Best::Stat("attack"),
        },
        solo(
            "marathon",
            "150 lines, faster every ten.",
            "score",
            Best::Score,
        ),
        solo("endless", "No end, and no hurry.", "lines", Best::Score),
        solo("sprint", "40 lines against the clock.", "lines", Best::Time),
        solo(
            "ultra",
            "The most points in two minutes.",
            "score",
            Best::Score,
        ),
        solo(
            "dig",
            "Clear 100 lines of messy garbage.",
            "lines",
            Best::Time,
        ),
    ],
    actions: {
        use GamepadButton::*;
        use KeyCode::*;
        &[
            action(
                "left",
                "Move",
                &[ArrowLeft],
                [&[KeyA], &[ArrowLeft]],
                &[DPadLeft],
            ),
            action(
                "right",
                "Move",
                &[ArrowRight],
                [&[KeyD], &[ArrowRight]],
                &[DPadRight],
            ),
            action(
                "soft_drop",
                "Lower",
                &[ArrowDown],
                [&[KeyS], &[ArrowDown]],
                &[DPadDown],
            ),
            action(
                "hard_drop",
                "Drop",
                &[Space],
                [&[KeyW], &[ArrowUp]],
                &[DPadUp],
            ),
            action("turn_left", "Turn", &[KeyZ], [&[KeyQ], &[Period]], &[South]),
            action(
                "turn_right",
                "Turn",
                &[KeyX, ArrowUp],
                [&[KeyE], &[Slash]],
                &[East],
            ),
            action("turn_half", "180°", &[KeyA], [&[KeyX], &[Comma]], &[North]),
            action(
                "hold",
                "Hold",
                &[KeyC],
                [&[KeyC], &[KeyL]],
                &[LeftTrigger, RightTrigger],
            ),
        ]
    },
    shortcuts: &[(FUMEN_KEY, "Print the position as fumen")],
    settings: SETTINGS,
    bots: sim::bots!("tetris": "rookie", "casual", "skilled", "expert", "master", "four-rules"),
    how_to_play: "Fill a row to clear it, and keep the stack below the top. Clear several rows at once to score more, and to send garbage to your rival.",
    lesson: Lesson {
        bot: "four-rules",
        text: &[
            "This bot finds every place that keys can take its piece to, scores each by four rules, and steers to the best.",
            "Switch a rule off to see what it was for. Master weighs some forty such terms, ten pieces ahead.",
        ],
        knobs: &[
            switch(
                "four_rules.avoid_holes",
                "Leave no holes",
                "A covered gap spoils its row until all above it is cleared.",
            ),
            switch(
                "four_rules.stay_low",
                "Stay low",
                "A low, flat stack has room for whatever comes.",
            ),
            switch(
                "four_rules.use_hold",
                "Use hold",
                "Two pieces to choose from fit more often than one.",
            ),
            switch(
                "four_rules.avoid_wells",
                "Avoid wells",
                "Only an I fills a deep well, and it may be slow to come.",
            ),
        ],
    },
    ..GameInfo::EMPTY
};

/// A mode for one seat, which two can race on the same pieces.
const fn solo(name: &'static str, about: &'static str, chart: &'static str, best: Best) -> Mode {
    Mode {
        name,
        about,
        seats: &[1, 2],
        chart,
        best,
    }
}

const fn action(
    name: &'static str,
    label: &'static str,
    alone: &'static [KeyCode],
    shared: [&'static [KeyCode]; 2],
    buttons: &'static [GamepadButton],
) -> Action {
    Action {
        name,
        label,
        alone,
        shared,
        buttons,
    }
}

const fn switch(key: &'static str, label: &'static str, about: &'static str) -> Knob {
    Knob {
        key,
        label,
        about,
        values: &[0.0, 1.0],
    }
}
