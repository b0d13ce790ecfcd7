//! A ruleset gives its times in milliseconds.

use sim::Ticks;

/// The nearest number of ticks to some milliseconds.
pub(super) fn ticks(milliseconds: u16) -> Ticks {
    Ticks::from_seconds(f32::from(milliseconds) / 1000.0)
}
