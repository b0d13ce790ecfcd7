//! Capsules: how they fall, and what each does when a paddle catches it.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, Position, TICK_SECONDS, Velocity};
use sim::{Dice, InMatch, Score};

use super::balls::{BallState, held_position};
use super::boosts::Boosts;
use super::court::Court;
use super::incidents::{Incident, Log, What, with_news};
use super::lineup::{Capsule, Lineup};
use super::progress::SeatProgress;
use super::terms::{Arkanoid, MOST_LIVES, Mode, OnCourt};
use super::tuning::HALF_FIELD;
use super::wall::Wall;
use crate::levels::{Bonus, Dialect, Temper};

pub(crate) const CAPSULE_HALF_SIZE: Vec2 = Vec2::new(17.0, 8.0);
/// For catching any capsule that is not points itself.
const CAPSULE_POINTS: u32 = 100;
/// How far to either side the two new balls of a multiball turn.
const SPLIT_DEGREES: f32 = 22.0;

pub(super) fn move_capsules(
    matches: Query<(&Arkanoid, Lineup)>,
    mut capsules: Query<(&Capsule, &mut Position, &OnCourt)>,
    seats: Query<(&Paddle, &Position, &Boosts), Without<Capsule>>,
    mut courts: Query<(&mut Log, &Wall)>,
    mut commands: Commands,
) {
    for (rules, lineup) in &matches {
        let tuning = &rules.tuning.capsules;
        for &piece in lineup.capsules() {
            let Ok((capsule, mut position, &on)) = capsules.get_mut(piece) else {
                continue;
            };
            let Ok((paddle, centre, boosts)) = seats.get(lineup.seat(capsule.toward)) else {
                continue;
            };
            position.y -= paddle.facing.sign() * tuning.fall_speed * TICK_SECONDS;
            let temper = || {
                Some(
                    courts
                        .get(lineup.court(on))
                        .ok()?
                        .1
                        .dialect
                        .temper(capsule.bonus),
                )
            };
            let pulls = [(Bonus::Magnet, Temper::Good), (Bonus::Curse, Temper::Bad)];
            let is_pulled =
                (pulls.iter()).any(|&(pull, of)| boosts.has(pull) && temper() == Some(of));
            if is_pulled {
                let step = tuning.pull_speed * TICK_SECONDS;
                position.x += (centre.x - position.x).clamp(-step, step);
            }
            let outline = Rect::from_center_half_size(position.0, CAPSULE_HALF_SIZE);
            let is_caught =
                boosts.is_solid(paddle) && !paddle.rect(centre.0).intersect(outline).is_empty();
            if is_caught && let Ok((mut log, _)) = courts.get_mut(lineup.court(on)) {
                log.push(What::Touched(capsule.toward, capsule.bonus).at(position.0));
            }
            if is_caught || position.y * paddle.facing.sign() < CAPSULE_HALF_SIZE.y - HALF_FIELD.y {
                commands.entity(piece).despawn();
            }
        }
    }
}

pub(super) fn open_capsules(
    matches: Query<(Entity, &Arkanoid, Lineup)>,
    mut courts: Query<(&InMatch, &mut Log, &OnCourt, &Court, &Wall, &mut Dice)>,
    mut seats: Query<(
        &Paddle,
        &Position,
        &mut Boosts,
        &mut Score,
        &mut SeatProgress,
    )>,
    mut balls: Query<(&Ball, &Position, &mut Velocity, &BallState, &OnCourt)>,
    capsules: Query<(Entity, &Capsule, &Position)>,
    mut commands: Commands,
) {
    let eventful = with_news(
        courts
            .iter()
            .map(|(owner, log, ..)| (owner, !log.is_empty())),
    );
    for (match_id, rules, lineup) in matches.iter_many(eventful) {
        let tuning = &rules.tuning;
        let mut own = courts.iter_many_mut(lineup.courts());
        while let Some((_, mut log, &on, court, wall, mut dice)) = own.fetch_next() {
            let (mut unread, mut added, mut joker_played) = (0, 0, false);
            // A joker adds to the log as it is read.
            while let Some(&Incident { at, what, .. }) = log.get(unread) {
                unread += 1;
                let What::Touched(seat, bonus) = what else {
                    continue;
                };
                let Ok((paddle, centre, mut boosts, mut score, mut progress)) =
                    seats.get_mut(lineup.seat(seat))
                else {
                    continue;
                };
                let bonus = if bonus == Bonus::Random {
                    surprise(wall.dialect, &mut dice)
                } else {
                    bonus
                };
                log.push(What::Gained(seat, bonus).at(at));
                let points = bonus
                    .points()
                    .or(wall.dialect.is_own().then_some(CAPSULE_POINTS));
                score.0 = score.saturating_add(points.unwrap_or(0).into());
                boosts.gain(bonus, wall.dialect, tuning);
                let speed = boosts.ball_speed(court, tuning);
                let in_play = balls
                    .iter_many(lineup.balls())
                    .filter(|(.., state, ball_on)| **ball_on == on && !state.out);
                let in_play: Vec<_> = in_play
                    .map(|(ball, at, velocity, ..)| Flight::of(ball, at, velocity))
                    .collect();
                let from_paddle = Flight {
                    ball: Ball::new(tuning.ball.radius),
                    position: held_position(paddle, centre.0, 0.0, tuning.ball.radius),
                    velocity: tuning.send(paddle, dice.between(-0.4, 0.4), speed),
                };
                let mut new_balls = Vec::new();
                match bonus {
                    Bonus::Life if rules.mode == Mode::Campaign => {
                        progress.lives = progress.lives.saturating_add(1).min(MOST_LIVES)
                    }
                    Bonus::Ball => new_balls.push(from_paddle),
                    Bonus::Multiball => {
                        let parent = in_play.iter().find(|flight| flight.velocity != Vec2::ZERO);
                        new_balls.extend(split(*parent.unwrap_or(&from_paddle), rules));
                    }
                    Bonus::Slow | Bonus::Fast => {
                        let mut all = balls.iter_many_mut(lineup.balls());
                        while let Some((_, _, mut velocity, _, &ball_on)) = all.fetch_next() {
                            if ball_on == on {
                                velocity.0 = velocity.normalize_or_zero() * speed;
                            }
                        }
                    }
                    Bonus::Joker if !std::mem::replace(&mut joker_played, true) => {
                        for (entity, capsule, position) in capsules.iter_many(lineup.capsules()) {
                            if capsule.toward == seat
                                && let Some(uses) = joker_uses(capsule.bonus, wall.dialect)
                            {
                                for _ in 0..uses {
                                    log.push(What::Touched(seat, capsule.bonus).at(position.0));
                                }
                                commands.entity(entity).despawn();
                            }
                        }
                    }
                    _ => {}
                }
                for flight in new_balls
                    .into_iter()
                    .take(tuning.ball.most.saturating_sub(in_play.len() + added))
                {
                    commands.spawn((
                        InMatch(match_id),
                        on,
                        flight.components(),
                        BallState::default(),
                    ));
                    added += 1;
                }
            }
        }
    }
}

/// How often a joker uses a falling capsule, unless it lets it fall on.
fn joker_uses(bonus: Bonus, dialect: Dialect) -> Option<u8> {
    let is_good = bonus.temper() == Temper::Good;
    match dialect {
        Dialect::Own => is_good.then_some(1),
        Dialect::LBreakout if is_good && bonus != Bonus::Joker => Some(2),
        Dialect::LBreakout => Some(0),
    }
}

/// What a random capsule turns out to be.
fn surprise(dialect: Dialect, dice: &mut Dice) -> Bonus {
    let mut choices = dialect.surprises();
    let lot = dice.below(choices.clone().count() as u32);
    choices.nth(lot as usize).unwrap_or(Bonus::Points200)
}

/// The two balls that part from `parent`.
fn split(parent: Flight, rules: &Arkanoid) -> [Flight; 2] {
    [-SPLIT_DEGREES, SPLIT_DEGREES].map(|degrees| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let turned = Vec2::new(cos, sin).rotate(parent.velocity);
        let onward = turned.with_y(turned.y.copysign(parent.velocity.y));
        Flight {
            velocity: rules.tuning.ball.limits.apply(onward),
            ..parent
        }
    })
}
