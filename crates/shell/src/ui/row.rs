//! A row of a menu: what it says, what it does, and how it looks.

use std::sync::Arc;

use bevy::ecs::relationship::RelatedSpawner;
use bevy::prelude::*;
use bevy::ui::FocusPolicy;
use stage::theme::{DIM, GROUND, LINE, TEXT};

use super::{display, shorten, text};

pub(super) const HEIGHT: f32 = 36.0;
const LONGEST_LABEL: usize = 64;
const LONGEST_VALUE: usize = 28;

/// What choosing something does.
pub(crate) type Act = Arc<dyn Fn(&mut World) + Send + Sync>;
/// What left or right does, given -1 or 1.
type Turn = Arc<dyn Fn(&mut World, isize) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Row {
    label: String,
    value: String,
    /// How far along its slider it is, from 0 to 1.
    share: Option<f32>,
    colour: Option<Color>,
    /// Shown under the menu while the row has the focus.
    pub(super) about: String,
    pub(super) act: Option<Act>,
    pub(super) turn: Option<Turn>,
}

impl Row {
    /// A row that only says something.
    pub(crate) fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..default()
        }
    }

    pub(crate) fn button(
        label: impl Into<String>,
        act: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label).on_confirm(act)
    }

    /// Left and right go round some values, each with its label.
    pub(crate) fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
        label: impl Into<String>,
        values: impl IntoIterator<Item = (T, impl ToString)>,
        current: &T,
        set: impl Fn(&mut World, T) + Send + Sync + 'static,
    ) -> Self {
        let (values, labels): (Vec<T>, Vec<_>) = values
            .into_iter()
            .map(|(value, label)| (value, label.to_string()))
            .unzip();
        let index = values
            .iter()
            .position(|value| value == current)
            .unwrap_or(0);
        let row = Self::new(label).value(labels.get(index).map_or("", String::as_str));
        if values.len() < 2 {
            return row;
        }
        row.on_turn(move |world, way| {
            set(
                world,
                values[(index as isize + way).rem_euclid(values.len() as isize) as usize].clone(),
            )
        })
    }

    pub(crate) fn switch(
        label: &str,
        on: bool,
        set: impl Fn(&mut World, bool) + Send + Sync + 'static,
    ) -> Self {
        Self::choice(label, [(false, "Off"), (true, "On")], &on, set)
    }

    /// Left and right go along some rising numbers, and stop at the ends.
    pub(crate) fn slider(
        label: &str,
        stops: impl IntoIterator<Item: Into<f64>>,
        current: f64,
        set: impl Fn(&mut World, f64) + Send + Sync + 'static,
    ) -> Self {
        let stops: Vec<f64> = stops.into_iter().map(Into::into).collect();
        let share =
            stops.partition_point(|&stop| stop < current) as f32 / (stops.len().max(2) - 1) as f32;
        let row = Self {
            share: Some(share.min(1.0)),
            ..Self::new(label).value(current.to_string())
        };
        row.on_turn(move |world, way| {
            let next = if way > 0 {
                stops.iter().find(|&&stop| stop > current)
            } else {
                stops.iter().rfind(|&&stop| stop < current)
            };
            next.into_iter().for_each(|&stop| set(world, stop));
        })
    }

    pub(crate) fn value(self, value: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            ..self
        }
    }

    pub(crate) fn about(self, about: impl Into<String>) -> Self {
        Self {
            about: about.into(),
            ..self
        }
    }

    /// With its value in a colour.
    pub(crate) fn colour(self, colour: Color) -> Self {
        Self {
            colour: Some(colour),
            ..self
        }
    }

    pub(crate) fn on_confirm(self, act: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self {
            act: Some(Arc::new(act)),
            ..self
        }
    }

    pub(crate) fn on_turn(self, turn: impl Fn(&mut World, isize) + Send + Sync + 'static) -> Self {
        Self {
            turn: Some(Arc::new(turn)),
            ..self
        }
    }

    /// `focus` is the menu's accent, if this row has the focus.
    pub(super) fn spawn(
        &self,
        parent: &mut RelatedSpawner<ChildOf>,
        index: usize,
        focus: Option<Color>,
    ) {
        let (ground, ink, faint) =
            focus.map_or((Color::NONE, TEXT, DIM), |accent| (accent, GROUND, GROUND));
        let value_ink = if focus.is_some() {
            ink
        } else {
            self.colour.unwrap_or(ink)
        };
        let node = Node {
            height: px(HEIGHT),
            flex_shrink: 0.0,
            padding: UiRect::horizontal(px(14)),
            align_items: AlignItems::Center,
            border_radius: BorderRadius::all(px(8)),
            overflow: Overflow::clip(),
            ..default()
        };
        let label = (
            text(shorten(&self.label, LONGEST_LABEL), 20.0, ink),
            TextLayout::no_wrap(),
            Node {
                flex_grow: 1.0,
                ..default()
            },
        );
        parent
            .spawn((node, BackgroundColor(ground), Target { row: index, way: 0 }))
            .with_children(|row| {
                row.spawn(label);
                if let Some(share) = self.share {
                    let track = Node {
                        width: px(110),
                        height: px(6),
                        margin: UiRect::right(px(8)),
                        ..default()
                    };
                    let filled = (
                        Node {
                            width: percent(100.0 * share),
                            ..default()
                        },
                        BackgroundColor(faint),
                    );
                    row.spawn((
                        track,
                        BackgroundColor(if focus.is_some() {
                            GROUND.with_alpha(0.3)
                        } else {
                            LINE
                        }),
                        children![filled],
                    ));
                }
                let turns = self.turn.is_some() && self.act.is_none();
                let arrow = |way, glyph| {
                    let node = Node {
                        width: px(30),
                        height: percent(100),
                        justify_content: JustifyContent::Center,
                        align_items: AlignItems::Center,
                        ..default()
                    };
                    (
                        node,
                        Target { row: index, way },
                        children![display(glyph, 12.0, faint)],
                    )
                };
                if turns {
                    row.spawn(arrow(-1, "◀"));
                }
                let value = (
                    text(shorten(&self.value, LONGEST_VALUE), 20.0, value_ink),
                    TextLayout::no_wrap(),
                );
                row.spawn((
                    Node {
                        min_width: px(if turns { 52 } else { 0 }),
                        justify_content: JustifyContent::Center,
                        ..default()
                    },
                    children![value],
                ));
                if turns {
                    row.spawn(arrow(1, "▶"));
                }
            });
    }
}

/// A row, or one of its arrows, for the mouse.
#[derive(Component, Clone, Copy)]
#[require(Interaction, FocusPolicy::Block)]
pub(super) struct Target {
    pub row: usize,
    /// -1 or 1 for an arrow.
    pub way: isize,
}
