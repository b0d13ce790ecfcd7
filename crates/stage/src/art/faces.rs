//! The opponents' faces, which watch the play and react to it.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use bevy::prelude::*;
use serde::Deserialize;
use sim::{Look, Player, PlayerKind};

use super::shapes::{Art, Patch};
use crate::canvas::Canvas;
use crate::theme::GROUND;

/// How a face feels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    /// Nothing has happened.
    #[default]
    Calm,
    /// It has gained.
    Glad,
    /// It has lost.
    Sad,
}

impl Mood {
    /// Glad, or else sad.
    pub fn of(gained: bool) -> Self {
        if gained { Self::Glad } else { Self::Sad }
    }
}

/// The top of `faces.toml` explains these.
#[derive(Deserialize)]
pub(super) struct Face {
    eyes: [f32; 3],
    mouth: Option<[f32; 2]>,
    shapes: Art,
    #[serde(default)]
    over: Art,
    /// For each mood, its eyes and mouth, and apart from them its pupils.
    #[serde(skip)]
    expressions: OnceLock<[[Art; 2]; 3]>,
}

static FACES: LazyLock<BTreeMap<String, Face>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/art/faces.toml")).expect("it is ours")
});

impl Face {
    /// A bot that has no face of its own is a robot.
    pub(super) fn of(bot: &str) -> &'static Self {
        FACES.get(bot).unwrap_or_else(|| &FACES["robot"])
    }

    /// Gives each patch in turn, with how far it is moved.
    pub(super) fn draw(&self, gaze: Vec2, mood: Mood, mut draw: impl FnMut(&Patch, Vec2)) {
        let all = || [Mood::Calm, Mood::Glad, Mood::Sad].map(|mood| self.expression(mood));
        let [features, pupils] = &self.expressions.get_or_init(all)[mood as usize];
        let gaze = if mood == Mood::Sad { Vec2::NEG_Y } else { gaze } * 0.42 * self.eyes[2];
        let still = Vec2::ZERO;
        for (art, moved) in [
            (&self.shapes, still),
            (features, still),
            (pupils, gaze),
            (&self.over, still),
        ] {
            art.iter().for_each(|patch| draw(patch, moved));
        }
    }

    fn expression(&self, mood: Mood) -> [Art; 2] {
        let (mut art, mut pupils, [x, y, radius]) = (Art::default(), Art::default(), self.eyes);
        for side in [-1.0, 1.0] {
            let near_eye = |at: (f32, f32)| Vec2::new(x * side, y) + Vec2::from(at) * radius;
            if mood == Mood::Glad {
                let arch = [(-0.8, -0.33), (0.0, 0.47), (0.8, -0.33)];
                art.line(&arch.map(near_eye), radius * 0.5, GROUND);
                continue;
            }
            art.circle(near_eye((0.0, 0.0)), radius, Color::WHITE);
            pupils.circle(near_eye((0.0, 0.0)), radius * 0.55, GROUND);
            if mood == Mood::Sad {
                let brow = [(-0.83 * side, 1.4), (1.1 * side, 0.67)];
                art.line(&brow.map(near_eye), radius * 0.4, GROUND);
            }
        }
        if let Some([height, half_width]) = self.mouth {
            let smile = match mood {
                Mood::Calm => 0.16,
                Mood::Glad => 0.58,
                Mood::Sad => -0.42,
            };
            let lip = |x: f32| Vec2::new(x, -smile * (1.0 - x * x)) * half_width + Vec2::Y * height;
            art.line(&[-1.0, -0.5, 0.0, 0.5, 1.0].map(lip), 0.11, GROUND);
        }
        [art, pupils]
    }
}

impl Canvas {
    /// The face of a bot, with its eyes on `watching`. A person has none.
    pub fn face(&mut self, player: &Player, centre: Vec2, radius: f32, watching: Vec2, mood: Mood) {
        self.face_with((player, None), centre, radius, watching, mood);
    }

    /// The same for a seat that may have a named bot, with the look of its card.
    pub fn face_with(
        &mut self,
        (player, look): (&Player, Option<&Look>),
        centre: Vec2,
        radius: f32,
        watching: Vec2,
        mood: Mood,
    ) {
        if player.kind == PlayerKind::Human {
            return;
        }
        let gaze = (watching - centre).normalize_or_zero();
        self.within(centre, radius, |canvas| {
            let draw = |patch: &Patch, moved| {
                canvas.within(moved, 1.0, |it| match look {
                    Some(look) => it.patch(&patch.tinted(look.colour), f32::INFINITY),
                    None => it.patch(patch, f32::INFINITY),
                })
            };
            Face::of(look.map_or(&player.name, |look| &look.face)).draw(gaze, mood, draw);
        });
    }
}
