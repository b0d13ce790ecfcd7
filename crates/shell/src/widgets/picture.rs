//! Faces, icons, graphs and levels in the interface. Each is drawn once for the size that it is shown at.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::ui::UiSystems;
use stage::Mood;
use stage::art::{face_image, graph_image, has_picture, picture_image, scene_image};
use stage::theme::{GOLD, GOOD, LINE, RIVAL};

use super::style::across;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (paint_pictures, paint_graphs, paint_scenes).after(UiSystems::Layout),
    );
}

#[derive(Component, Clone, PartialEq)]
#[require(ImageNode = unpainted(), Pickable::IGNORE)]
pub(crate) struct Picture {
    art: Art,
    tint: Color,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Art {
    Face(String, Mood),
    Named(String),
}

impl Picture {
    pub(crate) fn face(bot: &str, mood: Mood) -> Self {
        Self {
            art: Art::Face(bot.into(), mood),
            tint: Color::WHITE,
        }
    }

    pub(crate) fn look(look: &sim::Look, mood: Mood) -> Self {
        Self::face(&look.face, mood).tinted(look.colour)
    }

    pub(crate) fn icon(name: &str, tint: Color) -> Self {
        let art = Art::Named(name.into());
        Self { art, tint }
    }

    pub(crate) fn mode(game: &sim::Game, mode: &str) -> Self {
        match format!("{}.{mode}", game.name) {
            name if has_picture(&name) => Self::icon(&name, Color::WHITE),
            _ => Self::icon("mode", game.accent),
        }
    }

    /// A name always gets the same colour.
    pub(crate) fn person(name: &str) -> Self {
        let colours = [GOLD, GOOD, RIVAL, Color::hsl(200.0, 0.9, 0.7)];
        let sum: usize = name.bytes().map(usize::from).sum();
        Self::icon("person", colours[sum % colours.len()])
    }

    /// As a shadow of itself, unless it has been earned.
    pub(crate) fn lit(self, is_lit: bool) -> Self {
        if is_lit { self } else { self.tinted(LINE) }
    }

    /// Nearly gone, or whole again.
    pub(crate) fn faded(self, is_faded: bool) -> Self {
        let tint = self.tint.with_alpha(if is_faded { 0.1 } else { 1.0 });
        self.tinted(tint)
    }

    pub(crate) fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    pub(crate) fn sized(self, pixels: f32) -> (Self, Node) {
        let node = Node {
            width: px(pixels),
            height: px(pixels),
            flex_shrink: 0.0,
            ..default()
        };
        (self, node)
    }
}

pub(crate) fn star(is_earned: bool, pixels: f32) -> (Picture, Node) {
    Picture::icon("star", GOLD).lit(is_earned).sized(pixels)
}

pub(crate) fn stars(earned: [bool; 3], pixels: f32) -> impl Bundle {
    let stars = earned.map(|is_earned| star(is_earned, pixels));
    (across(2.0), Children::spawn(Vec::from(stars)))
}

/// Lines that fill their node, from the least of their figures to the most.
#[derive(Component)]
#[require(ImageNode = unpainted(), Pickable::IGNORE)]
pub(crate) struct Graph(pub Vec<(Vec<f32>, Color)>);

/// Part of a backdrop, with some shapes on it, which fills its node.
#[derive(Component)]
#[require(ImageNode = unpainted(), Pickable::IGNORE)]
pub(crate) struct Scene {
    pub backdrop: String,
    pub focus: Rect,
    pub shapes: Vec<(Rect, Color)>,
    pub tint: Color,
}

impl Scene {
    pub(crate) fn of(level: &sim::LevelCard) -> Self {
        let (focus, shapes) = level.content.sketch();
        Self {
            backdrop: level.backdrop.into(),
            focus,
            shapes,
            tint: Color::WHITE,
        }
    }
}

fn unpainted() -> ImageNode {
    ImageNode::default().with_mode(NodeImageMode::Stretch)
}

fn paint_pictures(
    pictures: Query<
        (&Picture, &ComputedNode, &mut ImageNode),
        Or<(Changed<Picture>, Changed<ComputedNode>)>,
    >,
    scale: Res<UiScale>,
    mut painted: Local<HashMap<(Art, u32), Handle<Image>>>,
    mut images: ResMut<Assets<Image>>,
) {
    if scale.is_changed() {
        painted.clear();
    }
    for (Picture { art, tint }, node, mut shown) in pictures {
        let pixels = node.size().x as u32;
        let image = painted.entry((art.clone(), pixels)).or_insert_with(|| {
            images.add(match art {
                Art::Face(bot, mood) => face_image(bot, *mood, pixels),
                Art::Named(name) => picture_image(name, pixels),
            })
        });
        (shown.image, shown.color) = (image.clone(), *tint);
    }
}

fn paint_graphs(
    graphs: Query<(&Graph, &ComputedNode, &mut ImageNode), Changed<ComputedNode>>,
    mut images: ResMut<Assets<Image>>,
) {
    const MOST_POINTS: usize = 120;
    for (Graph(lines), node, mut shown) in graphs {
        let pixels = node.size().as_uvec2();
        if (images.get(&shown.image)).is_some_and(|image| image.size() == pixels) {
            continue;
        }
        let figures = || lines.iter().flat_map(|(figures, _)| figures).copied();
        let least = figures().fold(f32::MAX, f32::min);
        let span = (figures().fold(f32::MIN, f32::max) - least).max(1.0);
        let heights = |(figures, colour): &(Vec<f32>, Color)| {
            let step = figures.len().div_ceil(MOST_POINTS).max(1);
            let some = figures.iter().rev().step_by(step).rev();
            (some.map(|it| (it - least) / span).collect(), *colour)
        };
        let lines: Vec<_> = lines.iter().map(heights).collect();
        shown.image = images.add(graph_image(
            &lines,
            pixels,
            2.5 / node.inverse_scale_factor(),
        ));
    }
}

fn paint_scenes(
    scenes: Query<(&Scene, &ComputedNode, &mut ImageNode)>,
    mut images: ResMut<Assets<Image>>,
) {
    /// About so many are painted in a frame, and the rest wait.
    const MOST_PIXELS: u32 = 30_000;
    let mut painted = 0;
    for (scene, node, mut shown) in scenes {
        let pixels = node.size().as_uvec2().min(UVec2::splat(2048));
        let is_done = (images.get(&shown.image)).is_some_and(|image| image.size() == pixels);
        if !is_done && pixels.min_element() > 0 && painted < MOST_PIXELS {
            let image = scene_image(&scene.backdrop, scene.focus, &scene.shapes, pixels);
            (shown.image, shown.color) = (images.add(image), scene.tint);
            painted += pixels.element_product();
        }
    }
}
