//! The faces, pictures and backdrops of `assets/art`: on a canvas in a match, and as images for the menus.

mod faces;
mod images;
mod pictures;
mod shapes;

pub use faces::Mood;
pub use images::{face_image, graph_image, picture_image, scene_image};
pub use pictures::{BACKDROP, has_picture};
