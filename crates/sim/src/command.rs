//! What a command leaves the program to do.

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
