//! A long run on a terminal: its progress bar, and its warnings.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sim::printable;

/// A bar on standard error, if that is a terminal. It clears itself when it is dropped.
pub(crate) fn bar(matches: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} matches, {eta} left  {wide_msg}");
    ProgressBar::new(matches)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

pub(crate) fn warn(text: &str) {
    writeln!(io::stderr(), "warning: {}", printable(text)).ok();
}
