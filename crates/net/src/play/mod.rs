//! One online match on one machine: the intents that have come, the truth that follows from them,
//! and the match that is shown ahead of it.

mod lane;
mod pace;
mod session;
mod shown;
mod truth;

pub use pace::Pause;
pub(crate) use session::{Hand, Session};
pub use shown::NetPlugin;
