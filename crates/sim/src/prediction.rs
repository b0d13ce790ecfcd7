//! A match that runs ahead of what is known of it, and so plays some ticks more than once.

use bevy::prelude::*;

use crate::ticks::{TICKS_PER_SECOND, Ticks};

/// An incident that a correction moves by no more than this is still the same one.
const SLACK: Ticks = Ticks(12);
/// No correction reaches further back.
const MEMORY: Ticks = Ticks(3 * TICKS_PER_SECOND);

/// On a match that may be [rolled back](crate::roll_back). It tells of each incident once, however
/// often its tick is played, and it never waits for a bot.
#[derive(Component, Default)]
pub struct Predicted {
    told: Vec<Told>,
}

struct Told {
    tick: Ticks,
    key: u64,
    /// Whether it has been rolled back, and has not happened again.
    is_undone: bool,
}

impl Predicted {
    pub(crate) fn undo_after(&mut self, tick: Ticks) {
        for told in &mut self.told {
            told.is_undone |= told.tick > tick;
        }
    }

    /// Notes an incident, whose `key` says where it is and of what kind.
    pub(crate) fn is_news(&mut self, tick: Ticks, key: u64) -> bool {
        self.told.retain(|told| told.tick + MEMORY >= tick);
        let gap = |told: &Told| told.tick.0.abs_diff(tick.0);
        let same = (self.told.iter_mut())
            .filter(|told| told.is_undone && told.key == key && gap(told) <= SLACK.0)
            .min_by_key(|told| gap(told));
        let now = Told {
            tick,
            key,
            is_undone: false,
        };
        if let Some(told) = same {
            *told = now;
            return false;
        }
        self.told.push(now);
        true
    }
}

/// While it exists, ticks are being played again, and controllers take no part in them.
#[derive(Resource)]
pub(crate) struct Repeating;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_incident_is_news_once_though_a_correction_moves_it_a_little() {
        let mut predicted = Predicted::default();
        assert!(predicted.is_news(Ticks(100), 1));
        predicted.undo_after(Ticks(90));
        assert!(predicted.is_news(Ticks(100), 2), "another kind");
        assert!(!predicted.is_news(Ticks(103), 1));
        assert!(predicted.is_news(Ticks(104), 1), "a second of its kind");
        predicted.undo_after(Ticks(90));
        assert!(predicted.is_news(Ticks(140), 1), "too far from either");
    }
}
