//! `--board` and `--page`, which the commands share.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, value_parser};
use sim::Error;

use crate::position::{PAGES, StartingPosition};

pub(super) fn position_flags() -> [Arg; 2] {
    [
        Arg::new("board")
            .long("board")
            .value_name("FILE")
            .help("A text board or a fumen to start from"),
        Arg::new("page")
            .long("page")
            .value_name("N")
            .value_parser(value_parser!(u32).range(1..=i64::from(*PAGES.end())))
            .help("The fumen's page, from 1"),
    ]
}

/// The position that they name. It says so if that is the first page of several by default.
pub(super) fn read_position(flags: &ArgMatches) -> Result<StartingPosition, Error> {
    let page = flags.get_one("page").copied();
    let position = StartingPosition::read(text(flags, "board"), page)?;
    if page.is_none() && position.later_pages > 0 {
        let pages = position.later_pages + 1;
        writeln!(
            io::stderr(),
            "This is page 1 of {pages}; --page chooses another."
        )
        .ok();
    }
    Ok(position)
}

pub(super) fn text<'a>(flags: &'a ArgMatches, name: &str) -> Option<&'a str> {
    flags.get_one::<String>(name).map(String::as_str)
}
