//! Every placement that key presses can reach.

pub(crate) mod batch;
mod flood;
mod moveset;
mod single;
#[cfg(test)]
mod tests;

pub use self::{moveset::Moveset, single::Moves};
