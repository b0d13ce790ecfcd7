//! Text on a canvas, shown by a pool of text entities.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::Canvas;
use crate::Drawing;
use crate::theme::{self, Fonts, Typeface};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, present_labels.in_set(Drawing::Present));
}

/// Each size in pixels needs an atlas of its own, so text takes the largest of these that fits.
const PIXEL_SIZES: [f32; 22] = [
    6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 16.0, 18.0, 20.0, 22.0, 24.0, 28.0, 32.0,
    40.0, 48.0, 56.0, 64.0, 80.0, 112.0,
];

/// A line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    text: String,
    typeface: Typeface,
    align: Align,
    pub(crate) at: Vec2,
    pub(crate) size: f32,
    pub(crate) colour: Color,
}

/// Which part of a label lies at its place. It is always centred in height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

impl Label {
    /// In the text typeface, `size` units tall, centred on `at`.
    pub fn text(text: impl Into<String>, at: Vec2, size: f32) -> Self {
        Self {
            text: text.into(),
            typeface: Typeface::Text,
            align: Align::Centre,
            at,
            size,
            colour: theme::TEXT,
        }
    }

    /// The same, in the display typeface.
    pub fn display(text: impl Into<String>, at: Vec2, size: f32) -> Self {
        Self {
            typeface: Typeface::Display,
            ..Self::text(text, at, size)
        }
    }

    /// In another colour.
    pub fn colour(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    /// With another part of it at its place.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Cut short if it would be wider than about `width`. Use it for all text from users and files.
    pub fn at_most(mut self, width: f32) -> Self {
        let advance = match self.typeface {
            Typeface::Display => self.size,
            Typeface::Text => self.size * 0.55,
        };
        let room = (width / advance) as usize;
        let mut letters = self.text.chars().filter(|letter| !letter.is_control());
        let mut kept: String = letters.by_ref().take(room).collect();
        if letters.next().is_some() {
            kept.pop();
            kept.push('…');
        }
        self.text = kept;
        self
    }
}

/// The text entities of a canvas. Those that a frame does not need are hidden.
#[derive(Component, Default)]
pub(super) struct Pool(Vec<Entity>);

fn present_labels(
    fonts: Res<Fonts>,
    mut canvases: Query<(Entity, &Canvas, &mut Pool)>,
    mut texts: Query<(
        &mut Text2d,
        &mut TextFont,
        &mut TextColor,
        &mut Anchor,
        &mut Transform,
        &mut Visibility,
    )>,
    mut commands: Commands,
) {
    for (root, canvas, mut pool) in &mut canvases {
        let mut used = 0;
        for label in &canvas.labels {
            let wanted = label.size * canvas.pixels_per_unit + 0.5;
            let Some(&pixels) = PIXEL_SIZES.iter().rfind(|&&size| size <= wanted) else {
                continue;
            };
            let font = fonts.sized(label.typeface, pixels);
            let anchor = match label.align {
                Align::Left => Anchor::CENTER_LEFT,
                Align::Centre => Anchor::CENTER,
                Align::Right => Anchor::CENTER_RIGHT,
            };
            // Undoes the canvas's scale, so that glyphs are shown at the size they were made at.
            let placed = Transform::from_translation(label.at.extend(0.5))
                .with_scale(Vec2::splat(canvas.pixel()).extend(1.0));

            if let Some(mut old) = pool.0.get(used).and_then(|&text| texts.get_mut(text).ok()) {
                // Only a change makes Bevy lay the text out again.
                if old.0.0 != label.text {
                    old.0.0.clone_from(&label.text);
                }
                old.1.set_if_neq(font);
                old.2.set_if_neq(TextColor(label.colour));
                old.3.set_if_neq(anchor);
                old.4.set_if_neq(placed);
                old.5.set_if_neq(Visibility::Inherited);
            } else {
                let text = (Text2d::new(&label.text), font, TextColor(label.colour));
                pool.0
                    .push(commands.spawn((text, anchor, placed, ChildOf(root))).id());
            }
            used += 1;
        }
        for &spare in &pool.0[used..] {
            if let Ok((.., mut visibility)) = texts.get_mut(spare) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }
}
