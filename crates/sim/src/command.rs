//! Commands that a plugin adds to the program.

use clap::{ArgMatches, Command};

use crate::{Catalogue, Error, Games};

/// A subcommand of the program.
#[derive(Clone, Copy)]
pub struct CommandLine {
    /// Its name, flags and help.
    pub define: fn(&Catalogue) -> Command,
    /// Does it. Results go to standard output through `writeln!(…)?`, so a closed pipe is quiet.
    pub run: fn(&ArgMatches, &Games) -> Result<Next, Error>,
}

/// What the program does after a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Next {
    /// It exits.
    Exit,
    /// It opens the window on one of a game's [own screens](crate::GameInfo::screens).
    Screen {
        /// The screen's name.
        name: &'static str,
        /// A file for it to open.
        file: Option<std::path::PathBuf>,
    },
}
