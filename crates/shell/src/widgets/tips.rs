//! The bar at the foot of the window, which shows each screen's keys. On a touch screen it is buttons.

use bevy::prelude::*;
use stage::theme::{DIM, LINE, PANEL, TEXT};

use super::notices::Posted;
use super::style::{TARGET, display, text};
use crate::flow::{Moment, Screen, Step};
use crate::input::{Controls, Presses};
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tips>()
        .add_systems(Update, (show_tips, give_way).in_set(Step::Present));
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
    flex_shrink: 0.0,
    padding: UiRect::axes(px(6), px(4)),
    column_gap: px(6),
    row_gap: px(4),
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
    (controls, moment): (Controls, Res<State<Moment>>),
    mut commands: Commands,
) {
    // Seats are empty while they are rewound, and the button that is held must stay where it is.
    if *moment == Moment::Rewinding {
        return tips.0.clear();
    }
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

/// In a match a notice takes the place of the keys, so that the field keeps its size.
fn give_way(
    notices: Query<(), With<Posted>>,
    (screen, controls): (Res<State<Screen>>, Controls),
    bar: Single<&mut Node, With<TipBar>>,
) {
    let gives_way = !notices.is_empty() && *screen == Screen::Play && !controls.is_touch();
    let display = if gives_way {
        Display::None
    } else {
        Display::Flex
    };
    (bar.into_inner().map_unchanged(|bar| &mut bar.display)).set_if_neq(display);
}

fn spawn_tip(bar: &mut ChildSpawnerCommands, tip: &Tip, caps: &[String]) {
    let is_key = tip.is_button && caps.is_empty();
    let mut entity = spawn_keys(bar, caps, &tip.label, if is_key { TEXT } else { DIM });
    if is_key {
        entity.insert(BackgroundColor(PANEL));
        entity.entry::<Node>().and_modify(|mut node| {
            (node.min_width, node.min_height) = (px(70), px(TARGET + 4.0));
            node.padding = UiRect::horizontal(px(8));
        });
    }
    if tip.is_button {
        entity.insert(Presses(tip.controls[0]));
    }
}

/// Some key caps, and what they do.
pub(crate) fn spawn_keys<'a>(
    parent: &'a mut ChildSpawnerCommands,
    caps: &[String],
    label: &str,
    ink: Color,
) -> EntityCommands<'a> {
    let mut entity = parent.spawn(Node {
        min_height: px(32),
        padding: UiRect::horizontal(px(5)),
        column_gap: px(4),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(10)),
        ..default()
    });
    entity.with_children(|parts| {
        caps.iter().for_each(|cap| spawn_cap(parts, cap));
        parts.spawn((text(label, 15.0, ink), TextLayout::no_wrap()));
    });
    entity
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
        cap.with_child(display(name, 14.0, TEXT));
    } else {
        cap.with_child((text(name, 15.0, TEXT), TextLayout::no_wrap()));
    }
}
