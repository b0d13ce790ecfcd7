//! One person's, or one bot's, place in a room.

mod arriving;
mod following;
mod hearing;
mod hosting;
mod line;
mod member;
mod news;
mod parting;
mod socket;
mod speaking;
#[cfg_attr(target_family = "wasm", path = "system_in_browser.rs")]
mod system;
mod visit;

pub use hosting::REMOTE;
pub use member::Client;
pub use news::News;
#[cfg(not(target_family = "wasm"))]
pub(crate) use socket::{Arrival, Socket};
pub use visit::Visit;
#[cfg(not(target_family = "wasm"))]
pub(crate) use visit::{Door, Venue};
