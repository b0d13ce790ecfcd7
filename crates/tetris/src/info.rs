//! The entry of Tetris in the catalogue.

use bevy::prelude::*;
use sim::{Action, Best, Coaching, GameInfo, Knob, Lesson, Mode};

use crate::rules::{SETTINGS, Tactic};

pub(crate) const FUMEN: Action =
    Action::shortcut("fumen", "Copy the position", &[KeyCode::F2], &[]);
pub(crate) const NEXT_WELL: Action = Action::shortcut(
    "royale.next_well",
    "Watch another well",
    &[KeyCode::KeyV],
    &[],
);

/// The tools of the practice room.
pub(crate) mod tools {
    use bevy::prelude::KeyCode::*;
    use bevy::prelude::{GamepadButton, KeyCode};
    use sim::Action;

    pub(crate) const UNDO: Action = Action::shortcut("practice.undo", "Undo", &[KeyU], &[]);
    pub(crate) const REDO: Action = Action::shortcut("practice.redo", "Redo", &[KeyI], &[]);
    pub(crate) const ADVISE: Action =
        Action::shortcut("practice.advise", "Best moves", &[KeyB], &[]);
    pub(crate) const GRAVITY: Action =
        Action::shortcut("practice.gravity", "Gravity", &[KeyG], &[]);
    pub(crate) const PIECE: Action =
        Action::shortcut("practice.piece", "Other piece", &[KeyO], &[]);
    pub(crate) const GARBAGE: Action =
        Action::shortcut("practice.garbage", "Garbage", &[KeyN], &[]);
    pub(crate) const CLEAR: Action = Action::shortcut("practice.clear", "Clear", &[KeyK], &[]);
    pub(crate) const PASTE: Action = Action::shortcut("practice.paste", "Paste", &[F3], &[]);

    /// These are the seat's, since they are held: left, down, right and up.
    pub(crate) const BRUSH: [Action; 4] = [
        brush("practice.brush_left", &[Digit1], &[Action::RIGHT_STICK[0]]),
        brush("practice.brush_down", &[Digit2], &[Action::RIGHT_STICK[1]]),
        brush("practice.brush_right", &[Digit3], &[Action::RIGHT_STICK[2]]),
        brush("practice.brush_up", &[Digit4], &[Action::RIGHT_STICK[3]]),
    ];
    pub(crate) const PAINT: Action = Action {
        label: "Paint",
        ..brush("practice.paint", &[Digit5], &[GamepadButton::LeftThumb])
    };

    const fn brush(
        name: &'static str,
        alone: &'static [KeyCode],
        buttons: &'static [GamepadButton],
    ) -> Action {
        Action {
            name,
            label: "Brush",
            alone,
            shared: [&[], &[]],
            buttons,
        }
    }
}

/// The seats of a mode for one, which two can race on the same pieces.
const SOLO: &[usize] = &[1, 2];
const FIGHTS: &[&str] = &["versus", "royale"];
const CROWD: &[usize] = &[16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3];

pub(crate) const TETRIS: GameInfo = GameInfo {
    name: "tetris",
    title: "Tetris",
    accent: Color::srgb_u8(0xb9, 0x8c, 0xff),
    modes: &[
        Mode::new(
            "versus",
            "Clears send garbage. The last one standing wins.",
            &[2],
        )
        .charting("attack")
        .best_by(Best::Stat("attack")),
        Mode::new(
            "royale",
            "Up to sixteen at once. Pick your targets, and be the last one in.",
            CROWD,
        )
        .charting("attack")
        .best_by(Best::Stat("knockouts")),
        Mode::new("marathon", "150 lines, faster every ten.", SOLO),
        Mode::new(
            "endless",
            "No end, and no hurry. A race of two lasts ten minutes.",
            SOLO,
        )
        .charting("lines"),
        Mode::new("sprint", "40 lines against the clock.", SOLO)
            .charting("lines")
            .best_by(Best::Time),
        Mode::new("ultra", "The most points in two minutes.", SOLO),
        Mode::new("dig", "Clear 100 lines of messy garbage.", SOLO)
            .charting("lines")
            .best_by(Best::Time),
        Mode::new(
            Coaching::PRACTICE,
            "No clock. Paint the board, undo, and ask for the best moves.",
            &[1],
        )
        .charting("lines")
        .best_by(Best::Nothing),
    ],
    actions: {
        use GamepadButton::*;
        use KeyCode::*;
        &[
            // For one person the letters turn and hold, so only the arrows move.
            Action {
                alone: &[ArrowLeft],
                ..Action::LEFT
            },
            Action {
                alone: &[ArrowRight],
                ..Action::RIGHT
            },
            Action {
                name: "soft_drop",
                label: "Lower",
                alone: &[ArrowDown],
                ..Action::DOWN
            },
            Action {
                name: "hard_drop",
                label: "Drop",
                alone: &[Space],
                ..Action::UP
            },
            Action {
                name: "turn_left",
                label: "Turn",
                alone: &[KeyZ],
                shared: [&[KeyQ], &[Period]],
                buttons: &[South],
            },
            Action {
                name: "turn_right",
                label: "Turn",
                alone: &[KeyX, ArrowUp],
                shared: [&[KeyE], &[Slash]],
                buttons: &[East],
            },
            Action {
                name: "turn_half",
                label: "180°",
                alone: &[KeyA],
                shared: [&[KeyX], &[Comma]],
                buttons: &[North],
            },
            Action {
                name: "hold",
                label: "Hold",
                alone: &[KeyC],
                shared: [&[KeyC], &[KeyL]],
                buttons: &[LeftTrigger, RightTrigger],
            },
            Action {
                name: Tactic::KEYED[0].1,
                label: "Target",
                alone: &[Digit1],
                shared: [&[Digit1], &[Digit7]],
                buttons: &[Action::RIGHT_STICK[0]],
            },
            Action {
                name: Tactic::KEYED[1].1,
                label: "Target",
                alone: &[Digit2],
                shared: [&[Digit2], &[Digit8]],
                buttons: &[Action::RIGHT_STICK[1]],
            },
            Action {
                name: Tactic::KEYED[2].1,
                label: "Target",
                alone: &[Digit3],
                shared: [&[Digit3], &[Digit9]],
                buttons: &[Action::RIGHT_STICK[2]],
            },
            Action {
                name: Tactic::KEYED[3].1,
                label: "Target",
                alone: &[Digit4],
                shared: [&[Digit4], &[Digit0]],
                buttons: &[Action::RIGHT_STICK[3]],
            },
            tools::BRUSH[0],
            tools::BRUSH[1],
            tools::BRUSH[2],
            tools::BRUSH[3],
            tools::PAINT,
        ]
    },
    shortcuts: &[
        FUMEN,
        NEXT_WELL,
        tools::UNDO,
        tools::REDO,
        tools::ADVISE,
        tools::GRAVITY,
        tools::PIECE,
        tools::GARBAGE,
        tools::CLEAR,
        tools::PASTE,
    ],
    mode_stats: &[
        ("attack", FIGHTS),
        ("attack_per_100_pieces", FIGHTS),
        ("vs_score", FIGHTS),
        ("rounds", &["versus"]),
    ],
    stat_labels: &[
        ("knockouts", "K.O.s"),
        ("lines", "Lines"),
        ("attack", "Attack"),
        ("attack_per_100_pieces", "Attack in 100 pieces"),
        ("vs_score", "VS score"),
        ("tetrises", "Tetrises"),
        ("t_spins", "T-spins"),
        ("longest_combo", "Best combo"),
        ("finesse_faults", "Finesse faults"),
    ],
    settings: SETTINGS,
    bots: sim::bots!("tetris": "rookie", "casual", "skilled", "expert", "master",
        "dozy", "mango", "bao", "hazel", "koa", "woolly", "truffle", "ziggy", "clover", "tusk",
        "bruno", "luna", "raja", "leo", "ember", "champion", "four-rules"),
    tour: include_str!("../../../assets/tours/tetris.toml"),
    how_to_play: "Fill a row to clear it, and keep the stack below the top. Several rows at once count for more.",
    lesson: Lesson {
        bot: "four-rules",
        text: &[
            "This bot finds every place that its piece can reach, scores each by four rules, and steers to the best.",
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

const fn switch(key: &'static str, label: &'static str, about: &'static str) -> Knob {
    Knob {
        key,
        label,
        about,
        values: &[0.0, 1.0],
    }
}
