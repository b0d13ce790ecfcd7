//! One way through every menu, for keys and gamepads.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::text::EditableText;

use super::signals::{Device, Interrupted, Reading, Signal, Source};
use crate::flow::{Screen, is_leaving};
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Nav>().add_systems(
        PreUpdate,
        (queue_moves, repeat_gamepad, take_move)
            .chain()
            .in_set(Reading::Signals),
    );
}

/// A gamepad has no repeat of its own.
const SECONDS_TO_FIRST_REPEAT: f32 = 0.4;
const SECONDS_A_REPEAT: f32 = 0.06;
const MOST_WAITING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Move {
    /// The control to show for it.
    pub(crate) fn control(self, device: Device) -> Control {
        let (key, button) = match self {
            Self::Up => (KeyCode::ArrowUp, GamepadButton::DPadUp),
            Self::Down => (KeyCode::ArrowDown, GamepadButton::DPadDown),
            Self::Left => (KeyCode::ArrowLeft, GamepadButton::DPadLeft),
            Self::Right => (KeyCode::ArrowRight, GamepadButton::DPadRight),
            Self::Confirm => (KeyCode::Enter, GamepadButton::South),
            Self::Back => (KeyCode::Escape, GamepadButton::East),
        };
        if device == Device::Gamepad {
            Control::Button(button)
        } else {
            Control::Key(key)
        }
    }

    fn of(control: Control) -> Option<Self> {
        use {Control::*, GamepadButton::*, KeyCode::*};
        Some(match control {
            Key(ArrowUp | KeyW) | Button(DPadUp) => Self::Up,
            Key(ArrowDown | KeyS) | Button(DPadDown) => Self::Down,
            Key(ArrowLeft | KeyA) | Button(DPadLeft) => Self::Left,
            Key(ArrowRight | KeyD) | Button(DPadRight) => Self::Right,
            Key(Enter | NumpadEnter) | Button(South) => Self::Confirm,
            Key(Escape) | Button(East) | Mouse(MouseButton::Right) => Self::Back,
            _ => return None,
        })
    }

    fn repeats(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back)
    }
}

/// A frame makes one move, so that a second press in a slow frame reaches the next screen.
#[derive(Resource, Default)]
pub(crate) struct Nav {
    /// This frame's.
    pub now: Option<Move>,
    waiting: VecDeque<Move>,
    /// A direction that is held on a gamepad, and the seconds to its next repeat.
    held: Option<(Move, f32)>,
}

fn queue_moves(
    mut signals: MessageReader<Signal>,
    fields: Query<(), With<EditableText>>,
    mut nav: ResMut<Nav>,
) {
    let is_typed =
        |signal: &Signal| !fields.is_empty() && signal.text.contains(|it: char| !it.is_control());
    for signal in signals.read().filter(|signal| !is_typed(signal)) {
        let Some(made) = Move::of(signal.control) else {
            continue;
        };
        if signal.is_press() || (signal.down && made.repeats() && nav.waiting.is_empty()) {
            nav.waiting.push_back(made);
        }
        if let Source::Pad(_) = signal.source {
            nav.held = (signal.down && made.repeats()).then_some((made, SECONDS_TO_FIRST_REPEAT));
        }
    }
}

fn repeat_gamepad(
    time: Res<Time<Real>>,
    mut interruptions: MessageReader<Interrupted>,
    mut nav: ResMut<Nav>,
) {
    if interruptions.read().count() > 0 {
        nav.held = None;
    }
    let Nav {
        held: Some((made, left)),
        waiting,
        ..
    } = &mut *nav
    else {
        return;
    };
    *left -= time.delta_secs().min(SECONDS_A_REPEAT);
    if *left <= 0.0 {
        *left = SECONDS_A_REPEAT;
        waiting.push_back(*made);
    }
}

/// A screen spends its first frame building its menu.
fn take_move(next_screen: Res<NextState<Screen>>, mut nav: ResMut<Nav>) {
    nav.waiting.truncate(MOST_WAITING);
    nav.now = if is_leaving(next_screen) {
        None
    } else {
        nav.waiting.pop_front()
    };
}
