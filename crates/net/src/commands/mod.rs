//! `arcade serve`, `arcade host` and `arcade join`.

mod flags;
mod serve;
mod windowless;

pub use flags::{Asked, host, join};
pub use serve::SERVE;
pub use windowless::play_one_match;
