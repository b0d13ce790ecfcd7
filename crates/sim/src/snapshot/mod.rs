//! State is data: a match can be copied, saved, restored and hashed, whatever its game.

mod copy;
mod hash;
mod plans;
mod rollback;
mod seat;

pub use copy::{Snapshot, StoredSnapshot};
pub use hash::Hash;
pub use plans::{PlanKind, Planned, Plans, PlansOnShow};
pub use rollback::{Correction, roll_back};
pub use seat::StoredSeat;
