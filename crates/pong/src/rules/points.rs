//! Serves, points and the end of the match.

use bevy::ecs::system::SystemParam;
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
    mut umpire: Umpire,
) {
    for (game, rules, members, mut rally, mut dice) in &mut matches {
        let (seats, balls) = members.split_at(rules.paddles.len());
        if let Some((receiver, left)) = rally.serve {
            rally.serve = (left > Ticks(1)).then_some((receiver, left - Ticks(1)));
            if rally.serve.is_none() {
                let velocity = serve_velocity(&rules.tuning, receiver, &mut dice);
                umpire.serve(game, balls[0], velocity);
            }
        } else if rules.mode == Mode::Wall {
            umpire.judge_wall(game, rules, seats[0], &mut rally);
        } else if !rally.missed.is_empty() {
            umpire.award_points(game, rules, seats, balls.len(), &mut rally);
        }
    }
}

/// All that a serve or a point changes.
#[derive(SystemParam)]
pub(super) struct Umpire<'w, 's> {
    scores: Query<'w, 's, &'static mut Score>,
    balls: Query<
        'w,
        's,
        (
            &'static mut Ball,
            &'static mut Position,
            &'static mut Velocity,
            &'static mut Owner,
        ),
    >,
    happened: MessageWriter<'w, Happened>,
    highlights: MessageWriter<'w, Highlight>,
    commands: Commands<'w, 's>,
}

impl Umpire<'_, '_> {
    fn serve(&mut self, game: Entity, ball: Entity, served: Vec2) {
        if let Ok((_, position, mut velocity, _)) = self.balls.get_mut(ball) {
            velocity.0 = served;
            self.happened.write(Happened {
                game,
                at: position.0,
                what: What::Served,
            });
        }
    }

    /// Each hit is a point, and the first miss is the end.
    fn judge_wall(&mut self, game: Entity, rules: &Pong, seat: Entity, rally: &mut Rally) {
        if let Ok(mut score) = self.scores.get_mut(seat) {
            score.0 = rally.hits.into();
        }
        let won = rules.goal.is_some_and(|goal| rally.hits >= goal);
        if won || !std::mem::take(&mut rally.missed).is_empty() {
            let outcome = Outcome::finished(won.then_some(Seat(0)));
            self.commands.entity(game).insert(outcome);
        }
    }

    /// Each missed ball is a point. The last ball in play is kept for the next serve.
    fn award_points(
        &mut self,
        game: Entity,
        rules: &Pong,
        seats: &[Entity],
        mut in_play: usize,
        rally: &mut Rally,
    ) {
        for (loser, ball) in std::mem::take(&mut rally.missed) {
            let winner = loser.rival();
            let both = [seats[winner.index()], seats[loser.index()]];
            let Ok([mut won, lost]) = self.scores.get_many_mut(both) else {
                continue;
            };
            won.0 = won.saturating_add(1);
            self.highlights.write(Highlight {
                game,
                seat: winner,
                what: "point",
            });
            if rules.wins(won.0, lost.0) {
                let outcome = Outcome::finished(Some(winner));
                self.commands.entity(game).insert(outcome);
                break;
            }
            in_play -= 1;
            if in_play > 0 {
                self.commands.entity(ball).despawn();
            } else {
                self.put_back(ball);
                rally.serve = Some((loser, rules.tuning.countdown));
                rally.hits = 0;
            }
        }
    }

    fn put_back(&mut self, ball: Entity) {
        if let Ok((mut ball, mut position, mut velocity, mut owner)) = self.balls.get_mut(ball) {
            ball.spin = Spin::NONE;
            position.0 = Vec2::ZERO;
            velocity.0 = Vec2::ZERO;
            owner.0 = None;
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

fn serve_velocity(tuning: &Tuning, receiver: Seat, dice: &mut Dice) -> Vec2 {
    let [least, most] = tuning.serve_degrees;
    let radians = dice
        .between(least, most)
        .to_radians()
        .copysign(dice.unit() - 0.5);
    let heading = -tuning.paddle(facing(receiver)).heading(radians);
    heading * tuning.pace.at(0) / heading.x.abs()
}
