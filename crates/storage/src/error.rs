//! Errors, worded for people.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why something could not be done. Its text is safe to print on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The command line or the set-up asks for something that does not exist.
    #[error("{}", printable_lines(.0))]
    Usage(String),
    /// A file cannot be read, written or understood.
    #[error("{}{}: {}", printable(&.path.to_string_lossy()), on_line(*.line), printable_lines(.cause))]
    File {
        /// The file.
        path: PathBuf,
        /// From 1.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A check failed, or the machine lacks something.
    #[error("{}", printable_lines(.0))]
    Failed(String),
    /// Standard output could not be written. A closed pipe ends the program quietly.
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
}

impl Error {
    /// Something is wrong with the file as a whole.
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::line(path, None, cause)
    }

    /// Something is wrong on a line of the file.
    pub fn line(path: impl AsRef<Path>, line: Option<usize>, cause: impl Display) -> Self {
        Self::File {
            path: path.as_ref().to_owned(),
            line,
            cause: cause.to_string(),
        }
    }

    /// `name` is none of the `valid` names of its `kind`.
    pub fn unknown(kind: &str, name: &str, valid: impl IntoIterator<Item: Display>) -> Self {
        let valid: Vec<_> = valid.into_iter().map(|name| name.to_string()).collect();
        let (name, valid) = (printable(name), valid.join(", "));
        Self::Usage(format!("unknown {kind} '{name}'; choose from {valid}"))
    }
}

/// Passes if something `holds`, for a check of something that has been read.
pub fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

/// Spells out control characters, so that someone else's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || turns_text(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn on_line(line: Option<usize>) -> String {
    line.map(|line| format!(", line {line}"))
        .unwrap_or_default()
}
