//! What the cards of sets and of levels share: their grid, their frame, and their words and medals.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::window::PrimaryWindow;
use sim::LevelCard;
use stage::theme::{BAD, DIM, GOLD, GOOD, PANEL, TEXT};

use crate::widgets::{GALLERY_WIDTH, Ground, Lazy, Picture, Scene, Shape, across, card, line};

/// More would be felt in a frame.
pub(super) const FILLED_AT_A_TIME: usize = 2;
const LINE_HEIGHT: f32 = 20.0;
const LEAST_WIDTH: f32 = 168.0;
const GAP: f32 = 10.0;

/// The room that there is for cards.
#[derive(SystemParam)]
pub(super) struct CardRoom<'w, 's> {
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    scale: Res<'w, UiScale>,
    pub shape: Res<'w, Shape>,
}

impl CardRoom<'_, '_> {
    /// Spawns empty cards, each with room for a picture and so many lines. Each row is a node of its
    /// own, since one grid would be laid out whole each time that a card is filled.
    pub(super) fn spawn(
        &self,
        commands: &mut Commands,
        column: Entity,
        lines: f32,
        names: &[String],
    ) -> Vec<Entity> {
        let width = (0.95 * self.window.width() / self.scale.0).min(GALLERY_WIDTH);
        let across = ((width / (LEAST_WIDTH + GAP)) as usize).max(1);
        let row = Node {
            display: Display::Grid,
            grid_template_columns: RepeatedGridTrack::flex(across as u16, 1.0),
            grid_template_rows: RepeatedGridTrack::flex(1, 1.0),
            height: px(picture_height(*self.shape) + LINE_HEIGHT * lines + 22.0),
            column_gap: px(GAP),
            flex_shrink: 0.0,
            ..default()
        };
        let mut cards = Vec::new();
        for names in names.chunks(across) {
            let row = commands.spawn((row.clone(), ChildOf(column))).id();
            cards.extend(
                names
                    .iter()
                    .map(|name| commands.spawn((frame(name), ChildOf(row))).id()),
            );
        }
        cards
    }
}

fn picture_height(shape: Shape) -> f32 {
    shape.pick(118.0, 76.0, 108.0)
}

fn frame(name: &str) -> impl Bundle + use<> {
    let node = Node {
        min_width: px(0),
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::SpaceBetween,
        padding: px(6).all(),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(12)),
        overflow: Overflow::clip(),
        ..default()
    };
    (
        card(name, node),
        Lazy,
        Ground(PANEL),
        BackgroundColor(PANEL),
    )
}

pub(super) fn picture(level: &LevelCard, shape: Shape) -> impl Bundle + use<> {
    let node = Node {
        width: percent(100),
        height: px(picture_height(shape)),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(7)),
        ..default()
    };
    (Scene::of(level), node)
}

/// The order in which cards are filled: those above the window's top come last.
pub(super) fn reading_order(place: &&UiGlobalTransform) -> (bool, i32, i32) {
    let IVec2 { x, y } = place.translation.as_ivec2();
    (y < 0, y, x)
}

pub(super) fn title(words: &str) -> impl Bundle + use<> {
    line(words, 19, 16.0, TEXT)
}

pub(super) fn remark(words: &str) -> impl Bundle + use<> {
    line(words, 23, 14.0, DIM)
}

/// Its number, from 1, and its title.
pub(super) fn name_of(number: usize, level: &LevelCard) -> String {
    format!("{}  {}", number + 1, level.title).trim_end().into()
}

/// Something on the left, and on the right how hard it is.
pub(super) fn beside_difficulty<B: Bundle>(
    left: B,
    difficulty: Option<f32>,
) -> impl Bundle + use<B> {
    let grades = [
        ("Gentle", GOOD),
        ("Easy", GOOD),
        ("Fair", TEXT),
        ("Hard", GOLD),
        ("Brutal", BAD),
    ];
    let known = difficulty
        .filter(|it| it.is_finite())
        .and_then(|it| grades.get(it.round() as usize));
    let (grade, colour) = known.copied().unwrap_or(("…", DIM));
    let node = Node {
        justify_content: JustifyContent::SpaceBetween,
        ..across(4.0)
    };
    (
        node,
        Pickable::IGNORE,
        children![left, line(grade, 8, 14.0, colour)],
    )
}

pub(super) fn medal(index: usize, is_won: bool, pixels: f32) -> (Picture, Node) {
    let (name, colour) = [
        ("medal.cleared", Color::srgb_u8(0xe8, 0xa0, 0x62)),
        ("medal.flawless", Color::srgb_u8(0xdc, 0xe4, 0xf4)),
        ("medal.quick", GOLD),
    ][index];
    Picture::icon(name, colour).lit(is_won).sized(pixels)
}

pub(super) fn medals(won: &[bool], pixels: f32) -> impl Bundle + use<> {
    let each = (won.iter().enumerate()).map(|(index, &is_won)| medal(index, is_won, pixels));
    (
        across(0.0),
        Pickable::IGNORE,
        Children::spawn(Vec::from_iter(each)),
    )
}
