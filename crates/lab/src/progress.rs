//! A long run on a terminal: its progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// As a shell reports a program that Ctrl-C has killed.
const KILLED_BY_CTRL_C: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C asks the run to stop, and a second one ends the program.
pub(crate) fn catch_interrupts() {
    let handler = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(KILLED_BY_CTRL_C);
        }
    };
    // It fails only if this was called before.
    ctrlc::set_handler(handler).ok();
}

pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar on standard error, if that is a terminal. It clears itself when it is dropped.
pub(crate) fn bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {wide_msg}");
    ProgressBar::new(games)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
