//! Arkanoid's entry in the catalogue.

use bevy::prelude::*;
use sim::{Action, Best, GameInfo, Glossary, Lesson, Mode};

use crate::editor_keys::EDITOR;
use crate::levels::Bonus;
use crate::rules::{SETTINGS, WITH_LEVELS};

pub(crate) const ARKANOID: GameInfo = GameInfo {
    name: "arkanoid",
    title: "Arkanoid",
    accent: Color::srgb_u8(0xff, 0xa9, 0x40),
    modes: &[
        Mode::new(
            "race",
            "Side by side on the same levels. A lost ball costs three seconds.",
            &[2],
        )
        .charting("bricks")
        .best_by(Best::Time),
        Mode::new("campaign", "Seven worlds and a boss, on three lives.", &[1]),
        Mode::new(
            "duel",
            "One field. Defend the bricks behind your paddle.",
            &[2],
        )
        .charting("bricks")
        .best_by(Best::Time),
    ],
    actions: &[
        Action::LEFT,
        Action::RIGHT,
        Action {
            name: "fire",
            label: "Launch, fire",
            alone: &[KeyCode::Space, KeyCode::ArrowUp],
            shared: [&[KeyCode::KeyW], &[KeyCode::ArrowUp]],
            buttons: &[GamepadButton::South],
        },
    ],
    mouse: true,
    settings: SETTINGS,
    bots: sim::bots!("arkanoid":
        "rookie", "casual", "skilled", "expert", "master", "champion", "follower",
        "dot", "buzz", "bramble", "chip", "maggie", "nibs", "bandit", "webster", "echo", "brock",
        "digby"
    ),
    tour: include_str!("../../../assets/tours/arkanoid.toml"),
    stat_labels: &[
        ("levels_cleared", "Cleared"),
        ("bricks", "Bricks"),
        ("balls_lost", "Balls lost"),
        ("capsules", "Capsules"),
        ("best_shot", "Most bricks in a shot"),
        ("best_run", "Returns in a row"),
    ],
    mode_stats: &[("best_shot", WITH_LEVELS)],
    screens: &[EDITOR],
    how_to_play: "Launch the ball, keep it in play and break every brick. The paddle's ends send it sideways. Catch the capsules, but not the red ones.",
    lesson: Lesson {
        bot: "follower",
        text: &[
            "While the ball falls, the follower moves under it. While the ball rises, it goes back to the middle. It never aims, and never fetches a capsule.",
            "Master flies dozens of shots through a copy of the wall, and takes the ball at the point of the paddle that breaks the most.",
        ],
        knobs: physics::FOLLOWER_KNOBS,
    },
    glossary: Some(Glossary {
        title: "Capsules",
        terms: Bonus::terms,
    }),
    ..GameInfo::EMPTY
};
