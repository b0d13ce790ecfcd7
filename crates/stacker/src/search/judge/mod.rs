//! The evaluation: makes sixteen placements at once, and scores what they earn and leave.

mod counts;
mod digging;
pub(super) mod inputs;
mod lock;
pub(super) mod network;
pub(super) mod observe;
pub(super) mod outlook;
mod score;
mod shape;
mod task;

pub(super) use self::task::{Children, DEATH, Judge, Play};
