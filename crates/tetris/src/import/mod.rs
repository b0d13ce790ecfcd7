//! TETR.IO's replays as ours.
//!
//! Such a file holds keys, and no placements. `model` plays them as TETR.IO does, which gives cues,
//! and `record` plays those in a match of ours. Both have to arrive at the file's own totals.

mod events;
mod file;
mod handling;
mod model;
mod options;
mod record;
mod round;
#[cfg(test)]
mod tests;
mod unread;

pub(crate) use file::ReplayFile;
pub(crate) use round::Importer;
