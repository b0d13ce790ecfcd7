//! Serves, points and the end of the match.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use physics::{Ball, Position, Spin, Velocity};
use sim::{Dice, Log, MembersWith, Outcome, Score, Seat, Seats, Ticks};

use super::counts::{Counts, Trick};
use super::rally::{Incident, Owner, Rally, What};
use super::setup::{Mode, Pong, facing};
use super::tuning::Tuning;

pub(super) fn judge_rallies(
    mut matches: Query<(
        Entity,
        &Pong,
        &Seats,
        &MembersWith<Ball>,
        &mut Rally,
        &mut Dice,
    )>,
    mut umpire: Umpire,
) {
    for (match_id, rules, seats, balls, mut rally, mut dice) in &mut matches {
        if let Some((receiver, left)) = rally.serve {
            rally.serve = (left > Ticks(1)).then_some((receiver, left - Ticks(1)));
            if rally.serve.is_none()
                && let Some(&ball) = balls.first()
            {
                let velocity = serve_velocity(&rules.tuning, receiver, &mut dice);
                umpire.serve(match_id, ball, velocity);
            }
        } else if rules.mode == Mode::Wall {
            umpire.judge_wall(match_id, rules, seats[0], &mut rally);
        } else if !rally.missed.is_empty() {
            umpire.award_points(match_id, rules, seats, balls.len(), &mut rally);
        }
    }
}

/// All that a serve or a point changes.
#[derive(SystemParam)]
pub(super) struct Umpire<'w, 's> {
    scores: Query<'w, 's, (&'static mut Score, &'static mut Counts)>,
    balls: Query<
        'w,
        's,
        (
            &'static mut Ball,
            &'static mut Position,
            &'static mut Velocity,
            &'static mut Owner,
            &'static Trick,
        ),
    >,
    logs: Query<'w, 's, &'static mut Log<Incident>>,
    commands: Commands<'w, 's>,
}

impl Umpire<'_, '_> {
    fn serve(&mut self, match_id: Entity, ball: Entity, served: Vec2) {
        if let Ok((_, _, mut velocity, ..)) = self.balls.get_mut(ball) {
            velocity.0 = served;
        }
        self.note(match_id, ball, What::Served);
    }

    fn note(&mut self, match_id: Entity, ball: Entity, what: What) {
        if let Ok((_, &Position(at), ..)) = self.balls.get(ball)
            && let Ok(mut log) = self.logs.get_mut(match_id)
        {
            log.push(Incident { at, what });
        }
    }

    /// Each hit is a point, and the first miss is the end.
    fn judge_wall(&mut self, match_id: Entity, rules: &Pong, seat: Entity, rally: &mut Rally) {
        if let Ok((mut score, _)) = self.scores.get_mut(seat) {
            score.0 = rally.hits.into();
        }
        let won = rules.goal.is_some_and(|goal| rally.hits >= goal);
        if won || !std::mem::take(&mut rally.missed).is_empty() {
            let outcome = Outcome::finished(won.then_some(Seat(0)));
            self.commands.entity(match_id).insert(outcome);
        }
    }

    /// Each missed ball is a point. The last ball in play is kept for the next serve.
    fn award_points(
        &mut self,
        match_id: Entity,
        rules: &Pong,
        seats: &[Entity],
        mut in_play: usize,
        rally: &mut Rally,
    ) {
        for (loser, ball) in std::mem::take(&mut rally.missed) {
            let winner = loser.rival();
            let both = [seats[winner.index()], seats[loser.index()]];
            let Ok([(mut won, mut gains), (lost, mut losses)]) = self.scores.get_many_mut(both)
            else {
                continue;
            };
            won.0 = won.saturating_add(1);
            let own =
                (self.balls.get(ball).ok()).filter(|(_, _, _, owner, _)| owner.0 == Some(winner));
            gains.win_point(rally.hits, own.map(|(.., &trick)| trick), won.0 < lost.0);
            losses.lose_point(won.saturating_sub(lost.0));
            let is_over = rules.wins(won.0, lost.0);
            self.note(match_id, ball, What::Scored(winner));
            if is_over {
                let outcome = Outcome::finished(Some(winner));
                self.commands.entity(match_id).insert(outcome);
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
        if let Ok((mut ball, mut position, mut velocity, mut owner, _)) = self.balls.get_mut(ball) {
            ball.spin = Spin::NONE;
            position.0 = Vec2::ZERO;
            velocity.0 = Vec2::ZERO;
            owner.0 = None;
        }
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
