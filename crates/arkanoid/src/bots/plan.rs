//! A bot's plan: where its paddle should be once it has reacted, and why.

use bevy::prelude::*;
use physics::{Flight, Paddle, TICK_SECONDS, bell_curve};
use serde::{Deserialize, Serialize};
use sim::{Dice, Ticks};

use super::forecast::Forecast;
use super::hunt::Searched;
use super::profile::Profile;
use super::route::{STEP_TICKS, Timetable};
use super::shots::{self, Shot};
use super::sight::Scene;
use super::wants;
use crate::levels::Bonus;

/// A shot is chosen when the ball is no further off than this.
const AIMING_SECONDS: f32 = 1.2;
/// With less time than this, a short-sighted bot leaves a capsule and goes for the ball.
const DETOUR_TICKS: u32 = 30;
/// What it is worth to return the only ball, one of several, and a ball at the chosen point.
const LAST_BALL: f32 = 100.0;
const SPARE_BALL: f32 = 10.0;
const GOOD_AIM: f32 = 1.5;
/// The share of its reach within which a paddle is sure of a ball.
const SURE_REACH: f32 = 0.8;

/// What a bot means to do. Its hand acts on this, and the view draws it.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub goal: f32,
    pub fire: bool,
    /// Whether a ball is coming that it is following or has foreseen.
    pub is_meeting: bool,
    /// The flight that it expects of the next ball.
    pub path: Vec<Vec2>,
    pub shot: Option<Shot>,
    /// Where each capsule that it is going for will meet its paddle.
    pub fetching: Vec<f32>,
    /// Where its paddle will be when the hand hears of this.
    expected: Option<f32>,
    /// This approach's error, in standard deviations, and whether it aims this return.
    slip: f32,
    aims: bool,
    #[serde(default, skip_serializing_if = "Searched::is_empty")]
    searched: Searched,
}

impl Plan {
    /// Draws the mistakes of a new approach.
    pub(super) fn draw_errors(&mut self, profile: &Profile, dice: &mut Dice) {
        (self.slip, self.aims) = (bell_curve(|| dice.unit()), dice.chance(profile.attack));
    }

    /// Notes how far this tick's goal will take the paddle, once the hand has heard of it.
    #[inline]
    pub(super) fn expect_move(&mut self, profile: &Profile, paddle: &Paddle, centre: Vec2) {
        let from = self.expected.unwrap_or(centre.x);
        let step = profile.speed.min(paddle.max_speed) * TICK_SECONDS;
        self.expected = Some(from + (self.goal - from).clamp(-step, step));
    }

    /// Goes under the nearest ball that is coming, or else to the middle.
    #[inline]
    pub(super) fn follow(
        &mut self,
        profile: &Profile,
        paddle: &Paddle,
        centre: Vec2,
        flights: &[Flight],
    ) {
        let sign = paddle.facing.sign();
        let ahead = |flight: &Flight| (flight.position.y - centre.y) * sign;
        let coming = flights
            .iter()
            .filter(|flight| flight.velocity.y * sign < 0.0 && ahead(flight) > 0.0);
        let nearest = coming.min_by(|a, b| ahead(a).total_cmp(&ahead(b)));
        self.is_meeting = nearest.is_some();
        let habits = &profile.habits;
        let wait = || {
            flights
                .first()
                .map_or(0.0, |ball| habits.drift(ball.position.y))
        };
        self.goal = nearest.map_or_else(wait, |ball| {
            let seconds = (profile.catch_up * profile.reaction.0 / 1000.0)
                .min(ahead(ball) / ball.velocity.y.abs());
            ball.position.x + ball.velocity.x * seconds + self.slip * profile.aim_error
                - habits.lean * paddle.half_length
        });
    }

    /// A short-sighted bot follows a ball until it can foresee it.
    #[inline]
    pub(super) fn follow_unforeseen(
        &mut self,
        profile: &Profile,
        paddle: &Paddle,
        centre: Vec2,
        flights: &[Flight],
    ) {
        if is_short_sighted(profile) && self.path.is_empty() {
            let otherwise = self.goal;
            self.follow(profile, paddle, centre, flights);
            if self.is_meeting {
                self.fetching.clear();
            } else {
                self.goal = otherwise;
            }
        }
    }

    /// Flies the balls ahead, and takes the richest way past them and the capsules.
    pub(super) fn foresee(&mut self, scene: &Scene, dice: &mut Dice) {
        let (profile, paddle) = (scene.profile, scene.paddle);
        if profile.thorough {
            self.searched.look(scene);
        }
        let here = self.expected.unwrap_or(scene.centre.x);
        let mut table = Timetable::new(paddle, profile.speed);
        let (reach, error) = (
            paddle.reach(scene.rules.tuning.ball.radius),
            self.slip * profile.aim_error,
        );

        let arrivals = arrivals(scene);
        for (index, (ticks, forecast)) in arrivals.iter().enumerate() {
            let worth = if index + 1 == scene.flights.len() {
                LAST_BALL
            } else {
                SPARE_BALL
            };
            let x = forecast.flight.position.x + error;
            // The paddle's end will do where the middle cannot get there.
            table.add(*ticks..=ticks + STEP_TICKS, x, reach - 1.0, worth / 4.0);
            table.add(
                *ticks..=ticks + STEP_TICKS,
                x,
                reach * SURE_REACH,
                worth / 4.0,
            );
        }
        let next = arrivals.first();
        let contact = next.map(|(ticks, forecast)| {
            (
                *ticks,
                self.aim(scene, forecast, here, *ticks, dice) + error,
            )
        });
        match contact {
            Some((ticks, x)) => table.add(
                ticks..=ticks + STEP_TICKS,
                x,
                table.spacing() * 0.51,
                GOOD_AIM / 2.0,
            ),
            None => self.shot = None,
        }
        let capsules = wants::add_wants(scene, &mut table);

        let spacing = table.spacing();
        let route: Vec<f32> = table.best_route(here).collect();
        let place_at = |ticks: u32| {
            route[((ticks / STEP_TICKS) as usize)
                .saturating_sub(1)
                .min(route.len() - 1)]
        };
        self.fetching = capsules
            .into_iter()
            .filter(|&(ticks, x)| (place_at(ticks) - x).abs() < reach + 17.0)
            .map(|(_, x)| x)
            .collect();
        self.goal = match contact {
            // The table is too coarse to aim by, so the last stretch is exact.
            Some((_, x)) if (route[0] - x).abs() <= spacing => x,
            // A route is slower than the hand, and a ball that is foreseen late needs all its speed.
            Some((ticks, x))
                if is_short_sighted(profile)
                    && (ticks < DETOUR_TICKS || self.fetching.is_empty()) =>
            {
                x
            }
            None if route.len() == 1 => waiting_place(scene),
            _ => route[0],
        };
        if scene.boosts.has(Bonus::Ghost) {
            self.goal += if scene.now.0 / STEP_TICKS % 4 < 2 {
                0.0
            } else {
                (profile.dead_zone * 2.0 + 0.25).copysign(-self.goal)
            };
        }
        self.is_meeting = next.is_some_and(|(_, forecast)| {
            forecast
                .arrival()
                .is_some_and(|seconds| seconds < AIMING_SECONDS)
        });
        self.path = next
            .map(|(_, forecast)| forecast.path().collect())
            .unwrap_or_default();
    }

    /// Where the paddle's centre should be for the next ball.
    fn aim(
        &mut self,
        scene: &Scene,
        forecast: &Forecast,
        here: f32,
        ticks: u32,
        dice: &mut Dice,
    ) -> f32 {
        let (x, travel) = (forecast.flight.position.x, scene.paddle.travel());
        self.shot.take_if(|shot| !shot.is_for(scene, forecast));
        if self.shot.is_none() && self.aims && self.is_meeting {
            let range = scene.profile.speed * ticks as f32 * TICK_SECONDS * 0.8;
            self.shot = shots::best_shot(
                scene,
                &self.searched,
                forecast,
                here - range..=here + range,
                dice,
            );
        }
        // An unaimed ball is taken a little off centre, or it would go straight up for ever.
        let profile = scene.profile;
        let lean = self.slip.clamp(-1.0, 1.0) * profile.edge * scene.paddle.half_length * 0.6;
        // One that mostly follows does not lean where that would only undo its error.
        let error = self.slip * profile.aim_error;
        let undoes = is_short_sighted(profile) && (error - lean).abs() < error.abs();
        let unaimed = if undoes { x } else { x - lean };
        let unaimed = unaimed - profile.habits.lean * scene.paddle.half_length;
        self.shot
            .as_ref()
            .map_or(unaimed, |shot| shot.centre)
            .clamp(-travel, travel)
    }
}

/// Whether it foresees too little of a flight to set out in time.
fn is_short_sighted(profile: &Profile) -> bool {
    profile.foresight_seconds < AIMING_SECONDS
}

/// The balls that will reach the paddle, soonest first, each with the ticks that the hand will then have.
fn arrivals(scene: &Scene) -> Vec<(u32, Forecast)> {
    let mut arrivals: Vec<_> = (scene.flights.iter())
        // In a duel, a ball that is leaving comes back as the rival likes.
        .filter(|flight| {
            scene.rival.is_none() || flight.velocity.y * scene.paddle.facing.sign() < 0.0
        })
        .filter_map(|&flight| {
            let (wall, foes, lane) = (
                scene.wall.clone(),
                scene.foes.clone(),
                (scene.paddle, scene.centre),
            );
            let forecast = Forecast::of(
                scene,
                flight,
                wall,
                foes,
                lane,
                scene.profile.foresight_seconds,
            );
            // A ball stays in the list until the hand has heard the last of it.
            let ticks = (Ticks::from_seconds(forecast.arrival()?).0 + 2)
                .checked_sub(scene.profile.reaction.ticks().0)?;
            Some((ticks, forecast))
        })
        .collect();
    arrivals.sort_by_key(|&(ticks, _)| ticks);
    arrivals
}

/// Halfway between the middle and the lowest ball.
fn waiting_place(scene: &Scene) -> f32 {
    let ahead = |flight: &&Flight| (flight.position.y - scene.centre.y).abs();
    scene
        .flights
        .iter()
        .min_by(|a, b| ahead(a).total_cmp(&ahead(b)))
        .map_or(0.0, |ball| {
            ball.position.x / 2.0 + scene.profile.habits.drift(ball.position.y)
        })
}
