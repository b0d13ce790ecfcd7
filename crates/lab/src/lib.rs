//! Matches without a window: `match`, `bots`, `new-bot`, `rate`, `tournament`, `tune` and `bench`.
//!
//! It knows games only through the catalogue, so a new game gets all of them.

mod bench;
mod bots;
mod fingerprints;
mod flags;
mod matches;
mod new_bot;
mod odds;
mod pool;
mod progress;
mod rate;
mod signals;
mod statistics;
mod table;
#[cfg(test)]
mod testing;
mod tournament;
mod tune;

use sim::CommandLine;

#[doc(hidden)]
pub use matches::print_report;

/// The lab's commands, for the program to offer.
pub const COMMANDS: &[CommandLine] = &[
    matches::COMMAND,
    bots::COMMAND,
    new_bot::COMMAND,
    rate::COMMAND,
    odds::COMMAND,
    tournament::COMMAND,
    tune::COMMAND,
    bench::COMMAND,
];
