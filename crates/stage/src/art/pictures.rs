//! Pictures and backdrops by name, and drawing them on a canvas.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use super::shapes::{Art, Patch};
use crate::canvas::{Canvas, LEAST_DETAIL};

/// From the middle of a backdrop to its top right corner.
pub const BACKDROP: Vec2 = Vec2::new(280.0, 320.0);
/// What `backdrops.toml` calls 1.
pub(super) const BACKDROP_UNIT: f32 = 100.0;
/// A backdrop of fewer pixels is only its sky.
const LEAST_SCENERY: f32 = 200.0;

static PICTURES: LazyLock<BTreeMap<String, Art>> = LazyLock::new(|| {
    let text = concat!(
        include_str!("../../../../assets/art/pictures.toml"),
        include_str!("../../../../assets/art/arkanoid.toml"),
    );
    toml::from_str(text).expect("it is ours")
});

static BACKDROPS: LazyLock<BTreeMap<String, Backdrop>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/art/backdrops.toml")).expect("it is ours")
});

/// The top of `backdrops.toml` explains these.
#[derive(Deserialize)]
pub(super) struct Backdrop {
    #[serde(deserialize_with = "read_sky")]
    pub sky: [Color; 2],
    pub shapes: Art,
}

fn read_sky<'de, D: serde::Deserializer<'de>>(input: D) -> Result<[Color; 2], D::Error> {
    let [top, bottom] = <[String; 2]>::deserialize(input)?.map(Srgba::hex);
    let both = top.and_then(|top| Ok([top.into(), bottom?.into()]));
    both.map_err(serde::de::Error::custom)
}

pub(super) fn backdrop(name: &str) -> Option<&'static Backdrop> {
    BACKDROPS.get(name)
}

pub(super) fn patches(picture: &str) -> &'static [Patch] {
    PICTURES.get(picture).map_or(&[], |art| art)
}

/// Whether `assets/art` has a picture of this name.
pub fn has_picture(name: &str) -> bool {
    PICTURES.contains_key(name)
}

impl Canvas {
    /// A picture of `assets/art`, with each of its units `scale` long.
    pub fn picture(&mut self, name: &str, centre: Vec2, scale: f32) {
        self.within(centre, scale, |canvas| {
            patches(name)
                .iter()
                .for_each(|patch| canvas.patch(patch, LEAST_DETAIL))
        });
    }

    /// A backdrop of `assets/art`, round the origin and out to [`BACKDROP`].
    pub fn backdrop(&mut self, name: &str) {
        let Some(Backdrop {
            sky: [top, bottom],
            shapes,
        }) = backdrop(name)
        else {
            return;
        };
        self.gradient(
            Rect::from_center_half_size(Vec2::ZERO, BACKDROP),
            *bottom,
            *top,
        );
        if 2.0 * BACKDROP.y > LEAST_SCENERY * self.pixel() {
            self.within(Vec2::ZERO, BACKDROP_UNIT, |canvas| {
                shapes
                    .iter()
                    .for_each(|patch| canvas.patch(patch, LEAST_DETAIL))
            });
        }
    }

    /// The colours of a backdrop's sky alone.
    pub fn sky(&mut self, name: &str, area: Rect) {
        if let Some(&Backdrop {
            sky: [top, bottom], ..
        }) = backdrop(name)
        {
            self.gradient(area, bottom, top);
        }
    }

    /// No side is simplified into one of more than `longest` pixels.
    pub(super) fn patch(&mut self, patch: &Patch, longest: f32) {
        let pixel = self.pixel();
        if patch.girth >= pixel * LEAST_DETAIL / 5.0 {
            // A chord of this length strays a tenth of a pixel from its arc, so small art is cheap.
            let gap = (patch.girth * pixel * 0.8).sqrt().min(longest * pixel);
            self.polygon_without(gap, &patch.corners, patch.colour);
        }
    }
}
