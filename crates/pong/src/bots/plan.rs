//! A bot's plan: where its paddle should be, and why.

use bevy::prelude::*;
use physics::{TICK_SECONDS, bell_curve};
use serde::{Deserialize, Serialize};
use sim::{BotKind, Dice};

use super::attack::{Shot, best_shot, lean_to_pick_up, middle_of_replies, run_up, stroke};
use super::forecast::Forecast;
use super::scene::{Scene, Sight};

/// Ticks between two forecasts.
const THOUGHT_TICKS: u8 = 6;
/// With less time than this before the ball arrives, a bot keeps to the shot that it has chosen.
const COMMITTED_SECONDS: f32 = 0.22;

/// What a bot is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stance {
    #[default]
    Recentring,
    Covering,
    Following,
    Predicting,
    Attacking,
}

/// What a bot means to do. Its hand acts on this, and the view draws it.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub stance: Stance,
    /// The height to which it is taking its paddle.
    pub goal: f32,
    /// The flight that it expects.
    pub path: Vec<Vec2>,
    /// The standard deviation of its error.
    pub doubt: f32,
    pub shot: Option<Shot>,
    /// Where the other returns that it weighed would arrive.
    pub weighed: Vec<Vec2>,
    /// The rally's hits when the ball began to come, while it does.
    approach: Option<u32>,
    /// This approach's error, in standard deviations.
    slip: f32,
    /// Whether it aims this return.
    aims: bool,
    /// The height at which it expects the ball, and the seconds until then.
    landing: Option<(f32, f32)>,
    until_thought: u8,
}

impl Plan {
    /// The height at which it expects a ball that it has foreseen, errors and all.
    pub(crate) fn expected_height(&self) -> Option<f32> {
        self.landing.map(|(height, _)| height)
    }

    #[inline]
    pub(super) fn update(&mut self, scene: &Scene, dice: &mut Dice) {
        let Scene { profile, sight, .. } = scene;
        let is_coming = sight.flight.velocity.x * scene.paddle.facing.sign() < 0.0;
        let approach = is_coming.then_some(sight.hits);
        if approach != self.approach {
            let (slip, aims) = (bell_curve(|| dice.unit()), dice.chance(profile.attack));
            *self = Self {
                approach,
                slip,
                aims,
                ..default()
            };
        }
        if scene.kind == BotKind::Planner {
            if self.until_thought == 0 {
                self.until_thought = THOUGHT_TICKS;
                if is_coming {
                    self.foresee(scene)
                } else {
                    self.cover(scene)
                }
            }
            self.until_thought -= 1;
        }
        if is_coming {
            self.meet(scene);
        } else if scene.kind != BotKind::Planner {
            self.goal = profile.habits.drift(sight.flight.position);
        }
    }

    fn foresee(&mut self, scene: &Scene) {
        let Scene { profile, sight, .. } = scene;
        let forecast = Forecast::of(scene.rules, sight.flight, scene.paddle, scene.centre, &[]);
        let Some(mut forecast) = forecast.filter(|_| profile.foresight > 0.0) else {
            return;
        };
        let distance = sight.flight.velocity.length() * forecast.seconds;
        self.doubt = profile.aim_error(sight.hits)
            + profile.doubt * distance / 100.0
            + profile.bounce_doubt * forecast.bounces as f32;
        forecast.arrival.position.y += self.slip * self.doubt;
        let seconds = forecast.seconds - scene.lag;
        self.landing = Some((forecast.arrival.position.y, seconds));
        if self.aims && (self.shot.is_none() || seconds > COMMITTED_SECONDS) {
            // What it will still doubt as the ball arrives.
            let last_doubt = profile.aim_error(sight.hits)
                + profile.doubt * sight.flight.velocity.length() * scene.lag / 100.0;
            self.shot = best_shot(
                scene,
                forecast.arrival,
                seconds,
                last_doubt,
                &mut self.weighed,
            );
        }
        self.path = forecast.path;
    }

    fn cover(&mut self, scene: &Scene) {
        let replies =
            middle_of_replies(scene, &mut self.path).filter(|_| scene.profile.cover > 0.0);
        self.stance = replies.map_or(Stance::Recentring, |_| Stance::Covering);
        let drift = scene.profile.habits.drift(scene.sight.flight.position);
        self.goal = replies.unwrap_or(0.0) * scene.profile.cover + drift;
    }

    #[inline]
    fn meet(&mut self, scene: &Scene) {
        let Scene {
            profile,
            sight: Sight { flight, hits, .. },
            ..
        } = scene;
        let seen = flight.position.y + flight.velocity.y * scene.lag * profile.catch_up;
        let mut ball = seen + self.slip * profile.aim_error(*hits);
        let mut seconds_left = 0.0;
        self.stance = Stance::Following;
        if let Some((height, seconds)) = &mut self.landing {
            // The paddle moves before the ball does, so its goal is for the end of this tick.
            *seconds -= TICK_SECONDS;
            (ball, seconds_left) = (ball.lerp(*height, profile.foresight), *seconds);
            self.stance = Stance::Predicting;
        } else {
            self.doubt = profile.aim_error(*hits);
        }
        let reach = scene.paddle.reach(flight.ball.radius);
        self.goal = match &self.shot {
            Some(shot) => {
                self.stance = Stance::Attacking;
                ball - shot.offset * reach + run_up(shot.stroke, seconds_left)
            }
            None => {
                let offset = lean_to_pick_up(scene).unwrap_or(profile.habits.offset(ball));
                // It strokes toward the nearer wall, since the room for a run-up is on the other side.
                let flick = stroke(scene, profile.habits.flick).copysign(ball);
                ball - offset * reach + run_up(flick, seconds_left)
            }
        };
    }
}
