//! Positions from outside: text boards, fumen strings and queues.

mod fumen;
mod quiz;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::{MOST_QUEUED, PAGES, StartingPosition, read_queue};
pub(crate) use write::{placements_to_fumen, to_fumen};
