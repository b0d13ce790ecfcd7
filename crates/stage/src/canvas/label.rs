//! Text on a canvas, shown by a pool of text entities.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::query::QueryData;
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
    text: Words,
    typeface: Typeface,
    align: Align,
    pub(crate) at: Vec2,
    pub(crate) size: f32,
    pub(crate) colour: Color,
}

#[derive(Clone, Debug)]
enum Words {
    Own(Cow<'static, str>),
    Shared(Arc<str>),
}

impl Words {
    fn as_str(&self) -> &str {
        match self {
            Self::Own(words) => words,
            Self::Shared(words) => words,
        }
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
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

impl Align {
    fn anchor(self) -> Anchor {
        match self {
            Self::Left => Anchor::CENTER_LEFT,
            Self::Centre => Anchor::CENTER,
            Self::Right => Anchor::CENTER_RIGHT,
        }
    }
}

impl Label {
    /// In the text typeface, `size` units tall, centred on `at`.
    pub fn text(text: impl Into<String>, at: Vec2, size: f32) -> Self {
        Self::of(Words::Own(text.into().into()), at, size)
    }

    /// The same, for words that never change. It allocates nothing.
    pub fn fixed(text: &'static str, at: Vec2, size: f32) -> Self {
        Self::of(Words::Own(text.into()), at, size)
    }

    /// The same, for words that are kept from frame to frame. It allocates nothing.
    pub fn shared(text: &Arc<str>, at: Vec2, size: f32) -> Self {
        Self::of(Words::Shared(text.clone()), at, size)
    }

    fn of(text: Words, at: Vec2, size: f32) -> Self {
        Self {
            text,
            typeface: Typeface::Text,
            align: Align::Centre,
            at,
            size,
            colour: theme::TEXT,
        }
    }

    /// The same, [to stand out](Typeface::to_display).
    pub fn display(text: impl Into<String>, at: Vec2, size: f32) -> Self {
        let text = text.into();
        let (typeface, size) = Typeface::to_display(&text, size);
        Self {
            typeface,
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

    /// Cut short if it would be wider than `width`. Use it for all text from users and files.
    pub fn at_most(mut self, width: f32) -> Self {
        let (ruler, room) = (self.typeface.ruler(), width / self.size);
        let mut used = 0.0;
        let mut kept = String::new();
        for letter in self
            .text
            .as_str()
            .chars()
            .filter(|letter| !letter.is_control())
        {
            used += ruler(letter);
            kept.push(letter);
            if used > room {
                while used + ruler('…') > room
                    && let Some(last) = kept.pop()
                {
                    used -= ruler(last);
                }
                kept.push('…');
                break;
            }
        }
        self.text = Words::Own(kept.into());
        self
    }
}

/// The text entities of a canvas. Those that a frame does not need are hidden.
#[derive(Component, Default)]
pub(super) struct Pool(Vec<Entity>);

/// The parts of a text entity that a label sets.
#[derive(QueryData)]
#[query_data(mutable)]
struct Shown {
    text: &'static mut Text2d,
    font: &'static mut TextFont,
    colour: &'static mut TextColor,
    anchor: &'static mut Anchor,
    place: &'static mut Transform,
    visibility: &'static mut Visibility,
}

fn present_labels(
    fonts: Res<Fonts>,
    mut canvases: Query<(Entity, &Canvas, &mut Pool)>,
    mut texts: Query<Shown>,
    mut commands: Commands,
) {
    for (root, canvas, mut pool) in &mut canvases {
        let readable = canvas.labels.iter().filter_map(|label| {
            let wanted = label.size * canvas.pixels_per_unit + 0.5;
            let &pixels = PIXEL_SIZES.iter().rfind(|&&size| size <= wanted)?;
            Some((label, fonts.sized(label.typeface, pixels)))
        });
        // Laying text out is slow, so a label first looks for an entity that already says the same.
        let mut spare = VecDeque::from(std::mem::take(&mut pool.0));
        let paired: Vec<_> = readable
            .map(|(label, font)| {
                let is_same =
                    |old: ShownReadOnlyItem| old.text.0 == label.text.as_str() && *old.font == font;
                let same = take(&mut spare, |old| texts.get(old).is_ok_and(is_same));
                (label, font, same)
            })
            .collect();

        for (label, font, same) in paired {
            let (colour, anchor) = (TextColor(label.colour), label.align.anchor());
            // Undoes the canvas's scale, so that glyphs are shown at the size they were made at.
            let place = Transform::from_translation(label.at.extend(0.5))
                .with_scale(Vec2::splat(canvas.pixel()).extend(1.0));
            if let Some(entity) = same.or_else(|| spare.pop_back())
                && let Ok(mut old) = texts.get_mut(entity)
            {
                if same.is_none() {
                    label.text.as_str().clone_into(&mut old.text.0);
                    *old.font = font;
                }
                old.colour.set_if_neq(colour);
                old.anchor.set_if_neq(anchor);
                old.place.set_if_neq(place);
                old.visibility.set_if_neq(Visibility::Inherited);
                pool.0.push(entity);
            } else {
                let text = (
                    Text2d::new(label.text.as_str()),
                    font,
                    colour,
                    anchor,
                    place,
                );
                pool.0.push(commands.spawn((text, ChildOf(root))).id());
            }
        }
        let mut unused = texts.iter_many_mut(&spare);
        while let Some(mut old) = unused.fetch_next() {
            old.visibility.set_if_neq(Visibility::Hidden);
        }
        pool.0.extend(&spare);
    }
}

fn take(spare: &mut VecDeque<Entity>, is_wanted: impl Fn(Entity) -> bool) -> Option<Entity> {
    spare.remove(spare.iter().position(|&entity| is_wanted(entity))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_shows_all_of_its_own_labels_and_no_others() {
        let mut app = App::new();
        app.init_resource::<Fonts>().add_plugins(plugin);
        let root = app.world_mut().spawn_empty().id();
        for numbers in [0..20, 15..40, 3..5] {
            let words: Vec<_> = numbers.map(|number| format!("{number:02}")).collect();
            let mut canvas = Canvas {
                pixels_per_unit: 1.0,
                ..default()
            };
            for (row, word) in words.iter().enumerate() {
                canvas.label(Label::text(word, Vec2::Y * row as f32, 14.0));
            }
            app.world_mut().entity_mut(root).insert(canvas);
            app.update();

            let mut texts = app.world_mut().query::<(&Text2d, &Visibility)>();
            let texts = texts.iter(app.world());
            let shown = texts.filter(|(_, visibility)| **visibility != Visibility::Hidden);
            let mut shown: Vec<_> = shown.map(|(text, _)| text.0.clone()).collect();
            shown.sort();
            assert_eq!(shown, words);
        }
    }
}
