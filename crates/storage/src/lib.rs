//! What lasts from one run to the next: the data folder, safe writes and the browser's store.
//!
//! [`files`] reads people's files and replaces ours whole. A [`Document`] is a small JSON file with
//! a format version, and the [`Writer`] keeps the disk away from the frame.

mod document;
mod error;
pub mod files;
mod writer;

pub use document::{Document, check_version, set_aside, unused_path};
pub use error::{Error, ensure, printable};
pub use files::DataFolder;
pub use writer::Writer;
