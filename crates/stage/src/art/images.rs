//! Art as images, which a menu can clip and scroll as it cannot a canvas.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap};

use super::faces::{Face, Mood};
use super::pictures::{BACKDROP, BACKDROP_UNIT, backdrop, patches};
use super::shapes::{Art, Patch};

/// Faces and pictures reach this far from their middles.
const REACH: f32 = 1.6;

/// A bot's face, so many pixels square.
pub fn face_image(bot: &str, mood: Mood, pixels: u32) -> Image {
    let mut sheet = Sheet::square(pixels);
    Face::of(bot).draw(Vec2::ZERO, mood, |patch, moved| sheet.fill(patch, moved));
    sheet.into_image()
}

/// A picture, so many pixels square.
pub fn picture_image(name: &str, pixels: u32) -> Image {
    let mut sheet = Sheet::square(pixels);
    patches(name)
        .iter()
        .for_each(|patch| sheet.fill(patch, Vec2::ZERO));
    sheet.into_image()
}

/// Rectangles on a backdrop, of which `focus` is in the middle and as large as fits. The backdrop
/// goes on to either side, in mirror image.
pub fn scene_image(name: &str, focus: Rect, shapes: &[(Rect, Color)], pixels: UVec2) -> Image {
    let unit = (pixels.as_vec2() / focus.size()).min_element();
    let mut sheet = Sheet::new(pixels, unit);
    let seen = Rect::from_center_size(focus.center(), pixels.as_vec2() / unit);
    let place = sheet.1.pre_translate(-focus.center().x, -focus.center().y);
    if let Some(backdrop) = backdrop(name) {
        let ([top, bottom], width) = (backdrop.sky.map(LinearRgba::from), sheet.0.width() as usize);
        for (row, line) in sheet.0.pixels_mut().chunks_mut(width).enumerate() {
            let depth = (BACKDROP.y - seen.max.y + row as f32 / unit) / (2.0 * BACKDROP.y);
            let sky = top.mix(&bottom, depth.clamp(0.0, 1.0));
            line.fill(ink(sky.into()).premultiply());
        }
        let copies = (seen.half_size().x / BACKDROP.x / 2.0 + 0.49).min(8.0) as i32;
        for copy in -copies..=copies {
            let facing = if copy % 2 == 0 { 1.0 } else { -1.0 };
            let moved = place.pre_translate(2.0 * BACKDROP.x * copy as f32, 0.0);
            sheet.1 = moved.pre_scale(facing * BACKDROP_UNIT, BACKDROP_UNIT);
            backdrop
                .shapes
                .iter()
                .for_each(|patch| sheet.fill(patch, Vec2::ZERO));
        }
    }
    for &(Rect { min, max }, colour) in shapes {
        if let Some(rect) = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y)
            .and_then(|it| it.transform(place))
        {
            // On whole pixels, which is crisper and far quicker.
            let mut paint = paint(colour);
            paint.anti_alias = false;
            let [left, top] = [rect.left(), rect.top()].map(f32::round);
            let [width, height] = [rect.width(), rect.height()].map(|it| it.floor().max(1.0));
            let snapped = tiny_skia::Rect::from_xywh(left, top, width, height);
            sheet
                .0
                .fill_rect(snapped.unwrap_or(rect), &paint, default(), None);
        }
    }
    sheet.into_image()
}

fn ink(colour: Color) -> tiny_skia::ColorU8 {
    let [red, green, blue, alpha] = colour.to_srgba().to_u8_array();
    tiny_skia::ColorU8::from_rgba(red, green, blue, alpha)
}

fn paint(colour: Color) -> Paint<'static> {
    let (mut paint, ink) = (Paint::default(), ink(colour));
    paint.set_color_rgba8(ink.red(), ink.green(), ink.blue(), ink.alpha());
    paint
}

/// Lines from left to right through heights from 0 to 1, each in its colour.
pub fn graph_image(lines: &[(Vec<f32>, Color)], pixels: UVec2, thickness: f32) -> Image {
    let (mut art, room) = (Art::default(), pixels.as_vec2() - thickness * 2.0);
    for (heights, colour) in lines {
        let last = heights.len().max(2) as f32 - 1.0;
        let place = |(at, &height)| (Vec2::new(at as f32 / last, height) - 0.5) * room;
        let points: Vec<_> = heights.iter().enumerate().map(place).collect();
        art.line(&points, thickness, *colour);
    }
    let mut sheet = Sheet::new(pixels, 1.0);
    art.iter().for_each(|patch| sheet.fill(patch, Vec2::ZERO));
    sheet.into_image()
}

/// Pixels, with the origin in the middle and y up.
struct Sheet(Pixmap, tiny_skia::Transform);

impl Sheet {
    fn new(pixels: UVec2, unit: f32) -> Self {
        let UVec2 { x, y } = pixels.clamp(UVec2::ONE, UVec2::splat(2048));
        let place = tiny_skia::Transform::from_scale(unit, -unit);
        let place = place.post_translate(x as f32 / 2.0, y as f32 / 2.0);
        Self(Pixmap::new(x, y).expect("it has a size"), place)
    }

    fn square(pixels: u32) -> Self {
        Self::new(UVec2::splat(pixels), pixels as f32 / 2.0 / REACH)
    }

    fn fill(
        &mut self,
        Patch {
            corners, colour, ..
        }: &Patch,
        moved: Vec2,
    ) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].x, corners[0].y);
        corners.iter().for_each(|to| path.line_to(to.x, to.y));
        if let Some(path) = path.finish() {
            (self.0).fill_path(
                &path,
                &paint(*colour),
                FillRule::Winding,
                self.1.pre_translate(moved.x, moved.y),
                None,
            );
        }
    }

    fn into_image(self) -> Image {
        let size = Extent3d {
            width: self.0.width(),
            height: self.0.height(),
            ..default()
        };
        let straight = self.0.pixels().iter().map(|pixel| pixel.demultiply());
        let bytes = straight.flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()]);
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
        Image::new(size, TextureDimension::D2, bytes.collect(), format, usage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_shows_its_mood_and_a_bot_with_none_is_a_robot() {
        let pixels = |bot, mood| face_image(bot, mood, 48).data;
        assert_ne!(pixels("rookie", Mood::Calm), pixels("rookie", Mood::Sad));
        assert_ne!(pixels("rookie", Mood::Calm), pixels("robot", Mood::Calm));
        assert_eq!(pixels("mine", Mood::Glad), pixels("robot", Mood::Glad));
    }
}
