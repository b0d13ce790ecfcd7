//! Positions from outside: text boards, fumen strings and queues.

mod fumen;
mod quiz;
mod read;
#[cfg(test)]
mod tests;

pub(crate) use self::fumen::to_fumen;
pub(crate) use read::{MOST_QUEUED, PAGES, StartingPosition, read_queue};
