//! The boss, who takes aim at the paddle, and then fires. It fights harder in each phase.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Ticks;

use super::tuning::{BossPhase, HALF_FIELD, Tuning};

pub(crate) const BOSS_CENTRE: Vec2 = Vec2::new(0.0, 160.0);
pub(crate) const BOSS_RADIUS: f32 = 62.0;
/// Where its fire comes from.
pub(crate) const BOSS_MOUTH: Vec2 = Vec2::new(0.0, BOSS_CENTRE.y - BOSS_RADIUS / 2.0);

/// A boss that is still standing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Boss {
    /// Hits still to take.
    pub hits: u8,
    pub hits_at_first: u8,
    pub until_fire: Ticks,
    /// While it warns of a volley: where along the paddle's lane it aims, and the phase that it was in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<(i16, u8)>,
}

impl Boss {
    pub(super) fn new(hits: u8, tuning: &Tuning) -> Self {
        Self {
            hits,
            hits_at_first: hits,
            until_fire: tuning.waits.fireball,
            aim: None,
        }
    }

    /// From 1, when it is whole.
    pub(crate) fn health(&self) -> f32 {
        f32::from(self.hits) / f32::from(self.hits_at_first.max(self.hits).max(1))
    }

    /// From 0. Each of the rules' phases lasts for an equal share of its hits.
    pub(crate) fn phase(&self, tuning: &Tuning) -> usize {
        let taken = usize::from(self.hits_at_first.saturating_sub(self.hits));
        taken * tuning.boss_phases.len() / usize::from(self.hits_at_first.max(1))
    }

    /// Where its next volley will cross the lane of a paddle that is at `paddle` now. Under rules
    /// with no phases, one fireball goes to wherever the paddle is when it is fired.
    pub(crate) fn targets(&self, paddle: Vec2, tuning: &Tuning) -> Vec<Vec2> {
        let phase = |(x, phase): (i16, u8)| {
            Some((f32::from(x), tuning.boss_phases.get(usize::from(phase))?))
        };
        let Some((aim, BossPhase { volley, .. })) = self.aim.and_then(phase) else {
            return vec![paddle];
        };
        let inward = if aim > 0.0 { -1.0 } else { 1.0 };
        let places = volley.iter().map(|offset| aim + offset * inward);
        places
            .filter(|x| x.abs() < HALF_FIELD.x)
            .map(|x| paddle.with_x(x))
            .collect()
    }

    /// Takes one tick, and gives the targets that it fires at.
    pub(super) fn tick(&mut self, paddle: Vec2, tuning: &Tuning) -> Vec<Vec2> {
        self.until_fire = self.until_fire - Ticks(1);
        let phase = self.phase(tuning);
        if (tuning.boss_phases.get(phase)).is_some_and(|it| self.until_fire <= it.warning) {
            self.aim.get_or_insert((paddle.x as i16, phase as u8));
        }
        if self.until_fire > Ticks(0) {
            return Vec::new();
        }
        let targets = self.targets(paddle, tuning);
        let wait = tuning.waits.fireball.seconds() * (1.0 + self.health()) / 2.0;
        (self.until_fire, self.aim) = (Ticks::from_seconds(wait), None);
        targets
    }
}

#[cfg(test)]
mod tests {
    use sim::RulesFile;

    use super::*;

    #[test]
    fn each_phase_fires_more_and_only_where_it_has_warned() {
        let tuning = Tuning::read(None, "campaign").unwrap();
        let volleys = [16, 8, 2].map(|hits| {
            let (mut boss, mut warned) = (
                Boss {
                    hits,
                    ..Boss::new(16, &tuning)
                },
                Vec::new(),
            );
            for tick in 0.. {
                let paddle = Vec2::new(tick as f32 / 10.0, -288.0);
                let fired = boss.tick(paddle, &tuning);
                if !fired.is_empty() {
                    assert!(warned.len() >= 80 && warned.iter().all(|it| *it == fired));
                    return fired.len();
                }
                warned.extend(boss.aim.map(|_| boss.targets(paddle, &tuning)));
            }
            unreachable!()
        });
        assert_eq!(volleys, [1, 2, 3]);
    }
}
