//! What `examples/judge` needs in order to fit a judge. It may change in any release.

pub use crate::file::JudgeFile;
pub use crate::scales::Scales;
pub use crate::side::{Side, Strength};
