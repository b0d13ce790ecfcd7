//! How a seat's keys repeat, and which of them are held.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Error, InMatch, Inputs, Options};
use stacker::Turn;

use super::{Key, PieceState, Tetris};

/// How a seat's keys repeat.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Handling {
    pub das_ms: u16,
    pub arr_ms: u16,
    pub cut_ms: u16,
    /// What a soft drop multiplies gravity by. 0 is instant.
    pub soft_drop: u16,
    pub guard_ms: u16,
    /// Whether the keys are a person's, whose finesse faults count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counts_finesse: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            guard_ms: 150,
            ..Self::FOR_BOTS
        }
    }
}

impl Handling {
    /// A bot only taps, and never drops by accident.
    const FOR_BOTS: Self = Self {
        das_ms: 167,
        arr_ms: 33,
        cut_ms: 0,
        soft_drop: 20,
        guard_ms: 0,
        counts_finesse: false,
    };

    fn read(options: &Options, counts_finesse: bool) -> Result<Self, Error> {
        let usual = Self::default();
        let time = |name, usual| Ok::<_, Error>(milliseconds(options, name)?.unwrap_or(usual));
        Ok(Self {
            das_ms: time("das", usual.das_ms)?,
            arr_ms: time("arr", usual.arr_ms)?,
            cut_ms: time("das-cut", usual.cut_ms)?,
            soft_drop: options
                .number("soft-drop", 0..=1000)?
                .unwrap_or(usual.soft_drop),
            guard_ms: time("drop-guard", usual.guard_ms)?,
            counts_finesse,
        })
    }
}

/// A time of up to a second: in milliseconds, or with an `f` after it in frames of 1/60 s.
fn milliseconds(options: &Options, name: &str) -> Result<Option<u16>, Error> {
    let text = options.text(name).unwrap_or_default().trim();
    let Some(frames) = text.strip_suffix(['f', 'F']) else {
        return options.number(name, 0..=1000);
    };
    let frames = frames
        .trim()
        .parse::<f32>()
        .ok()
        .filter(|it| (0.0..=60.0).contains(it));
    let wrong = || {
        Error::Usage(format!(
            "--{name} takes frames from 0f to 60f, not '{text}'"
        ))
    };
    Ok(Some(
        (frames.ok_or_else(wrong)? * 1000.0 / 60.0).round() as u16
    ))
}

/// The keys that a seat is holding, and the waits that go with them.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HeldKeys {
    /// The directions that are down, the latest last, each with the time until it next repeats.
    pub shifts: Vec<(Key, u32)>,
    pub lowering: bool,
    /// Pressed while there was no piece, for the next one.
    pub buffered_turn: Option<Turn>,
    pub buffered_hold: bool,
    /// The time for which repeats still rest, and for which a hard drop is still ignored.
    pub cut: u32,
    pub guard: u32,
}

/// Gives a seat that has just been taken its player's handling.
pub(crate) fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
    let rules = (seat.get::<InMatch>()).and_then(|owner| seat.world().get::<Tetris>(owner.0));
    let counts_finesse = rules.is_some_and(|rules| rules.corrections.finesse_of_people);
    let asked = Handling::read(options, counts_finesse)?;
    let handling = match seat.contains::<Inputs>() {
        true => asked,
        false => Handling::FOR_BOTS,
    };
    // Nobody inherits a key that the last player held, or a bot's presses on the falling piece.
    let counted = seat.get::<Handling>().is_some_and(|it| it.counts_finesse);
    if let Some(PieceState::Falling(falling)) = seat.get_mut::<PieceState>().as_deref_mut()
        && handling.counts_finesse
        && !counted
    {
        falling.presses = None;
    }
    seat.insert((handling, HeldKeys::default()));
    Ok(())
}
