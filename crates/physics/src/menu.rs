//! The settings and sliders that both paddle games offer.

use std::ops::RangeInclusive;

use sim::{Error, Knob, Options, Scope, Setting};

/// What [`PADDLE_HANDICAP`] can be.
pub const PADDLE_PERCENTS: RangeInclusive<u16> = 50..=200;

/// A seat's paddle length.
pub const PADDLE_HANDICAP: Setting = Setting::flag(
    "paddle",
    "PERCENT",
    "A handicap: the paddle's length, from 50% to 200% of the usual",
)
.of(Scope::Handicap)
.row(
    "Paddle",
    "100",
    &[
        ("50", "Tiny"),
        ("75", "Short"),
        ("100", "Usual"),
        ("150", "Long"),
        ("200", "Very long"),
    ],
);

/// Reads [`PADDLE_HANDICAP`] from a seat's options.
pub fn paddle_percent(options: &Options) -> Result<u16, Error> {
    Ok(options
        .number(PADDLE_HANDICAP.name, PADDLE_PERCENTS)?
        .unwrap_or(100))
}

/// The sliders of a `follower`.
pub const FOLLOWER_KNOBS: &[Knob] = &[
    Knob {
        key: "speed",
        label: "Speed",
        about: "The fastest that it moves its paddle.",
        values: &[
            100.0, 200.0, 300.0, 400.0, 500.0, 600.0, 800.0, 1000.0, 1400.0,
        ],
    },
    Knob {
        key: "dead_zone",
        label: "Dead zone",
        about: "This close to its goal it holds still, so that it never jitters.",
        values: &[0.0, 5.0, 10.0, 20.0, 30.0, 45.0, 60.0],
    },
    Knob {
        key: "aim_error",
        label: "Aim error",
        about: "How far off it usually is. It draws a new error each time the ball comes.",
        values: &[0.0, 5.0, 10.0, 20.0, 30.0, 45.0, 60.0],
    },
];
