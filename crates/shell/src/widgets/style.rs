//! Text and boxes in the arcade's style.

use bevy::prelude::*;
use stage::theme::{self, Fonts, LINE, PANEL, Typeface};

use super::room::Shape;
use crate::flow::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_font)
        .add_systems(Update, fit_headings.in_set(Step::Present));
}

/// The colour of screens that belong to no game.
pub(crate) const ACCENT: Color = theme::GOLD;

/// The least width and height of what a finger has to hit.
pub(crate) const TARGET: f32 = 44.0;

/// Stands for a [`TextFont`], so that text can be described without the fonts at hand.
#[derive(Component, Clone, Copy)]
#[require(Pickable::IGNORE)]
#[require(Node = Node { min_width: px(0), ..default() })]
pub(crate) struct Style(pub Typeface, pub f32);

fn set_font(added: On<Add, Style>, fonts: Res<Fonts>, mut texts: Query<(&Style, &mut TextFont)>) {
    if let Ok((&Style(typeface, pixels), mut font)) = texts.get_mut(added.entity) {
        *font = fonts.sized(typeface, pixels);
    }
}

#[derive(Component)]
struct Heading;

fn fit_headings(shape: Res<Shape>, headings: Query<(Ref<Heading>, &Style, &mut TextFont)>) {
    for (heading, &Style(_, pixels), mut font) in headings {
        if heading.is_added() || shape.is_changed() {
            font.font_size = (pixels / shape.pick(1.0, 1.5, 1.5)).into();
        }
    }
}

/// For text with a word that may be longer than its line, such as a name or a path.
pub(crate) fn breaks_anywhere() -> TextLayout {
    TextLayout::linebreak(LineBreak::WordOrCharacter)
}

/// Text that wraps.
pub(crate) fn text(words: impl AsRef<str>, pixels: f32, colour: Color) -> (Text, Style, TextColor) {
    styled(words.as_ref(), Style(Typeface::Text, pixels), colour)
}

/// Text on one line, which its parent may cut off.
pub(crate) fn line(words: &str, most: usize, pixels: f32, colour: Color) -> impl Bundle + use<> {
    (
        text(crate::words::shorten(words, most), pixels, colour),
        TextLayout::no_wrap(),
    )
}

/// Text that stands out. The display typeface alone has arrows.
pub(crate) fn display(
    words: impl AsRef<str>,
    pixels: f32,
    colour: Color,
) -> (Text, Style, TextColor) {
    let (typeface, pixels) = Typeface::to_display(words.as_ref(), pixels);
    styled(words.as_ref(), Style(typeface, pixels), colour)
}

fn styled(words: &str, style: Style, colour: Color) -> (Text, Style, TextColor) {
    let lines: Vec<_> = words.lines().map(sim::printable).collect();
    (Text(lines.join("\n")), style, TextColor(colour))
}

/// A screen's title.
pub(crate) fn heading(words: &str, colour: Color) -> impl Bundle + use<> {
    (
        display(words.to_uppercase(), 24.0, colour),
        Heading,
        Node {
            flex_shrink: 0.0,
            margin: UiRect::vertical(vh(1)),
            ..default()
        },
    )
}

/// A column of some width, in the middle of the height that it is given.
pub(crate) fn column(width: f32) -> Node {
    Node {
        width: px(width),
        max_width: percent(100),
        max_height: percent(100),
        min_height: px(0),
        flex_direction: FlexDirection::Column,
        align_self: AlignSelf::Center,
        row_gap: px(12),
        ..default()
    }
}

/// Children side by side, level with each other.
pub(crate) fn across(gap: f32) -> Node {
    Node {
        align_items: AlignItems::Center,
        column_gap: px(gap),
        flex_shrink: 0.0,
        ..default()
    }
}

/// Children one under another, in what width is left.
pub(crate) fn down(gap: f32) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        flex_grow: 1.0,
        min_width: px(0),
        row_gap: px(gap),
        ..default()
    }
}

/// A box that takes what room is left.
pub(crate) fn rest() -> Node {
    Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        align_self: AlignSelf::Stretch,
        ..default()
    }
}

/// The same beside a list, which leaves it some of a tall window.
pub(crate) fn beside() -> Node {
    Node {
        min_height: percent(25),
        ..rest()
    }
}

/// A layer over the whole of its parent, with its children in the middle.
pub(crate) fn layer() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..default()
    }
}

/// A column on a ground of its own, to lie over a match.
pub(crate) fn panel(width: f32) -> impl Bundle {
    let node = Node {
        padding: vmin(3).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(12)),
        ..column(width)
    };
    (node, BackgroundColor(PANEL), BorderColor::all(LINE))
}
