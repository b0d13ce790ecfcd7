//! The worlds of the journey: how each looks and sounds, and its times to beat.

use std::path::Path;
use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;
use sim::{Journey, JourneyWorld, TimeToBeat, files};
use stage::Tune;

use crate::levels::{CAMPAIGN, Hue};
use crate::rules::Levels;

/// Any other set passes through the worlds too, so many levels in each.
const LEVELS_A_WORLD: usize = 4;

/// The top of `journey.toml` explains these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Theme {
    name: String,
    idea: String,
    backdrop: String,
    accent: Hex,
    bricks: [Hex; 8],
    tempo: f32,
    lead: Notes,
    bass: Notes,
    times: Vec<TimeToBeat>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hex(Color);

impl TryFrom<String> for Hex {
    type Error = bevy::color::HexColorError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(Srgba::hex(text)?.into()))
    }
}

/// MIDI numbers, from words such as `C#4`. A dot is a rest.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Notes(Vec<u8>);

impl TryFrom<String> for Notes {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const SCALE: [&str; 12] = [
            "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
        ];
        let note = |word: &str| {
            let (name, octave) = word.split_at_checked(word.len() - 1)?;
            let semitone = SCALE.iter().position(|&it| it == name)? as u8;
            Some((octave.parse::<u8>().ok()? + 1) * 12 + semitone)
        };
        let notes = (text.split_whitespace()).map(|word| note(word).or((word == ".").then_some(0)));
        notes
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("a word is no note")
    }
}

static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        world: Vec<Theme>,
    }
    let text = include_str!("../../../../assets/levels/journey.toml");
    let file: File = files::parse_toml(Path::new("journey.toml"), text).expect("it is ours");
    file.world
});

pub(super) static JOURNEY: LazyLock<Journey> = LazyLock::new(|| Journey {
    set: CAMPAIGN,
    worlds: Vec::from_iter(THEMES.iter().map(|theme| JourneyWorld {
        name: theme.name.clone(),
        idea: theme.idea.clone(),
        backdrop: theme.backdrop.clone(),
        accent: theme.accent.0,
        times: theme.times.clone(),
    })),
});

/// Where one level is played.
#[derive(Clone, Copy)]
pub(crate) struct Scenery {
    theme: &'static Theme,
    /// On the journey, the level's place in its world. Any other keeps its author's colours.
    stop: Option<usize>,
}

impl Scenery {
    /// That of a level's number in its set, from 0.
    pub(crate) fn of(number: usize, is_ours: bool) -> Self {
        let mut stops =
            (THEMES.iter()).flat_map(|it| (0..it.times.len()).map(move |stop| (it, stop)));
        match stops.nth(number).filter(|_| is_ours) {
            Some((theme, stop)) => Self {
                theme,
                stop: Some(stop),
            },
            None => Self {
                theme: &THEMES[number / LEVELS_A_WORLD % THEMES.len()],
                stop: None,
            },
        }
    }

    /// That of the level which comes after `cleared` others in a match.
    pub(super) fn after(levels: &Levels, cleared: u32) -> Self {
        Self::of(levels.number(cleared) as usize, levels.are_ours())
    }

    pub(crate) fn backdrop(self) -> &'static str {
        &self.theme.backdrop
    }

    pub(super) fn tune(self) -> Tune {
        Tune {
            steps_per_minute: self.theme.tempo,
            lead: &self.theme.lead.0,
            bass: &self.theme.bass.0,
        }
    }

    /// The world's own shade of a colour, if it has one.
    pub(super) fn shade(self, hue: Hue) -> Option<Color> {
        Some(self.stop.and(self.theme.bricks.get(hue as usize))?.0)
    }

    pub(super) fn to_beat(self) -> Option<&'static TimeToBeat> {
        self.theme.times.get(self.stop?)
    }

    /// On the first level of a world: its name, its new idea and its colour.
    pub(super) fn welcome(self) -> Option<(&'static str, &'static str, Color)> {
        let Theme {
            name, idea, accent, ..
        } = self.theme;
        (self.stop == Some(0)).then_some((name, idea, accent.0))
    }
}
