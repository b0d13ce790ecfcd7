//! Turns every device's events into one stream of presses and releases, in order.

use bevy::input::gamepad::{
    GamepadAxisChangedEvent, GamepadButtonStateChangedEvent, GamepadConnectionEvent,
};
use bevy::input::keyboard::KeyboardInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::{Control, Reading};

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

/// A control going down or up.
#[derive(Message, Clone, Debug)]
pub(crate) struct Signal {
    pub control: Control,
    /// The gamepad that it is on.
    pub pad: Option<Entity>,
    pub down: bool,
    /// Whether it is the keyboard's repeat of a key that is held.
    pub repeat: bool,
    /// What it types.
    pub text: String,
}

impl Signal {
    pub(crate) fn new(control: Control, down: bool) -> Self {
        Self {
            control,
            pad: None,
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

/// The window has lost the keyboard, or a gamepad has gone. No release will come for what is held.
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
    mut has_focus: Local<bool>,
) {
    // A new window may be reported without the focus before it gets it, or not reported at all.
    let mut has_lost_focus = false;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(_) | WindowEvent::MouseButtonInput(_) => {
                (*device, *has_focus) = (Device::Keyboard, true)
            }
            WindowEvent::TouchInput(_) => (*device, *has_focus) = (Device::Touch, true),
            _ => {}
        }
        match event {
            WindowEvent::TouchInput(touch) if touch.phase != TouchPhase::Moved => {
                signals.write(Signal::new(
                    Control::Mouse(MouseButton::Left),
                    touch.phase == TouchPhase::Started,
                ));
            }
            WindowEvent::KeyboardInput(KeyboardInput {
                key_code,
                state,
                text,
                repeat,
                ..
            }) => {
                let text = text.as_deref().unwrap_or_default().into();
                signals.write(Signal {
                    repeat: *repeat,
                    text,
                    ..Signal::new(Control::Key(*key_code), state.is_pressed())
                });
            }
            WindowEvent::MouseButtonInput(click) => {
                signals.write(Signal::new(
                    Control::Mouse(click.button),
                    click.state.is_pressed(),
                ));
            }
            WindowEvent::WindowFocused(focus) => {
                has_lost_focus |= *has_focus && !focus.focused;
                *has_focus = focus.focused;
            }
            _ => {}
        }
    }
    interruptions.write_batch(has_lost_focus.then_some(Interrupted));
}

/// The left stick acts as the direction pad.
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
        *device = Device::Gamepad;
        signals.write(Signal {
            pad: Some(pad),
            ..Signal::new(Control::Button(button), down)
        })
    };
    for change in buttons.read() {
        signal(change.entity, change.button, change.state.is_pressed());
    }
    for change in axes.read() {
        let (entity, value) = (change.entity, change.value);
        let ways = match change.axis {
            GamepadAxis::LeftStickX => [
                (GamepadButton::DPadLeft, -value),
                (GamepadButton::DPadRight, value),
            ],
            GamepadAxis::LeftStickY => [
                (GamepadButton::DPadDown, -value),
                (GamepadButton::DPadUp, value),
            ],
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
