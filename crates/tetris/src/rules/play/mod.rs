//! What a tick does to one seat's well: keys, gravity, locking, the next piece and garbage.

mod attacks;
mod controls;
mod cues;
mod dealing;
mod falling;
mod finesse;
mod locking;
mod well;

pub(super) use attacks::{LEAST_PRESSURE, deliver_garbage, pressure};
pub(super) use controls::press_keys;
pub(super) use dealing::bring_pieces;
pub(crate) use dealing::skip_countdown;
pub(super) use falling::lower_pieces;
