//! What the paddle bots of both games share: late eyes, a limited hand and human error.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{PaddleIntent, TICK_SECONDS};

/// Reaction time: hands back what it was shown some ticks ago. It stops allocating once full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delay<T>(VecDeque<T>);

impl<T> Default for Delay<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Delay<T> {
    /// Takes this tick's sight, and gives that of `ticks` ago: nothing, until it has watched so long.
    #[inline]
    pub fn pass(&mut self, sight: T, ticks: usize) -> Option<T> {
        if ticks == 0 {
            return Some(sight);
        }
        self.0.push_back(sight);
        let mut due = None;
        while self.0.len() > ticks {
            due = self.0.pop_front();
        }
        due
    }
}

/// How a bot moves its paddle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    /// Units a second. The rules' own limit holds as well.
    pub speed: f32,
    /// Units from its goal within which it holds still.
    pub dead_zone: f32,
}

impl Hand {
    /// One tick's move from `place` toward `goal`. It stops at the edge of the dead zone and never
    /// overshoots, so it neither jitters at rest nor stutters behind a slow ball.
    #[inline]
    pub fn follow(&self, place: f32, goal: f32) -> PaddleIntent {
        let distance = (goal - place).abs() - self.dead_zone;
        if distance <= 0.0 {
            return PaddleIntent::default();
        }
        PaddleIntent::toward(
            place
                + distance
                    .min(self.speed * TICK_SECONDS)
                    .copysign(goal - place),
        )
    }
}

/// An error with mean 0 and standard deviation 1, within ±3, from draws that are uniform in 0 to 1.
pub fn bell_curve(mut uniform: impl FnMut() -> f32) -> f32 {
    2.0 * (uniform() + uniform() + uniform()) - 3.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Position;
    use crate::tests::left_paddle;

    #[test]
    fn a_delay_shows_each_sight_that_many_ticks_late() {
        let mut delay = Delay::default();
        let seen: Vec<_> = (0..5).map(|tick| delay.pass(tick, 3)).collect();
        assert_eq!(seen, [None, None, None, Some(0), Some(1)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(500))]
        #[test]
        fn a_hand_comes_to_rest_without_jitter(
            goal in -250.0..250.0_f32,
            speed in 200.0..3000.0_f32,
            dead_zone in prop_oneof![Just(0.0), 0.0..20.0_f32],
        ) {
            let (hand, mut paddle) = (Hand { speed, dead_zone }, left_paddle());
            let mut position = Position::default();
            for tick in 0..200 {
                let intent = hand.follow(position.y, goal);
                let moved = paddle.slide(&mut position, intent).y;
                prop_assert!(moved * goal >= 0.0, "turned back");
                prop_assert!(tick < 170 || moved == 0.0, "still moving");
            }
            prop_assert!((position.y - goal).abs() <= dead_zone + 0.1);
        }
    }
}
