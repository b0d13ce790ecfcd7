//! Pong's entry in the catalogue.

use bevy::prelude::*;
use sim::{Action, Best, GameInfo, Lesson, Mode, Setting};

use crate::rules::Tuning;

const WITH_POINTS: &[&str] = &["versus", "classic", "power"];

pub(crate) const PONG: GameInfo = GameInfo {
    name: "pong",
    title: "Pong",
    accent: Color::srgb_u8(0x4d, 0xd8, 0xff),
    modes: &[
        rally_mode(
            "versus",
            "First to 11, by two. A moving paddle curves the ball.",
        ),
        rally_mode(
            "classic",
            "The rules and look of 1972: eight angles, first to 11.",
        ),
        rally_mode("power", "Send the ball through pick-ups to win them."),
        Mode::new("wall", "Alone against a wall, for the longest rally.", &[1]).charting("hits"),
    ],
    actions: &[Action::UP, Action::DOWN],
    mouse: true,
    settings: &[
        Setting::flag("goal", "N", "The points that win")
            .only_in(WITH_POINTS)
            .row(
                "First to",
                "11",
                &[
                    ("3", "3"),
                    ("5", "5"),
                    ("7", "7"),
                    ("11", "11"),
                    ("21", "21"),
                ],
            ),
        Setting::flag("goal", "N", "In `wall`, the hits that win").only_in(&["wall"]),
        Setting::rules::<Tuning>("Other speeds and sizes for the ball and the paddles"),
        physics::PADDLE_HANDICAP,
        outside::REACTION,
        outside::TIMEOUT,
        outside::LOG,
        outside::STDERR,
    ],
    bots: sim::bots!("pong":
        "rookie", "casual", "skilled", "expert", "master", "champion", "follower",
        "pip", "jelly", "gully", "wally", "sully", "coral", "otto", "shelly", "ray", "puff",
        "bjorn", "pinch", "axel", "finn", "inky"
    ),
    tour: include_str!("../../../assets/tours/pong.toml"),
    stat_labels: &[
        ("hits", "Returns"),
        ("longest_rally", "Longest rally"),
        ("curves", "Curve balls"),
        ("bank_shots", "Off the wall"),
        ("aces", "Aces"),
        ("best_run", "Points in a row"),
    ],
    mode_stats: &[
        ("curves", &["versus", "power", "wall"]),
        ("aces", WITH_POINTS),
        ("best_run", WITH_POINTS),
    ],
    how_to_play: "Get the ball past the other paddle. The ends of yours send it steeply, and moving as you hit makes it curve.",
    lesson: Lesson {
        bot: "follower",
        text: &[
            "While the ball comes, the follower moves toward its height. While the ball leaves, it goes back to the middle.",
            "Its speed is capped below that of a steep shot, so a steep shot beats it. Stronger bots work out where the ball will land, and master also tries its returns before it picks one.",
        ],
        knobs: physics::FOLLOWER_KNOBS,
    },
    ..GameInfo::EMPTY
};

const fn rally_mode(name: &'static str, about: &'static str) -> Mode {
    Mode::new(name, about, &[2]).best_by(Best::Stat("longest_rally"))
}
