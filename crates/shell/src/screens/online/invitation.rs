//! A room's code, link and QR code, for a friend to read, type or scan.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use net::Link;
use qrcodegen::{QrCode, QrCodeEcc};
use stage::theme::{DIM, GOLD, TEXT};

use crate::widgets::{Shape, across, breaks_anywhere, display, down, text};

/// The white modules round a QR code, which a camera needs.
const MARGIN: i32 = 4;

/// With a `port`, this program is the room's server, and says so.
pub(super) fn invitation(
    link: &Link,
    port: Option<u16>,
    shape: Shape,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let side = px(shape.pick(205, 104, 124));
    let square = Node {
        width: side,
        height: side,
        flex_shrink: 0.0,
        ..default()
    };
    let picture = qr_code(&link.to_string())
        .map(|it| images.add(it))
        .unwrap_or_default();
    let note = match port {
        Some(port) => format!("This computer listens on port {port} until you leave the room."),
        None => "Whoever has the link can come in.".into(),
    };
    let words = children![
        text("Send a friend the link", shape.pick(17.0, 14.0, 14.0), DIM),
        display(link.code.to_string(), shape.pick(24.0, 16.0, 16.0), GOLD),
        (
            text(link.to_string(), shape.pick(16.0, 14.0, 14.0), TEXT),
            breaks_anywhere()
        ),
        text(note, shape.pick(15.0, 14.0, 14.0), DIM),
    ];
    (
        across(shape.pick(16.0, 8.0, 8.0)),
        children![
            (square, ImageNode::new(picture)),
            (down(shape.pick(10.0, 3.0, 3.0)), words)
        ],
    )
}

/// One pixel for each module.
fn qr_code(text: &str) -> Option<Image> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let span = || -MARGIN..code.size() + MARGIN;
    let pixel = |(x, y)| {
        if code.get_module(x, y) {
            [0, 0, 0, 255]
        } else {
            [255; 4]
        }
    };
    let pixels = span()
        .flat_map(|y| span().map(move |x| (x, y)))
        .flat_map(pixel);
    let side = span().len() as u32;
    let size = Extent3d {
        width: side,
        height: side,
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        size,
        TextureDimension::D2,
        pixels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Some(Image {
        sampler: ImageSampler::nearest(),
        ..image
    })
}
