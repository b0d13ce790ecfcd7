//! What the player's keyboard has printed on each key, and the names of all other controls.

use std::collections::BTreeMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::EventLoopProxyWrapper;
use sim::Action;

use super::signals::Reading;
use super::system_layout;
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Legends>()
        .add_systems(PreUpdate, follow_layout.in_set(Reading::Devices));
}

/// A key that is not in it is taken to be as on a US keyboard.
#[derive(Resource, Default)]
pub(super) struct Legends(BTreeMap<KeyCode, char>);

impl Legends {
    /// Keyboards for other scripts have the US letters printed on them too, and our fonts lack most.
    pub(super) fn learn(&mut self, key: KeyCode, typed: char) {
        let mut capitals = typed.to_uppercase();
        let capital = capitals.next().filter(|_| capitals.len() == 0);
        let printed = capital.unwrap_or(typed);
        if ('!'..='\u{24f}').contains(&printed) && !format!("{key:?}").starts_with("Numpad") {
            self.0.retain(|_, other| *other != printed);
            self.0.insert(key, printed);
        } else {
            self.0.remove(&key);
        }
    }

    /// The key that has the letter which a US keyboard has at `key`. Any other key is itself.
    pub(super) fn by_letter(&self, key: KeyCode) -> Control {
        let name = format!("{key:?}");
        let Some(letter) = name.strip_prefix("Key").and_then(|it| it.chars().next()) else {
            return Control::Key(key);
        };
        match self.0.iter().find(|&(_, &printed)| printed == letter) {
            Some((&place, _)) => Control::Key(place),
            None if self.0.contains_key(&key) => Control::Letter(letter),
            None => Control::Key(key),
        }
    }

    pub(super) fn name(&self, control: Control) -> String {
        use {Control::*, GamepadButton::*, KeyCode::*};
        let name = match control {
            Key(key) if let Some(printed) = self.0.get(&key) => return printed.to_string(),
            Letter(letter) => return letter.into(),
            Key(ArrowLeft) | Button(DPadLeft) => "←",
            Key(ArrowRight) | Button(DPadRight) => "→",
            Key(ArrowUp) | Button(DPadUp) => "↑",
            Key(ArrowDown) | Button(DPadDown) => "↓",
            Key(Escape) => "Esc",
            Key(Minus) => "-",
            Key(Equal) => "=",
            Key(Period) => ".",
            Key(Comma) => ",",
            Key(Slash) => "/",
            Key(Semicolon) => ";",
            Key(BracketLeft) => "[",
            Key(BracketRight) => "]",
            Key(PageUp) => "PgUp",
            Key(PageDown) => "PgDn",
            Key(key) => {
                return format!("{key:?}")
                    .trim_start_matches("Key")
                    .replace("Digit", "");
            }
            Button(South) => "A",
            Button(East) => "B",
            Button(West) => "X",
            Button(North) => "Y",
            Button(LeftTrigger) => "LB",
            Button(RightTrigger) => "RB",
            Button(LeftTrigger2) => "LT",
            Button(RightTrigger2) => "RT",
            Button(LeftThumb) => "L3",
            Button(RightThumb) => "R3",
            Button(button)
                if let Some(way) = Action::RIGHT_STICK.iter().position(|&it| it == button) =>
            {
                ["R←", "R↓", "R→", "R↑"][way]
            }
            Button(button) => return format!("{button:?}"),
            Mouse(_) => "Mouse",
        };
        name.into()
    }
}

/// Asks the system at the start, and whenever the layout may have changed. Not every system says,
/// so each key that is pressed has the last word on itself.
fn follow_layout(
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    real_window: Option<Res<EventLoopProxyWrapper>>,
    mut legends: ResMut<Legends>,
) {
    let ask = |legends: &mut Legends| {
        for (key, typed) in real_window.iter().flat_map(|_| system_layout::read()) {
            legends.learn(key, typed);
        }
    };
    if legends.is_added() {
        ask(&mut legends);
    }
    let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltRight];
    let is_shifted = keys.any_pressed(shifts) || keys.any_just_released(shifts);
    for event in events.read() {
        match event {
            WindowEvent::WindowFocused(focus) if focus.focused => ask(&mut legends),
            WindowEvent::KeyboardInput(KeyboardInput {
                key_code,
                logical_key: Key::Character(typed),
                ..
            }) if let Some(typed) = typed.chars().next()
                && (!is_shifted || typed.is_ascii_alphabetic()) =>
            {
                let before = legends.0.get(key_code).copied();
                legends.learn(*key_code, typed);
                if before != legends.0.get(key_code).copied() {
                    ask(&mut legends);
                    legends.learn(*key_code, typed);
                }
            }
            _ => {}
        }
    }
}
