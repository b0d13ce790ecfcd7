//! The bar at the foot of the window, which shows each screen's keys. On a touch screen it is buttons.

use bevy::prelude::*;
use stage::theme::{DIM, LINE, PANEL, TEXT};

use super::style::{display, text};
use crate::flow::Step;
use crate::input::{Controls, Presses};
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tips>()
        .add_systems(Update, show_tips.in_set(Step::Present));
}

/// This frame's tips. A screen adds them anew each frame.
#[derive(Resource, Default)]
pub(crate) struct Tips(Vec<Tip>);

#[derive(Clone, PartialEq)]
struct Tip {
    controls: Vec<Control>,
    label: String,
    /// Whether a click on it presses the first of them.
    is_button: bool,
}

impl Tips {
    /// Says what some controls do, if there are any.
    pub(crate) fn add(&mut self, controls: impl IntoIterator<Item = Control>, label: &str) {
        self.push(controls.into_iter().collect(), label, false);
    }

    /// The same, and a click on it presses the first of them.
    pub(crate) fn button(&mut self, controls: impl IntoIterator<Item = Control>, label: &str) {
        self.push(controls.into_iter().collect(), label, true);
    }

    /// Words with no key.
    pub(crate) fn remark(&mut self, words: &str) {
        self.0.push(Tip {
            controls: Vec::new(),
            label: words.into(),
            is_button: false,
        });
    }

    /// Neighbours with one label, such as the two that move a piece, become one tip.
    fn push(&mut self, controls: Vec<Control>, label: &str, is_button: bool) {
        match self.0.last_mut() {
            Some(last) if last.label == label => last.controls.extend(controls),
            _ if controls.is_empty() => {}
            _ => self.0.push(Tip {
                controls,
                label: label.into(),
                is_button,
            }),
        }
    }
}

#[derive(Component)]
#[require(Name::new("Tips"), Node = Node {
    min_height: px(40),
    flex_shrink: 0.0,
    padding: UiRect::axes(px(12), px(6)),
    column_gap: px(10),
    row_gap: px(6),
    flex_wrap: FlexWrap::Wrap,
    justify_content: JustifyContent::Center,
    align_items: AlignItems::Center,
    ..default()
})]
pub(super) struct TipBar;

fn show_tips(
    mut tips: ResMut<Tips>,
    mut shown: Local<Vec<(Tip, Vec<String>)>>,
    bar: Single<Entity, With<TipBar>>,
    controls: Controls,
    mut commands: Commands,
) {
    let is_touch = controls.is_touch();
    let is_shown = |tip: &Tip| !is_touch || tip.is_button || tip.controls.is_empty();
    let with_caps = |tip: Tip| {
        let caps = tip.controls.iter().filter(|_| !is_touch);
        let caps = caps.map(|&control| controls.name(control)).collect();
        (tip, caps)
    };
    let tips: Vec<_> = tips.0.drain(..).filter(is_shown).map(with_caps).collect();
    if tips != *shown {
        commands
            .entity(*bar)
            .despawn_related::<Children>()
            .with_children(|bar| {
                tips.iter()
                    .for_each(|(tip, caps)| spawn_tip(bar, tip, caps))
            });
        *shown = tips;
    }
}

fn spawn_tip(bar: &mut ChildSpawnerCommands, tip: &Tip, caps: &[String]) {
    let is_key = tip.is_button && caps.is_empty();
    let mut entity = bar.spawn(Node {
        padding: UiRect::axes(
            px(if is_key { 14 } else { 3 }),
            px(if is_key { 20 } else { 0 }),
        ),
        min_width: px(if is_key { 76 } else { 0 }),
        column_gap: px(4),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(10)),
        ..default()
    });
    entity
        .insert_if(BackgroundColor(PANEL), || is_key)
        .with_children(|parts| {
            caps.iter().for_each(|cap| spawn_cap(parts, cap));
            let ink = if is_key { TEXT } else { DIM };
            parts.spawn((text(&tip.label, 15.0, ink), TextLayout::no_wrap()));
        });
    if tip.is_button {
        entity.insert(Presses(tip.controls[0]));
    }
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
