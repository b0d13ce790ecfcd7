//! The usual numbers of each mode.

use physics::{AngleLimits, Axis};
use sim::Ticks;

use super::terms::Mode;
use super::tuning::{BallTuning, CapsuleTuning, PaddleTuning, Tuning, Waits};
use crate::levels::Bonus;

impl Tuning {
    pub(crate) fn of(mode: Mode) -> Self {
        let mut tuning = Self::campaign();
        if mode != Mode::Campaign {
            tuning.waits.countdown = Ticks::from_seconds(3.0);
            tuning.waits.serve = Ticks::from_seconds(5.0);
            tuning.waits.after_loss = Ticks::from_seconds(3.0);
            tuning
                .capsules
                .drops
                .retain(|&(bonus, _)| bonus != Bonus::Life);
        }
        if mode == Mode::Duel {
            use Bonus::*;
            tuning.paddle.distance = 230.0;
            tuning.ball.first_pace = 260.0;
            tuning.ball.pace_per_second = 7.0;
            tuning.ball.top_pace = 1400.0;
            tuning.capsules.drops = vec![(Enlarge, 4), (Catch, 2), (Laser, 2), (Ball, 2)];
            tuning.capsules.lasting = in_ticks(&[(Enlarge, 12.0), (Catch, 12.0), (Laser, 3.0)]);
        }
        tuning
    }

    fn campaign() -> Self {
        use Bonus::*;
        let seconds = Ticks::from_seconds;
        Self {
            ball: BallTuning {
                radius: 5.5,
                limits: AngleLimits::new(Axis::Y, 4.0, 70.0),
                first_pace: 340.0,
                pace_per_level: 3.0,
                top_first_pace: 430.0,
                pace_per_second: 3.0,
                top_pace: 620.0,
                nudge_degrees: 8.0,
                most: 8,
            },
            paddle: PaddleTuning {
                half_length: 42.0,
                half_thickness: 7.0,
                distance: 288.0,
                speed: 1600.0,
                edge_degrees: 64.0,
            },
            capsules: CapsuleTuning {
                fall_speed: 150.0,
                pull_speed: 140.0,
                bolt_speed: 720.0,
                enlarged: 1.5,
                shrunk: 0.65,
                slowed: 0.65,
                hastened: 1.3,
                weak_share: 0.4,
                drops: vec![
                    (Enlarge, 23),
                    (Multiball, 22),
                    (Laser, 18),
                    (Catch, 16),
                    (Slow, 16),
                    (Life, 3),
                    (Exit, 2),
                ],
                lasting: in_ticks(&[
                    (Laser, 10.0),
                    (Enlarge, 20.0),
                    (Catch, 15.0),
                    (Slow, 12.0),
                    (Exit, 10.0),
                    (Floor, 10.0),
                    (Energy, 5.0),
                    (Explosive, 10.0),
                    (GoldRush, 20.0),
                    (Magnet, 20.0),
                    (Shrink, 15.0),
                    (Fast, 10.0),
                    (Weak, 10.0),
                    (Chaos, 10.0),
                    (Freeze, 1.0),
                    (Ghost, 15.0),
                    (Darkness, 10.0),
                    (Curse, 15.0),
                ]),
            },
            waits: Waits {
                countdown: Ticks(0),
                serve: seconds(60.0),
                catch: seconds(3.0),
                after_loss: seconds(1.2),
                after_level: seconds(1.5),
                reload: seconds(0.4),
                heal: seconds(4.0),
                enemy: seconds(6.0),
                fireball: seconds(3.0),
                nudge: seconds(5.0),
                recall: seconds(15.0),
                help: seconds(20.0),
                more_help: seconds(1.0),
                stalemate: None,
            },
            chaos_degrees: 50.0,
            enemy_speed: 55.0,
            fireball_speed: 230.0,
        }
    }
}

fn in_ticks(seconds: &[(Bonus, f32)]) -> Vec<(Bonus, Ticks)> {
    seconds
        .iter()
        .map(|&(bonus, seconds)| (bonus, Ticks::from_seconds(seconds)))
        .collect()
}
