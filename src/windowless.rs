//! Stands for the window in a build without the `view` feature.

use std::path::PathBuf;

use clap::ArgMatches;
use sim::{Error, Games};

fn refusal() -> Error {
    Error::Failed(
        "this build has no window; `arcade --help` lists what it does without one.\n\
         To get the window, build without --no-default-features"
            .into(),
    )
}

pub(crate) fn open_menu(_: &Games) -> Result<(), Error> {
    Err(refusal())
}

pub(crate) fn open_match(_: &Games, _: &ArgMatches, _: bool) -> Result<(), Error> {
    Err(refusal())
}

pub(crate) fn open_screen(_: &Games, _: &'static str, _: Option<PathBuf>) -> Result<(), Error> {
    Err(refusal())
}

pub(crate) fn open_tournament(_: &Games, _: sim::WatchTournament) -> Result<(), Error> {
    Err(refusal())
}

pub(crate) fn open_room(_: &Games, _: net::commands::Asked) -> Result<(), Error> {
    Err(Error::Failed(
        "this build has no window; add --no-window, and a bot plays".into(),
    ))
}
