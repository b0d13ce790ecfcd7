//! Enemies that drift about and turn the ball, and the boss's fire.

use bevy::prelude::*;
use physics::{Paddle, Position, TICK_SECONDS};
use serde::{Deserialize, Serialize};
use sim::{Dice, InMatch, Ticks};

use super::boss::{BOSS_MOUTH, Boss};
use super::court::Court;
use super::incidents::{Log, What};
use super::lineup::Lineup;
use super::terms::{Arkanoid, OnCourt};
use super::tuning::{HALF_FIELD, Tuning};
use crate::levels::Level;

pub(crate) const ENEMY_RADIUS: f32 = 13.0;
pub(crate) const FIREBALL_RADIUS: f32 = 7.0;
/// Enemies turn back at these edges, high enough for a player to answer a ball that one turns.
const ROAMING: Rect = Rect {
    min: Vec2::new(ENEMY_RADIUS - HALF_FIELD.x, -90.0),
    max: Vec2::new(HALF_FIELD.x - ENEMY_RADIUS, HALF_FIELD.y - ENEMY_RADIUS),
};
/// Enemies come in by two hatches in the ceiling, this far to either side.
const HATCH_X: f32 = 140.0;

/// A small thing that moves in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub at: Vec2,
    /// Units a second.
    pub velocity: Vec2,
}

impl Mover {
    #[inline]
    pub(super) fn advance(&mut self) {
        self.at += self.velocity * TICK_SECONDS;
    }
}

/// Everything on a court that is against the player, but the bricks.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Foes {
    pub enemies: Vec<Mover>,
    pub boss: Option<Boss>,
    pub fireballs: Vec<Mover>,
    most_enemies: u8,
    until_enemy: Ticks,
}

impl Foes {
    pub(crate) fn new(level: &Level, tuning: &Tuning) -> Self {
        Self {
            boss: (level.boss > 0).then(|| Boss::new(level.boss, tuning)),
            most_enemies: level.enemies,
            until_enemy: tuning.waits.enemy,
            ..default()
        }
    }

    pub(super) fn hit_boss(&mut self) {
        let weakened = self.boss.filter(|boss| boss.hits > 1);
        self.boss = weakened.map(|boss| Boss {
            hits: boss.hits - 1,
            ..boss
        });
    }

    fn drift(&mut self) {
        for enemy in &mut self.enemies {
            enemy.advance();
            let inward = enemy.velocity.copysign(ROAMING.center() - enemy.at);
            let is_outside = enemy.at.cmplt(ROAMING.min) | enemy.at.cmpgt(ROAMING.max);
            enemy.velocity = Vec2::select(is_outside, inward, enemy.velocity);
        }
    }

    fn let_in(&mut self, tuning: &Tuning, dice: &mut Dice) {
        let at = Vec2::new(HATCH_X.copysign(dice.unit() - 0.5), ROAMING.max.y);
        let heading = Vec2::new(dice.between(0.6, 1.6).copysign(dice.unit() - 0.5), -1.0);
        self.enemies.push(Mover {
            at,
            velocity: heading.normalize() * tuning.enemy_speed,
        });
        self.until_enemy = tuning.waits.enemy;
    }

    /// Lets the boss fire at `paddle`, and moves what it has fired.
    fn burn(&mut self, paddle: Rect, tuning: &Tuning, log: &mut Log) {
        if let Some(boss) = &mut self.boss {
            let (at, targets) = (BOSS_MOUTH, boss.tick(paddle.center(), tuning));
            if !targets.is_empty() {
                log.push(What::BossFired.at(at));
            }
            self.fireballs
                .extend(targets.into_iter().map(|target| Mover {
                    at,
                    velocity: (target - at).normalize_or(Vec2::NEG_Y) * tuning.fireball_speed,
                }));
        }
        self.fireballs.retain_mut(|fireball| {
            fireball.advance();
            if paddle.inflate(FIREBALL_RADIUS).contains(fireball.at) {
                log.push(What::Burned.at(fireball.at));
            }
            fireball.at.abs().cmplt(HALF_FIELD).all()
        });
    }
}

pub(super) fn move_foes(
    matches: Query<(&Arkanoid, Lineup)>,
    mut courts: Query<(&Court, &mut Foes, &mut Dice, &mut Log, &OnCourt, &InMatch)>,
    paddles: Query<(&Paddle, &Position)>,
) {
    courts
        .iter_mut()
        .for_each(|(court, mut foes, mut dice, mut log, on, owner)| {
            foes.drift();
            if !court.is_live() {
                return;
            }
            if foes.enemies.len() < foes.most_enemies.into() {
                foes.until_enemy = foes.until_enemy - Ticks(1);
                if foes.until_enemy == Ticks(0)
                    && let Ok((rules, _)) = matches.get(owner.0)
                {
                    foes.let_in(&rules.tuning, &mut dice);
                }
            }
            if (foes.boss.is_some() || !foes.fireballs.is_empty())
                && let Ok((rules, lineup)) = matches.get(owner.0)
                && let Ok((paddle, centre)) = paddles.get(lineup.seats_on(*on)[0])
            {
                foes.burn(paddle.rect(centre.0), &rules.tuning, &mut log);
            }
        });
}
