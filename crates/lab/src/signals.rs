//! Ctrl-C, and the other signals that end a run. None of them leaves an outside bot behind.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// As a shell reports a program that Ctrl-C has killed.
const KILLED_BY_CTRL_C: i32 = 130;

/// It is locked while bots are being stopped, so that no worker takes that for their forfeit.
static INTERRUPTED: Mutex<bool> = Mutex::new(false);

/// Whether the user has asked the run to stop.
pub(crate) fn interrupted() -> bool {
    *lock()
}

/// From now on, Ctrl-C asks the run to stop. A second one, or another signal, ends the program.
/// A signal that was ignored at the start, as under `nohup`, stays ignored.
#[cfg(unix)]
pub(crate) fn catch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let heeded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter();
    let heeded = heeded.filter(|&signal| !outside::is_signal_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGINT {
                on_ctrl_c();
            } else {
                let _locked = stop_bots();
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        }
    });
}

/// From now on, Ctrl-C asks the run to stop, and a second one ends the program.
#[cfg(not(unix))]
pub(crate) fn catch() {
    // It fails only if this was called before.
    ctrlc::set_handler(on_ctrl_c).ok();
}

fn on_ctrl_c() {
    let mut interrupted = stop_bots();
    if std::mem::replace(&mut *interrupted, true) {
        std::process::exit(KILLED_BY_CTRL_C);
    }
}

/// This also frees a worker that waits for a bot's answer with no time limit.
fn stop_bots() -> MutexGuard<'static, bool> {
    let interrupted = lock();
    outside::stop_all_bots();
    interrupted
}

fn lock() -> MutexGuard<'static, bool> {
    INTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner)
}
