//! The shapes that art is written in. Each becomes convex patches, which are all that is drawn.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use serde::Deserialize;

/// A filled convex polygon.
#[derive(Clone)]
pub(super) struct Patch {
    pub corners: Vec<Vec2>,
    pub colour: Color,
    /// Half of its lesser extent.
    pub girth: f32,
}

impl Patch {
    /// The same in a coloured light, as a menu tints a picture.
    pub(super) fn tinted(&self, tint: Color) -> Self {
        let colour = self.colour.to_linear().to_vec4() * tint.to_linear().to_vec4();
        Self {
            corners: self.corners.clone(),
            colour: LinearRgba::from_vec4(colour).into(),
            girth: self.girth,
        }
    }
}

/// Patches, of which the later cover the earlier.
#[derive(Default, Deref, Deserialize)]
#[serde(try_from = "Vec<Shape>")]
pub(super) struct Art(pub Vec<Patch>);

#[derive(Deserialize)]
struct Shape {
    colour: String,
    #[serde(flatten)]
    form: Form,
    /// Of a line.
    #[serde(default)]
    width: f32,
    #[serde(default)]
    mirror: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Circle([f32; 3]),
    Oval([f32; 5]),
    Rect([f32; 5]),
    Polygon(Vec<Vec2>),
    Line(Vec<Vec2>),
}

impl TryFrom<Vec<Shape>> for Art {
    type Error = bevy::color::HexColorError;

    fn try_from(shapes: Vec<Shape>) -> Result<Self, Self::Error> {
        let mut art = Self::default();
        for shape in shapes {
            let (first, colour) = (art.len(), Srgba::hex(&shape.colour)?.into());
            match shape.form {
                Form::Circle([x, y, radius]) => art.circle(Vec2::new(x, y), radius, colour),
                Form::Oval([x, y, wide, tall, degrees]) => {
                    let turn = Vec2::from_angle(degrees.to_radians());
                    let squeeze = Vec2::new(wide, tall) / wide.max(tall);
                    let place = |at: Vec2| Vec2::new(x, y) + turn.rotate(at * squeeze);
                    art.fill(arc(Vec2::ZERO, wide.max(tall), 0.0, TAU).map(place), colour);
                }
                Form::Rect([x0, y0, x1, y1, radius]) => {
                    art.rect(Rect::new(x0, y0, x1, y1), radius, colour)
                }
                Form::Polygon(corners) => art.fill(corners, colour),
                Form::Line(points) => art.line(&points, shape.width, colour),
            }
            for index in (first..art.len()).filter(|_| shape.mirror) {
                let corners = art[index].corners.clone().into_iter();
                art.fill(corners.map(|at| at.with_x(-at.x)), colour);
            }
        }
        Ok(art)
    }
}

impl Art {
    pub(super) fn circle(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.fill(arc(centre, radius, 0.0, TAU), colour);
    }

    /// With round ends and joins.
    pub(super) fn line(&mut self, points: &[Vec2], width: f32, colour: Color) {
        for leg in points.windows(2) {
            let across = (leg[1] - leg[0]).to_angle() - FRAC_PI_2;
            let ends = [(leg[1], across), (leg[0], across + PI)];
            let outline = ends.map(|(end, from)| arc(end, width / 2.0, from, PI));
            self.fill(outline.into_iter().flatten(), colour);
        }
    }

    fn rect(&mut self, rect: Rect, radius: f32, colour: Color) {
        let radius = radius.min(rect.half_size().min_element());
        let corner = |quarter: u8| {
            let from = f32::from(quarter) * FRAC_PI_2;
            let outward = Vec2::from_angle(from + FRAC_PI_2 / 2.0).signum();
            let centre = rect.center() + (rect.half_size() - radius) * outward;
            arc(centre, radius, from, FRAC_PI_2)
        };
        self.fill((0..4).flat_map(corner), colour);
    }

    fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Color) {
        let mut corners: Vec<_> = corners.into_iter().collect();
        let is_same = |one: &Vec2, other: &Vec2| one.abs_diff_eq(*other, 1e-4);
        corners.dedup_by(|one, other| is_same(one, other));
        if let Some(&first) = corners.first() {
            corners.pop_if(|last| is_same(last, &first));
        }
        let bounds = corners
            .iter()
            .fold(Rect::EMPTY, |all, &it| all.union_point(it));
        let girth = bounds.half_size().min_element();
        self.0.extend((corners.len() > 2).then_some(Patch {
            corners,
            colour,
            girth,
        }));
    }
}

/// Points along part of a circle, both ends included, close enough for the largest face on show.
fn arc(centre: Vec2, radius: f32, from: f32, radians: f32) -> impl Iterator<Item = Vec2> {
    let steps = (radius.sqrt() * radians * 5.5).ceil().max(1.0);
    let at = move |step: u32| Vec2::from_angle(from + radians * step as f32 / steps);
    (0..=steps as u32).map(move |step| centre + at(step) * radius)
}
