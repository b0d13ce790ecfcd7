//! Finds the paddle's best way along its lane, past everything that is about to reach it.
//!
//! The lane is cut into places and the next second into steps. Balls, capsules and the boss's fire
//! put rewards and penalties on that table, and one backward pass finds the richest path.

use std::ops::RangeInclusive;

use physics::{Paddle, TICK_SECONDS};

const PLACES: usize = 64;
const STEPS: usize = 40;
/// Ticks in a step. The route is found again this often.
pub(super) const STEP_TICKS: u32 = 4;
/// What a place of distance costs, so that the paddle moves only for a reason.
const EFFORT: f32 = 0.0005;

/// What it is worth to be at each place at each step.
pub(super) struct Timetable {
    rewards: [[f32; PLACES]; STEPS],
    last_step: usize,
    /// Units from the middle to the last place.
    travel: f32,
    /// Units between two places.
    spacing: f32,
    /// Places that the paddle can move in a step.
    stride: usize,
}

impl Timetable {
    /// An empty table for a paddle that moves at `speed` units a second.
    pub(super) fn new(paddle: &Paddle, speed: f32) -> Self {
        let travel = paddle.travel().max(1.0);
        let spacing = 2.0 * travel / (PLACES - 1) as f32;
        let stride = (speed * TICK_SECONDS * STEP_TICKS as f32 / spacing) as usize;
        Self {
            rewards: [[0.0; PLACES]; STEPS],
            last_step: 0,
            travel,
            spacing,
            stride: stride.clamp(1, PLACES),
        }
    }

    pub(super) fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Adds `worth` for being within `reach` of `x` at each step that ends within `ticks` from now.
    /// A reward beyond the table goes on its last step, so that the paddle sets out in good time.
    pub(super) fn add(&mut self, ticks: RangeInclusive<u32>, x: f32, reach: f32, worth: f32) {
        let step = |ticks: u32| ((ticks / STEP_TICKS) as usize).saturating_sub(1);
        let (first, last) = (step(*ticks.start()), step(*ticks.end()).min(STEPS - 1));
        let low = ((x - reach + self.travel) / self.spacing).ceil();
        let high = ((x + reach + self.travel) / self.spacing + 1.0) as usize;
        if first >= STEPS && worth < 0.0 {
            return;
        }
        let worth = if first >= STEPS { worth * 0.1 } else { worth };
        for rewards in &mut self.rewards[first.min(last)..=last] {
            rewards
                .iter_mut()
                .take(high)
                .skip(low as usize)
                .for_each(|reward| *reward += worth);
        }
        self.last_step = self.last_step.max(last);
    }

    /// The place to be at the end of each step, starting from `x`.
    pub(super) fn best_route(&mut self, x: f32) -> impl Iterator<Item = f32> {
        for step in (0..self.last_step).rev() {
            let onward = self.best_within_stride(self.rewards[step + 1]);
            self.rewards[step]
                .iter_mut()
                .zip(onward)
                .for_each(|(reward, onward)| *reward += onward);
        }
        let mut here = (((x + self.travel) / self.spacing + 0.5) as usize).min(PLACES - 1);
        let (stride, spacing, travel) = (self.stride, self.spacing, self.travel);
        self.rewards[..=self.last_step].iter().map(move |rewards| {
            // Moving now is a little cheaper than moving later, so the paddle is early, not late.
            let worth = |place: usize| rewards[place] - 0.5 * EFFORT * place.abs_diff(here) as f32;
            let within = here.saturating_sub(stride)..=(here + stride).min(PLACES - 1);
            here = within
                .max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
                .unwrap_or(here);
            here as f32 * spacing - travel
        })
    }

    /// For each place, the best of `values` that one step reaches, less the effort of going.
    fn best_within_stride(&self, mut values: [f32; PLACES]) -> [f32; PLACES] {
        let mut covered = 0;
        while covered < self.stride {
            let shift = (covered + 1).min(self.stride - covered);
            let (before, cost) = (values, EFFORT * shift as f32);
            for (value, other) in values[shift..].iter_mut().zip(before) {
                *value = value.max(other - cost);
            }
            for (value, other) in values.iter_mut().zip(&before[shift..]) {
                *value = value.max(other - cost);
            }
            covered += shift;
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Tuning;
    use sim::RulesFile;

    fn table() -> Timetable {
        Timetable::new(
            &Tuning::read(None, "campaign")
                .unwrap()
                .paddle(physics::Facing::Up),
            1200.0,
        )
    }

    fn place_at(table: &mut Timetable, ticks: u32) -> f32 {
        table
            .best_route(0.0)
            .nth((ticks / STEP_TICKS) as usize - 1)
            .unwrap()
    }

    #[test]
    fn a_capsule_is_fetched_only_if_the_ball_can_be_reached_afterwards() {
        for (ball_ticks, fetched) in [(100, true), (48, false)] {
            let mut table = table();
            table.add(40..=40, -200.0, 30.0, 5.0);
            table.add(ball_ticks..=ball_ticks, 200.0, 30.0, 100.0);
            assert_eq!(place_at(&mut table, 40) < -160.0, fetched);
        }
    }

    #[test]
    fn two_balls_that_come_together_are_both_covered() {
        let mut table = table();
        table.add(60..=60, 100.0, 35.0, 20.0);
        table.add(60..=60, 150.0, 35.0, 20.0);
        assert!((115.0..=135.0).contains(&place_at(&mut table, 60)));
    }

    #[test]
    fn the_paddle_steps_out_from_under_a_threat() {
        let mut table = table();
        table.add(20..=40, 0.0, 50.0, -5.0);
        assert!(place_at(&mut table, 32).abs() > 50.0);
    }
}
