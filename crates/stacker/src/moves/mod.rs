//! Every placement that key presses can reach.

pub(crate) mod batch;
mod flood;
pub(crate) mod low;
mod moveset;
mod single;
mod spins;
#[cfg(test)]
mod tests;
mod turns;

pub use self::{
    moveset::{Moveset, Steering},
    single::Moves,
};
