//! A row of a list: what it says, and the observers that it sets off.

use bevy::ecs::system::IntoObserverSystem;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, ValueChange};
use stage::theme::{DIM, TEXT};

use super::buttons::{Fills, Ink, Leads, card};
use super::dial::{Dial, Fit, Turned};
use super::focus::{Back, Navigate};
use super::style::{breaks_anywhere, display, text};
use super::tile::Tile;
use crate::flow::Screen;
use crate::input::Move;
use crate::words::shorten;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(more_by_key).add_observer(more_by_click);
}

const LONGEST_LABEL: usize = 80;
const LONGEST_VALUE: usize = 26;

#[derive(Default)]
pub(crate) struct Row {
    label: String,
    value: String,
    colour: Option<Color>,
    about: String,
    dial: Option<Dial>,
    has_more: bool,
    tile: Option<Tile>,
    extras: Vec<Box<dyn FnOnce(&mut EntityCommands) + Send>>,
}

/// Shown under the list while its row has the focus.
#[derive(Component)]
pub(super) struct About(pub String);

/// A row's second action, by Right or by the button at its end.
#[derive(EntityEvent)]
pub(crate) struct More {
    entity: Entity,
}

/// On a row that has one.
#[derive(Component)]
pub(super) struct HasMore;

#[derive(Component)]
struct MoreButton;

impl Row {
    /// A row that only says something.
    pub(crate) fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..default()
        }
    }

    pub(crate) fn button<M>(
        label: impl Into<String>,
        chosen: impl IntoObserverSystem<Activate, (), M>,
    ) -> Self {
        Self::new(label).observe(chosen)
    }

    /// A picture and a sentence, with the label as its note.
    pub(crate) fn tile(label: impl Into<String>, tile: Tile) -> Self {
        let tile = Some(tile);
        Self {
            tile,
            ..Self::new(label)
        }
    }

    /// Opens a screen.
    pub(crate) fn link(label: impl Into<String>, to: Screen) -> Self {
        Self::new(label).with(Leads(to))
    }

    /// Does what the key for going back does.
    pub(crate) fn back(label: &str) -> Self {
        Self::button(label, |it: On<Activate>, mut commands: Commands| {
            commands.trigger(Back { entity: it.entity })
        })
    }

    /// Goes round some values, each with its label.
    pub(crate) fn choice<T: Clone + PartialEq + Send + Sync + 'static, M>(
        label: impl Into<String>,
        values: impl IntoIterator<Item = (T, impl ToString)>,
        current: &T,
        changed: impl IntoObserverSystem<ValueChange<T>, (), M>,
    ) -> Self {
        let values = values
            .into_iter()
            .map(|(it, label)| (it, label.to_string()));
        (Self::new(label).dial(values.collect(), current)).observe(changed)
    }

    pub(crate) fn switch<M>(
        label: &str,
        on: bool,
        changed: impl IntoObserverSystem<ValueChange<bool>, (), M>,
    ) -> Self {
        Self::choice(label, [(false, "Off"), (true, "On")], &on, changed)
    }

    /// Slides along some numbers, which are shown with `unit` after them.
    pub(crate) fn slider<M>(
        label: &str,
        stops: impl IntoIterator<Item: Into<f64>>,
        (current, unit): (f64, &str),
        changed: impl IntoObserverSystem<ValueChange<f64>, (), M>,
    ) -> Self {
        let mut stops: Vec<_> = stops.into_iter().map(Into::into).chain([current]).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        let values = stops
            .into_iter()
            .map(|stop| (stop, format!("{stop}{unit}")));
        Self::choice(label, values, &current, changed).sliding(true)
    }

    fn dial<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        values: Vec<(T, String)>,
        current: &T,
    ) -> Self {
        let short = |(value, label): (T, String)| (value, shorten(&label, LONGEST_VALUE));
        let (values, labels): (Vec<_>, Vec<_>) = values.into_iter().map(short).unzip();
        if values.len() < 2 {
            return self.value(labels.concat());
        }
        let index = values.iter().position(|it| it == current).unwrap_or(0);
        self.dial = Some(Dial {
            labels,
            index,
            slides: false,
        });
        self.observe(move |turned: On<Turned>, mut commands: Commands| {
            commands.trigger(ValueChange {
                source: turned.entity,
                value: values[turned.index].clone(),
                is_final: true,
            })
        })
    }

    /// With a slider for its choice, or without.
    pub(crate) fn sliding(mut self, slides: bool) -> Self {
        self.dial.iter_mut().for_each(|dial| dial.slides = slides);
        self
    }

    pub(crate) fn value(mut self, value: impl Into<String>) -> Self {
        self.value = value.into();
        self
    }

    /// With its value in a colour.
    pub(crate) fn colour(mut self, colour: Color) -> Self {
        self.colour = Some(colour);
        self
    }

    pub(crate) fn about(mut self, about: impl Into<String>) -> Self {
        self.about = about.into();
        self
    }

    pub(crate) fn more<M>(mut self, asked: impl IntoObserverSystem<More, (), M>) -> Self {
        self.has_more = true;
        self.with(HasMore).observe(asked)
    }

    fn with(mut self, bundle: impl Bundle) -> Self {
        self.extras.push(Box::new(|row| _ = row.insert(bundle)));
        self
    }

    pub(crate) fn observe<E: EntityEvent, M>(
        mut self,
        observer: impl IntoObserverSystem<E, (), M>,
    ) -> Self {
        let observer = Observer::new(observer);
        self.extras.push(Box::new(|row| {
            let watched = row.id();
            row.commands().spawn(observer.with_entity(watched));
        }));
        self
    }

    pub(super) fn has_about(&self) -> bool {
        !self.about.is_empty()
    }

    pub(super) fn spawn(self, list: &mut ChildSpawnerCommands, fit: Fit) {
        if let Some(tile) = self.tile {
            let card = tile.note(&self.label).card_named(&self.label);
            let mut row = list.spawn((card, About(self.about)));
            return self.extras.into_iter().for_each(|extra| extra(&mut row));
        }
        let node = Node {
            min_height: px(fit.height),
            flex_shrink: 0.0,
            padding: UiRect::horizontal(px(if fit.is_roomy { 14 } else { 8 })),
            column_gap: px(2),
            align_items: AlignItems::Center,
            border_radius: BorderRadius::all(px(8)),
            // Or the list would count what its text might have needed at another width.
            overflow: Overflow::clip(),
            ..default()
        };
        let mut row = list.spawn((card(&self.label, node), Fills, About(self.about)));
        row.with_children(|row| {
            let rest = Node {
                flex_grow: 1.0,
                flex_basis: px(0),
                min_width: px(0),
                ..default()
            };
            row.spawn((
                rest,
                text(shorten(&self.label, LONGEST_LABEL), fit.text, TEXT),
                breaks_anywhere(),
                Ink(TEXT),
            ));
            if let Some(dial) = &self.dial {
                dial.spawn_parts(row, fit);
            } else if !self.value.is_empty() {
                row.spawn(value(&self.value, fit.text, self.colour.unwrap_or(TEXT)));
            }
            if self.has_more {
                row.spawn(more_button());
            }
        });
        if let Some(dial) = self.dial {
            row.insert(dial);
        }
        self.extras.into_iter().for_each(|extra| extra(&mut row));
    }
}

fn value(words: &str, pixels: f32, ink: Color) -> impl Bundle + use<> {
    let node = Node {
        flex_shrink: 0.0,
        margin: UiRect::left(px(8)),
        ..default()
    };
    (
        node,
        text(shorten(words, LONGEST_VALUE), pixels, ink),
        Ink(ink),
    )
}

fn more_button() -> impl Bundle {
    let node = Node {
        width: px(52),
        flex_shrink: 0.0,
        align_self: AlignSelf::Stretch,
        justify_content: JustifyContent::End,
        align_items: AlignItems::Center,
        ..default()
    };
    let dots = (display("...", 14.0, DIM), Ink(DIM));
    (node, Button, MoreButton, children![dots])
}

fn more_by_key(moved: On<Navigate>, rows: Query<(), With<HasMore>>, mut commands: Commands) {
    let Navigate { entity, made } = *moved;
    if made == Move::Right && rows.contains(entity) {
        commands.trigger(More { entity });
    }
}

fn more_by_click(
    activated: On<Activate>,
    buttons: Query<&ChildOf, With<MoreButton>>,
    mut commands: Commands,
) {
    if let Ok(&ChildOf(entity)) = buttons.get(activated.entity) {
        commands.trigger(More { entity });
    }
}
