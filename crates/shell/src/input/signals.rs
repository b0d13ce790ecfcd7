//! Turns every device's events into one stream of presses and releases, in order.

use bevy::input::gamepad::{
    GamepadAxisChangedEvent, GamepadButtonStateChangedEvent, GamepadConnectionEvent,
};
use bevy::input::keyboard::Key;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use bevy::window::{AppLifecycle, WindowEvent};
use sim::Action;

use crate::stored::{Control, Me};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Device>()
        .add_message::<Signal>()
        .add_message::<Interrupted>()
        .add_systems(
            PreUpdate,
            (read_window, read_gamepads)
                .chain()
                .in_set(Reading::Devices),
        );
}

/// A stick counts as pushed from here, and as let go again below a little less.
const STICK_PUSHED: f32 = 0.55;
const STICK_RELEASED: f32 = 0.4;

/// The steps of reading input, in `PreUpdate`, so that the frame's first tick has it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    /// Devices become signals.
    Devices,
    /// Signals become moves, hotkeys, keystrokes and seats' inputs.
    Signals,
}

/// On a screen that reads the keys for itself, so that menus and hotkeys leave them alone.
#[derive(Component, Default)]
pub(crate) struct KeysTaken;

/// While one exists, seats get no presses, unless [`KeysTaken`] from it.
#[derive(Component, Default)]
pub(crate) struct IsMenu;

/// What holds a control down. Two of them may hold the same one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Keyboard,
    Pad(Entity),
    /// The mouse, or one finger.
    Pointer(PointerId),
}

/// A control going down or up.
#[derive(Message, Clone, Debug)]
pub(crate) struct Signal {
    pub control: Control,
    pub source: Source,
    pub down: bool,
    /// Whether it is the keyboard's repeat of a key that is held.
    pub repeat: bool,
    /// What it types.
    pub text: String,
}

impl Signal {
    pub(super) fn new(control: Control, source: Source, down: bool) -> Self {
        Self {
            control,
            source,
            down,
            repeat: false,
            text: String::new(),
        }
    }

    /// Whether it is a new press.
    pub(crate) fn is_press(&self) -> bool {
        self.down && !self.repeat
    }
}

/// The window has lost the keyboard or been put away, or a gamepad has gone. No release will come for what is held.
#[derive(Message)]
pub(crate) struct Interrupted;

/// What was last pressed, for the hints to follow.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

fn read_window(
    mut events: MessageReader<WindowEvent>,
    mut signals: MessageWriter<Signal>,
    mut interruptions: MessageWriter<Interrupted>,
    mut device: ResMut<Device>,
    me: Me,
    mut modifiers: Local<Vec<KeyCode>>,
    mut has_focus: Local<bool>,
) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                *has_focus = true;
                device.set_if_neq(Device::Keyboard);
                let (control, down) = (Control::Key(input.key_code), input.state.is_pressed());
                // With one of these held, a key is the system's. One that is bound is a plain key.
                let is_chord = down && !modifiers.is_empty();
                if is_modifier(input.key_code) && input.logical_key != Key::AltGraph {
                    let is_bound = me.bindings.values().any(|it| it.contains(&control));
                    modifiers.retain(|&held| held != input.key_code);
                    modifiers.extend((down && !is_bound).then_some(input.key_code));
                }
                signals.write_batch((!is_chord).then(|| Signal {
                    repeat: input.repeat,
                    text: input.text.as_deref().unwrap_or_default().into(),
                    ..Signal::new(control, Source::Keyboard, down)
                }));
            }
            WindowEvent::MouseButtonInput(_) => {
                *has_focus = true;
                device.set_if_neq(Device::Keyboard);
            }
            WindowEvent::TouchInput(_) => {
                *has_focus = true;
                device.set_if_neq(Device::Touch);
            }
            // A new window may be reported without the focus before it gets it, or not at all.
            WindowEvent::WindowFocused(focus) => {
                interruptions.write_batch((*has_focus && !focus.focused).then_some(Interrupted));
                *has_focus = focus.focused;
                modifiers.clear();
            }
            WindowEvent::AppLifecycle(AppLifecycle::Suspended) => {
                interruptions.write(Interrupted);
            }
            _ => {}
        }
    }
}

fn is_modifier(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(
        key,
        ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight | Meta
    )
}

/// The left stick acts as the direction pad, and the right one as four buttons more.
fn read_gamepads(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut axes: MessageReader<GamepadAxisChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut pushed: Local<Vec<(Entity, GamepadButton)>>,
    mut signals: MessageWriter<Signal>,
    mut interruptions: MessageWriter<Interrupted>,
    mut device: ResMut<Device>,
) {
    let mut signal = |pad, button, down| {
        device.set_if_neq(Device::Gamepad);
        signals.write(Signal::new(Control::Button(button), Source::Pad(pad), down))
    };
    for change in buttons.read() {
        signal(change.entity, change.button, change.state.is_pressed());
    }
    for change in axes.read() {
        let (entity, value) = (change.entity, change.value);
        let [left, down, right, up] = Action::RIGHT_STICK;
        let ways = match change.axis {
            GamepadAxis::LeftStickX => [
                (GamepadButton::DPadLeft, -value),
                (GamepadButton::DPadRight, value),
            ],
            GamepadAxis::LeftStickY => [
                (GamepadButton::DPadDown, -value),
                (GamepadButton::DPadUp, value),
            ],
            GamepadAxis::RightStickX => [(left, -value), (right, value)],
            GamepadAxis::RightStickY => [(down, -value), (up, value)],
            _ => continue,
        };
        for (button, push) in ways {
            let was_pushed = pushed.contains(&(entity, button));
            let threshold = if was_pushed {
                STICK_RELEASED
            } else {
                STICK_PUSHED
            };
            let is_pushed = push > threshold;
            if is_pushed != was_pushed {
                pushed.retain(|&other| other != (entity, button));
                pushed.extend(is_pushed.then_some((entity, button)));
                signal(entity, button, is_pushed);
            }
        }
    }
    for gone in connections.read().filter(|change| change.disconnected()) {
        pushed.retain(|&(pad, _)| pad != gone.gamepad);
        interruptions.write(Interrupted);
    }
}
