//! The bar at the foot of the window, which shows each screen's keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::UiSystems;
use stage::theme::{DIM, LINE, PANEL, TEXT};

use super::{display, text};
use crate::Step;
use crate::input::{Control, Device, Hotkey, Layout, Move, Reading, Signal, Slot};
use crate::stored::Me;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tips>()
        .add_systems(
            PreUpdate,
            press_buttons
                .in_set(Reading::Devices)
                .after(UiSystems::Focus),
        )
        .add_systems(Update, show_tips.in_set(Step::Present));
}

/// This frame's tips. A screen adds them anew each frame.
#[derive(Resource, Default)]
pub(crate) struct Tips(Vec<Tip>);

#[derive(Clone, PartialEq)]
struct Tip {
    caps: Vec<String>,
    label: String,
    /// What a click on it presses.
    presses: Option<Control>,
}

impl Tips {
    /// Says what some controls do, if there are any.
    pub(crate) fn add(&mut self, controls: Vec<Control>, label: impl Into<String>) {
        self.push(&controls, label.into(), None);
    }

    /// The same, and a click on it presses the first of them.
    pub(crate) fn button(&mut self, controls: Vec<Control>, label: impl Into<String>) {
        self.push(&controls, label.into(), controls.first().copied());
    }

    /// A tip whose keys are already in words, or a remark with none.
    pub(crate) fn worded(&mut self, keys: &str, label: impl Into<String>) {
        let caps = (!keys.is_empty()).then(|| keys.to_owned());
        self.0.push(Tip {
            caps: caps.into_iter().collect(),
            label: label.into(),
            presses: None,
        });
    }

    /// Neighbours with one label, such as the two that move a piece, become one tip.
    fn push(&mut self, controls: &[Control], label: String, presses: Option<Control>) {
        let caps = controls.iter().map(|control| control.name());
        match self.0.last_mut() {
            Some(last) if last.label == label => last.caps.extend(caps),
            _ if controls.is_empty() => {}
            _ => self.0.push(Tip {
                caps: caps.collect(),
                label,
                presses,
            }),
        }
    }
}

/// Finds the controls to show, on the device that is in use.
#[derive(SystemParam)]
pub(crate) struct Keys<'w> {
    device: Res<'w, Device>,
    me: Me<'w>,
}

impl Keys<'_> {
    /// Whether the bar's buttons are all that the player can press.
    pub(crate) fn is_touch(&self) -> bool {
        *self.device == Device::Touch
    }

    pub(crate) fn moves(&self, moves: &[Move]) -> Vec<Control> {
        moves
            .iter()
            .map(|made| made.control(*self.device))
            .collect()
    }

    pub(crate) fn hotkey(&self, hotkey: Hotkey) -> Vec<Control> {
        self.action(hotkey.slot(Layout::Alone))
    }

    /// The first of its controls, if it has any.
    pub(crate) fn action(&self, slot: Slot) -> Vec<Control> {
        let mut controls = self.me.bindings.of(match *self.device {
            Device::Gamepad => slot.on_gamepad(),
            Device::Keyboard | Device::Touch => slot,
        });
        controls.truncate(1);
        controls
    }
}

#[derive(Component)]
#[require(Node = Node {
    min_height: px(40),
    padding: UiRect::axes(px(12), px(6)),
    column_gap: px(16),
    row_gap: px(4),
    flex_wrap: FlexWrap::Wrap,
    justify_content: JustifyContent::Center,
    align_items: AlignItems::Center,
    ..default()
})]
pub(super) struct TipBar;

#[derive(Component)]
#[require(Interaction)]
struct Presses(Control);

fn show_tips(
    mut tips: ResMut<Tips>,
    mut shown: Local<Vec<Tip>>,
    bar: Single<Entity, With<TipBar>>,
    device: Res<Device>,
    mut commands: Commands,
) {
    let mut tips = std::mem::take(&mut tips.0);
    if *device == Device::Touch {
        tips.retain(|tip| tip.presses.is_some());
        tips.iter_mut().for_each(|tip| tip.caps.clear());
    }
    if tips == *shown {
        return;
    }
    commands
        .entity(*bar)
        .despawn_related::<Children>()
        .with_children(|bar| tips.iter().for_each(|tip| spawn_tip(bar, tip, *device)));
    *shown = tips;
}

fn spawn_tip(bar: &mut ChildSpawnerCommands, tip: &Tip, device: Device) {
    let mut entity = if device == Device::Touch {
        let key = Node {
            padding: UiRect::axes(px(24), px(26)),
            border_radius: BorderRadius::all(px(10)),
            ..default()
        };
        bar.spawn((key, BackgroundColor(PANEL)))
    } else {
        bar.spawn(Node {
            column_gap: px(4),
            align_items: AlignItems::Center,
            ..default()
        })
    };
    if let Some(control) = tip.presses {
        entity.insert(Presses(control));
    }
    entity.with_children(|parts| {
        tip.caps.iter().for_each(|cap| spawn_cap(parts, cap));
        let node = Node {
            margin: UiRect::left(px(2)),
            ..default()
        };
        parts.spawn((text(&tip.label, 15.0, DIM), TextLayout::no_wrap(), node));
    });
}

fn spawn_cap(tip: &mut ChildSpawnerCommands, name: &str) {
    let node = Node {
        min_width: px(24),
        height: px(24),
        padding: UiRect::horizontal(px(6)),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    let mut cap = tip.spawn((node, BackgroundColor(LINE)));
    if name.contains(['←', '↑', '→', '↓']) {
        cap.with_child(display(name, 12.0, TEXT));
    } else {
        cap.with_child((text(name, 15.0, TEXT), TextLayout::no_wrap()));
    }
}

/// The control stays down as long as the mouse button or finger, whatever becomes of the tip.
fn press_buttons(
    buttons: Query<(&Presses, &Interaction), Changed<Interaction>>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    mut held: Local<Option<Control>>,
    mut signals: MessageWriter<Signal>,
) {
    if let Some((&Presses(control), _)) = buttons
        .iter()
        .find(|(_, interaction)| **interaction == Interaction::Pressed)
    {
        signals.write_batch(
            held.replace(control)
                .map(|before| Signal::new(before, false)),
        );
        signals.write(Signal::new(control, true));
    } else if !mouse.pressed(MouseButton::Left) && touches.iter().next().is_none() {
        signals.write_batch(held.take().map(|control| Signal::new(control, false)));
    }
}
