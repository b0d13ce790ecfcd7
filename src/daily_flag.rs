//! The flag that plays a daily challenge, on the command line and in a link.

use clap::{Arg, Command};

/// Adds `--daily` to a command that has the flags of a set-up, with none of which it goes.
pub(crate) fn with_daily_flag(command: Command) -> Command {
    let others = command.get_arguments().filter(|flag| !flag.is_positional());
    let daily = Arg::new("daily")
        .long("daily")
        .value_name("DATE")
        .num_args(0..=1)
        .default_missing_value("today")
        .conflicts_with_all(others.map(|flag| flag.get_id().clone()))
        .help("Plays the daily challenge: today's, or that of a date such as 2027-01-31");
    command.arg(daily)
}
