//! Shapes. Each fades out over its last pixel, which smooths it without multisampling.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use bevy::prelude::*;

use super::Canvas;

/// In pixels. What is finer is simplified or left out, so that many small views stay cheap.
pub(crate) const LEAST_DETAIL: f32 = 1.5;
/// In a quarter of a circle.
const MOST_STEPS: usize = 16;
/// The turn of each step, by the number of steps.
static TURNS: LazyLock<[Vec2; MOST_STEPS + 1]> =
    LazyLock::new(|| std::array::from_fn(|steps| Vec2::from_angle(FRAC_PI_2 / steps as f32)));

impl Canvas {
    /// A filled rectangle, with corners of `radius`.
    pub fn rect(&mut self, rect: Rect, radius: f32, colour: Color) {
        // A speck has no edge to smooth.
        if rect.size().max_element() < LEAST_DETAIL * self.pixel() {
            let side = Vec2::splat(self.pixel()).max(rect.size());
            let share = rect.size().element_product() / side.element_product();
            let colour = colour.with_alpha(colour.alpha() * share);
            return self.gradient(Rect::from_center_size(rect.center(), side), colour, colour);
        }
        self.round(rect, radius);
        self.fill(colour);
    }

    /// The edge of a rectangle, `width` thick on its inside.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, colour: Color) {
        let edge = self.pixel() / 2.0;
        let (width, colour) = self.hairline(width, colour);
        let rings = [
            (-width - edge, 0.0),
            (edge - width, 1.0),
            (-edge, 1.0),
            (edge, 0.0),
        ];
        self.round(rect, radius);
        self.rings(colour, &rings);
    }

    /// A soft light that reaches `spread` beyond a rectangle. Draw it before the shape.
    pub fn glow(&mut self, rect: Rect, radius: f32, spread: f32, colour: Color) {
        if spread < 2.0 * LEAST_DETAIL * self.pixel() {
            return;
        }
        // Rounded like the outer edge, since that is where corners would show.
        self.round(rect.inflate(spread), radius + spread);
        // Blending is linear, so a little alpha is much light.
        let rings = [(1.0, 0.22), (0.75, 0.08), (0.4, 0.015), (0.0, 0.0)]
            .map(|(depth, alpha)| (-spread * depth, alpha));
        self.rings(colour, &rings);
    }

    /// A filled circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.rect(square(centre, radius), radius, colour);
    }

    /// The edge of a circle, `width` thick on its inside.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Color) {
        self.frame(square(centre, radius), radius, width, colour);
    }

    /// A soft light that reaches `spread` beyond a circle.
    pub fn halo(&mut self, centre: Vec2, radius: f32, spread: f32, colour: Color) {
        self.glow(square(centre, radius), radius, spread, colour);
    }

    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let (width, colour) = self.hairline(width, colour);
        let along = (to - from).normalize_or_zero();
        let (across, side) = (along.perp(), along.perp() * width / 2.0);
        self.outline.clear();
        self.outline.extend([
            (from - side, -along - across),
            (to - side, along - across),
            (to + side, along + across),
            (from + side, across - along),
        ]);
        self.fill(colour);
    }

    /// Lines from each point to the next.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, width, colour);
            to
        });
    }

    /// A filled convex polygon, with its corners in either order.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Color) {
        self.polygon_without(0.0, corners, colour);
    }

    /// The same, without the corners that lie within `gap` of the last that was kept.
    pub(crate) fn polygon_without(&mut self, gap: f32, corners: &[Vec2], colour: Color) {
        let outline = &mut self.outline;
        outline.clear();
        for &corner in corners {
            if (outline.last()).is_none_or(|last| last.0.distance_squared(corner) >= gap * gap) {
                outline.push((corner, Vec2::ZERO));
            }
        }
        let [(first, _), _, .., (last, _)] = outline[..] else {
            return;
        };
        let sides = outline.windows(2).map(|it| it[0].0.perp_dot(it[1].0));
        let turn = (sides.sum::<f32>() + last.perp_dot(first)).signum();
        let normal = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().perp() * turn;
        let mut before = normal(last, first);
        for at in 0..outline.len() {
            let after = normal(outline[at].0, outline.get(at + 1).map_or(first, |it| it.0));
            outline[at].1 = (before + after) / (1.0 + before.dot(after)).max(0.25);
            before = after;
        }
        self.fill(colour);
    }

    /// A rectangle whose colour changes from its bottom to its top.
    pub fn gradient(&mut self, rect: Rect, bottom: Color, top: Color) {
        let first = self.triangles.next_index();
        let (min, max) = (self.place(rect.min), self.place(rect.max));
        let (bottom, top) = (self.paint(bottom), self.paint(top));
        self.triangles.corners([min, min.with_x(max.x)], bottom);
        self.triangles.corners([max, max.with_x(min.x)], top);
        self.triangles.fan(first, 4);
    }

    /// A line under a pixel wide is drawn a pixel wide and fainter.
    fn hairline(&self, width: f32, colour: Color) -> (f32, Color) {
        let drawn = width.max(self.pixel());
        (drawn, colour.with_alpha(colour.alpha() * width / drawn))
    }

    /// Makes the outline that of a rectangle with round corners.
    fn round(&mut self, rect: Rect, radius: f32) {
        self.outline.clear();
        let radius = radius.min(rect.half_size().min_element());
        let outward = [
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
        ];
        if radius < self.pixel() {
            let corners = outward.map(|out| (rect.center() + rect.half_size() * out, out));
            return self.outline.extend(corners);
        }
        let steps = ((radius / self.pixel()).sqrt().ceil() as usize).min(MOST_STEPS);
        let turn = TURNS[steps];
        for (corner, mut out) in
            outward
                .into_iter()
                .zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y])
        {
            let centre = rect.center() + (rect.half_size() - radius) * corner;
            for _ in 0..=steps {
                self.outline.push((centre + out * radius, out));
                out = turn.rotate(out);
            }
        }
    }

    fn fill(&mut self, colour: Color) {
        let (first, edge) = (self.triangles.next_index(), self.pixel() / 2.0);
        self.rings(colour, &[(-edge, 1.0), (edge, 0.0)]);
        self.triangles.fan(first, self.outline.len() as u32);
    }

    /// Copies of the outline, each so far out and so opaque, with the bands between filled.
    fn rings(&mut self, colour: Color, rings: &[(f32, f32)]) {
        let (count, paint) = (self.outline.len() as u32, self.paint(colour));
        for (ring, &(distance, opacity)) in rings.iter().enumerate() {
            let first = self.triangles.next_index();
            let colour = paint.with_alpha(paint.alpha * opacity);
            let (origin, unit) = (self.origin, self.unit);
            let place = |&(point, out): &(Vec2, Vec2)| origin + (point + out * distance) * unit;
            self.triangles
                .corners(self.outline.iter().map(place), colour);
            if ring > 0 {
                self.triangles.band(first - count, first, count);
            }
        }
    }
}

fn square(centre: Vec2, radius: f32) -> Rect {
    Rect {
        min: centre - radius,
        max: centre + radius,
    }
}
