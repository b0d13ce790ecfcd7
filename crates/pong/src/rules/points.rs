//! Serves, points and the end of the match.

use bevy::prelude::*;
use physics::{Ball, Position, Spin, Velocity};
use serde::{Deserialize, Serialize};
use sim::{Dice, Highlight, Members, Outcome, Score, Seat, Ticks};

use super::{Happened, Mode, Owner, Pong, Tuning, What, facing};

/// How the point in play stands.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rally {
    /// The seat that the next serve goes to, and the time until then.
    pub serve: Option<(Seat, Ticks)>,
    /// By both sides.
    pub hits: u32,
    /// The most hits of any rally so far.
    pub longest: u32,
    /// The balls that went into a seat's goal in this tick. It is empty between ticks.
    #[serde(skip)]
    pub(super) missed: Vec<(Seat, Entity)>,
}

/// The balls that a seat has returned.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hits(pub u32);

impl Rally {
    pub(super) fn first(receiver: Seat, tuning: &Tuning) -> Self {
        Self {
            serve: Some((receiver, tuning.first_countdown)),
            hits: 0,
            longest: 0,
            missed: Vec::new(),
        }
    }

    pub(super) fn count_hit(&mut self) {
        self.hits = self.hits.saturating_add(1);
        self.longest = self.longest.max(self.hits);
    }
}

pub(super) fn judge_rallies(
    mut matches: Query<(Entity, &Pong, &Members, &mut Rally, &mut Dice)>,
    mut scores: Query<&mut Score>,
    mut balls: Query<(&mut Ball, &mut Position, &mut Velocity, &mut Owner)>,
    mut happened: MessageWriter<Happened>,
    mut highlights: MessageWriter<Highlight>,
    mut commands: Commands,
) {
    for (game, rules, members, mut rally, mut dice) in &mut matches {
        let (seats, in_play) = members.split_at(rules.paddles.len());
        if let Some((receiver, left)) = rally.serve {
            rally.serve = (left > Ticks(1)).then_some((receiver, left - Ticks(1)));
            if rally.serve.is_none()
                && let Ok((_, position, mut velocity, _)) = balls.get_mut(in_play[0])
            {
                velocity.0 = serve(&rules.tuning, receiver, &mut dice);
                happened.write(Happened {
                    game,
                    at: position.0,
                    what: What::Served,
                });
            }
        } else if rules.mode == Mode::Wall {
            if let Ok(mut score) = scores.get_mut(seats[0]) {
                score.0 = rally.hits.into();
            }
            let won = rules.goal.is_some_and(|goal| rally.hits >= goal);
            if won || !std::mem::take(&mut rally.missed).is_empty() {
                commands
                    .entity(game)
                    .insert(Outcome::finished(won.then_some(Seat(0))));
            }
        } else if !rally.missed.is_empty() {
            let mut left = in_play.len();
            for (loser, ball) in std::mem::take(&mut rally.missed) {
                let Ok([mut won, lost]) =
                    scores.get_many_mut([loser.rival(), loser].map(|seat| seats[seat.index()]))
                else {
                    continue;
                };
                won.0 = won.saturating_add(1);
                highlights.write(Highlight {
                    game,
                    seat: loser.rival(),
                    what: "point",
                });
                if rules.wins(won.0, lost.0) {
                    commands
                        .entity(game)
                        .insert(Outcome::finished(Some(loser.rival())));
                    break;
                }
                left -= 1;
                if left > 0 {
                    commands.entity(ball).despawn();
                } else if let Ok((mut ball, mut position, mut velocity, mut owner)) =
                    balls.get_mut(ball)
                {
                    (ball.spin, position.0, velocity.0, owner.0) =
                        (Spin::NONE, Vec2::ZERO, Vec2::ZERO, None);
                    (rally.serve, rally.hits) = (Some((loser, rules.tuning.countdown)), 0);
                }
            }
        }
    }
}

impl Pong {
    /// Whether a seat with so many points has won.
    pub(crate) fn wins(&self, points: u64, rival_points: u64) -> bool {
        self.goal.map(u64::from).is_some_and(|goal| {
            points >= goal
                && points.saturating_sub(rival_points) >= self.tuning.clear_points.min(goal)
        })
    }
}

fn serve(tuning: &Tuning, receiver: Seat, dice: &mut Dice) -> Vec2 {
    let [least, most] = tuning.serve_degrees;
    let radians = dice
        .between(least, most)
        .to_radians()
        .copysign(dice.unit() - 0.5);
    let heading = -tuning.paddle(facing(receiver)).heading(radians);
    heading * tuning.pace.at(0) / heading.x.abs()
}
