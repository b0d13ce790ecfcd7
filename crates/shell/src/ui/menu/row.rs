//! A row of a menu: what it says, and what it does.

use std::sync::Arc;

use bevy::prelude::*;

/// What choosing something does.
pub(crate) type Act = Arc<dyn Fn(&mut World) + Send + Sync>;
/// What left or right does, given -1 or 1.
type Turn = Arc<dyn Fn(&mut World, isize) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub(super) label: String,
    pub(super) value: String,
    /// How far along its slider it is, from 0 to 1.
    pub(super) share: Option<f32>,
    pub(super) colour: Option<Color>,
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
        Self {
            act: Some(Arc::new(act)),
            ..Self::new(label)
        }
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
            let next = (index as isize + way).rem_euclid(values.len() as isize);
            set(world, values[next as usize].clone());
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
            if let Some(&stop) = next {
                set(world, stop);
            }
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

    pub(crate) fn on_turn(self, turn: impl Fn(&mut World, isize) + Send + Sync + 'static) -> Self {
        Self {
            turn: Some(Arc::new(turn)),
            ..self
        }
    }

    /// Whether it is a value to change, and not something to select.
    pub(super) fn is_dial(&self) -> bool {
        self.turn.is_some() && self.act.is_none()
    }
}
