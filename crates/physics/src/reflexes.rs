//! What the paddle bots of both games share: a limited hand and human error.

use serde::{Deserialize, Serialize};
use sim::{Reaction, check_ranges};

use crate::paddle::PaddleIntent;
use crate::sweep::TICK_SECONDS;

/// How a bot moves its paddle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandLimits {
    /// Units a second. The rules' own limit holds as well.
    pub speed: f32,
    /// Units from its goal within which it holds still.
    pub dead_zone: f32,
}

impl HandLimits {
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

    /// Checks it and the other reflexes that every paddle bot's profile has.
    pub fn check_with(
        &self,
        reaction_ms: f32,
        catch_up: f32,
        aim_error: f32,
    ) -> Result<(), String> {
        Reaction(reaction_ms).check()?;
        check_ranges([
            ("catch_up", catch_up, 0.0..=1.0),
            ("speed", self.speed, 10.0..=5000.0),
            ("dead_zone", self.dead_zone, 0.0..=200.0),
            ("aim_error", aim_error, 0.0..=500.0),
        ])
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

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(500))]
        #[test]
        fn a_hand_comes_to_rest_without_jitter(
            goal in -250.0..250.0_f32,
            speed in 200.0..3000.0_f32,
            dead_zone in prop_oneof![Just(0.0), 0.0..20.0_f32],
        ) {
            let (hand, mut paddle) = (HandLimits { speed, dead_zone }, left_paddle());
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
