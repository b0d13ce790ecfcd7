//! The evaluation: makes sixteen placements at once, and scores what they earn and leave.

mod counts;
mod detail;
mod digging;
pub(super) mod inputs;
mod lock;
pub(super) mod network;
pub(super) mod observe;
pub(super) mod outlook;
pub(super) mod rival;
mod score;
mod shape;
pub(super) mod size;
mod task;
mod tower;

pub(super) use self::task::{Children, DEATH, Judge, Play};
