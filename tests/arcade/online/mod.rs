//! Online play: over simulated links, and between real programs on loopback.

mod feel;
mod mishaps;
mod party;
mod programs;
