//! The faces and pictures of `assets/art`: on a canvas in a match, and as images for the menus.

mod faces;
mod images;
mod shapes;

pub use faces::Mood;
pub use images::{face_image, graph_image, has_picture, picture_image};
