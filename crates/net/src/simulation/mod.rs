//! A server and its clients in one process, over simulated links and in simulated time. The tests
//! and the benchmarks play on it.

mod network;
mod party;

pub use network::Weather;
pub use party::{Guest, Party};
