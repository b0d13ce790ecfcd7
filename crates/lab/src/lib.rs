//! Matches without a window: `match`, `bots`, `tournament`, `tune` and `bench`.
//!
//! It knows games only through the catalogue, so a new game gets all of them.

mod bench;
mod bots;
mod flags;
mod matches;
mod pool;
mod progress;
mod table;
#[cfg(test)]
mod testing;
mod tournament;
mod tune;

use sim::CommandLine;

/// The lab's commands, for the program to offer.
pub const COMMANDS: &[CommandLine] = &[
    matches::COMMAND,
    bots::COMMAND,
    tournament::COMMAND,
    tune::COMMAND,
    bench::COMMAND,
];

/// Standard deviations either side of a 95% interval.
const Z_95: f64 = 1.96;
