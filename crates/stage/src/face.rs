//! The opponents' faces, which watch the play and react to it.

use bevy::prelude::*;
use sim::{Player, PlayerKind};

use crate::Canvas;
use crate::theme::{BAD, GOLD, GROUND, TEXT};

/// How a face feels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Copy, PartialEq)]
enum Creature {
    Chicken,
    Frog,
    Cat,
    Fox,
    Owl,
    Robot,
}

impl Creature {
    fn named(name: &str) -> Self {
        match name {
            "rookie" => Self::Chicken,
            "casual" => Self::Frog,
            "skilled" => Self::Cat,
            "expert" => Self::Fox,
            "master" => Self::Owl,
            _ => Self::Robot,
        }
    }

    fn colour(self) -> Color {
        match self {
            Self::Chicken => Color::srgb_u8(0xff, 0xf1, 0xc9),
            Self::Frog => Color::srgb_u8(0x6c, 0xd6, 0x6a),
            Self::Cat => Color::srgb_u8(0x8f, 0xb4, 0xf0),
            Self::Fox => Color::srgb_u8(0xff, 0x8c, 0x42),
            Self::Owl => Color::srgb_u8(0xa9, 0x85, 0xf0),
            Self::Robot => Color::srgb_u8(0xa4, 0xb0, 0xc8),
        }
    }
}

impl Canvas {
    /// The face of a bot, with its eyes on `watching`. A person has none.
    pub fn face(&mut self, player: &Player, centre: Vec2, radius: f32, watching: Vec2, mood: Mood) {
        if player.kind == PlayerKind::Human {
            return;
        }
        let creature = Creature::named(&player.name);
        let gaze = (watching - centre).normalize_or_zero();
        self.within(centre, radius, |canvas| {
            canvas.head(creature);
            canvas.eyes(creature, gaze, mood);
            canvas.mouth(creature, mood);
        });
    }

    fn head(&mut self, creature: Creature) {
        let colour = creature.colour();
        for side in [Vec2::ONE, Vec2::new(-1.0, 1.0)] {
            let mirrored =
                |corners: [(f32, f32); 3]| corners.map(|corner| Vec2::from(corner) * side);
            match creature {
                Creature::Chicken => self.circle(Vec2::new(0.3, 1.0) * side, 0.27, BAD),
                Creature::Frog => self.circle(Vec2::new(0.48, 0.62) * side, 0.5, colour),
                Creature::Cat => {
                    self.polygon(&mirrored([(0.2, 0.9), (0.85, 1.25), (0.95, 0.2)]), colour)
                }
                Creature::Fox => {
                    self.polygon(&mirrored([(0.1, 0.9), (0.9, 1.5), (0.97, 0.1)]), colour)
                }
                Creature::Owl => {
                    self.polygon(&mirrored([(0.05, 0.8), (0.7, 1.4), (0.6, 0.7)]), GOLD)
                }
                Creature::Robot => self.line(
                    Vec2::new(0.4, 0.7) * side,
                    Vec2::new(0.6, 1.25) * side,
                    0.14,
                    colour,
                ),
            }
        }
        match creature {
            Creature::Chicken => self.circle(Vec2::Y * 1.15, 0.3, BAD),
            Creature::Owl => self.polygon(
                &[Vec2::new(-0.35, 0.8), Vec2::Y * 1.55, Vec2::new(0.35, 0.8)],
                GOLD,
            ),
            _ => {}
        }
        let rounding = if creature == Creature::Robot {
            0.3
        } else {
            1.0
        };
        self.rect(Rect::new(-1.0, -0.95, 1.0, 0.95), rounding, colour);
        if creature == Creature::Fox {
            self.rect(Rect::new(-0.6, -0.92, 0.6, -0.15), 0.4, TEXT);
        }
    }

    fn eyes(&mut self, creature: Creature, gaze: Vec2, mood: Mood) {
        let (height, radius) = match creature {
            Creature::Frog => (0.6, 0.34),
            Creature::Owl => (0.15, 0.42),
            _ => (0.22, 0.3),
        };
        for side in [-1.0, 1.0] {
            let eye = Vec2::new(0.44 * side, height);
            if mood == Mood::Glad {
                let arch = [
                    Vec2::new(-0.24, -0.1),
                    Vec2::Y * 0.14,
                    Vec2::new(0.24, -0.1),
                ];
                self.path(arch.map(|point| eye + point), 0.15, GROUND);
                continue;
            }
            self.circle(eye, radius, Color::WHITE);
            let gaze = if mood == Mood::Sad { Vec2::NEG_Y } else { gaze };
            self.circle(eye + gaze * radius * 0.42, radius * 0.55, GROUND);
            if mood == Mood::Sad {
                let brow = [Vec2::new(-0.25 * side, 0.42), Vec2::new(0.33 * side, 0.2)];
                self.path(brow.map(|point| eye + point), 0.12, GROUND);
            }
        }
    }

    fn mouth(&mut self, creature: Creature, mood: Mood) {
        if matches!(creature, Creature::Chicken | Creature::Owl) {
            let beak = [Vec2::new(-0.3, -0.2), Vec2::new(0.3, -0.2), Vec2::Y * -0.75];
            return self.polygon(&beak, Color::srgb_u8(0xff, 0x9d, 0x2e));
        }
        let smile = match mood {
            Mood::Calm => 0.06,
            Mood::Glad => 0.22,
            Mood::Sad => -0.16,
        };
        let lip = |x: f32| Vec2::new(x * 0.38, -0.45 - smile * (1.0 - x * x));
        self.path([-1.0, -0.5, 0.0, 0.5, 1.0].map(lip), 0.12, GROUND);
    }
}
