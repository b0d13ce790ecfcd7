//! What a ball can meet on a court, and how it comes off each thing.
//!
//! The rules fly each ball through a [`Playfield`] for one tick. A bot flies a copy for seconds,
//! through a copy of the wall and without the level's secrets. Both then read the same incidents.

use std::ops::ControlFlow;

use bevy::prelude::*;
use physics::{
    AngleLimits, Cell, Contact, Course, Facing, Flight, Hit, Paddle, PaddleTouch, Sweep,
    TICK_SECONDS,
};
use sim::{Dice, Seat, Ticks};

use super::boss::{BOSS_CENTRE, BOSS_RADIUS};
use super::foes::{ENEMY_RADIUS, Foes, Mover};
use super::incidents::{Incident, What};
use super::tuning::{EDGES, Tuning};
use super::wall::{Secrets, Wall};
use crate::levels::Brick;

/// How the balls of a court differ from ordinary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Powers {
    /// Goes through everything but gold.
    pub energy: bool,
    /// Every brick that it breaks explodes.
    pub explosive: bool,
    /// Some hits do nothing.
    pub weak: bool,
    /// Leaves bricks at random angles.
    pub chaos: bool,
    /// The bottom edge bounces it.
    pub floor: bool,
}

/// A paddle during one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bat {
    pub seat: Seat,
    pub paddle: Paddle,
    pub start: Vec2,
    pub velocity: Vec2,
    /// Units a second at which it sends a ball.
    pub ball_speed: f32,
    /// Whether it holds the ball instead of returning it.
    pub sticky: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Edge(Facing),
    Brick(Cell),
    Paddle(u8),
    Enemy(u8),
    Boss,
    Lane,
}

/// A court as a ball finds it.
pub(crate) struct Playfield<'a> {
    pub tuning: &'a Tuning,
    pub wall: &'a mut Wall,
    pub secrets: Option<&'a mut Secrets>,
    pub foes: &'a mut Foes,
    pub powers: Powers,
    /// Whether a ball can go out at the top as well.
    pub open_top: bool,
    pub bats: [Option<Bat>; 2],
    /// For a bot: a point of its paddle's face and the way that it looks. A flight ends there.
    pub lane: Option<(Vec2, Vec2)>,
    /// Whether the ball seems to be in a loop, so that each bounce is bent a little.
    pub restless: bool,
    /// When the flight begins.
    pub now: Ticks,
    pub dice: &'a mut Dice,
    pub log: &'a mut Vec<Incident>,
}

impl Course for Playfield<'_> {
    type Obstacle = Obstacle;

    fn limits(&self) -> AngleLimits {
        self.tuning.ball.limits
    }

    #[inline]
    fn first_hit(&self, sweep: &Sweep) -> Option<Hit<Obstacle>> {
        let mut first = EDGES
            .first_hit(sweep)
            .map(|hit| hit.on(Obstacle::Edge(hit.obstacle)));
        if let Some((point, normal)) = self.lane
            && (sweep.from - point).dot(normal) >= 0.0
        {
            first = Hit::earlier(
                first,
                sweep.wall(point, normal).map(|hit| hit.on(Obstacle::Lane)),
            );
        }
        for (index, bat) in (0..).zip(&self.bats) {
            if let Some(hit) = bat
                .as_ref()
                .and_then(|bat| bat.paddle.hit(bat.start, bat.velocity, sweep))
            {
                first = Hit::earlier(first, Some(hit.on(Obstacle::Paddle(index))));
            }
        }
        let sweep = Sweep {
            seconds: first.map_or(sweep.seconds, |hit| hit.seconds),
            ..*sweep
        };
        Hit::earlier(self.first_target(&sweep), first)
    }

    fn touch(&mut self, flight: &mut Flight, contact: Contact<Obstacle>) -> ControlFlow<()> {
        let incident = Incident {
            seconds: contact.seconds,
            at: flight.position,
            what: What::Bounced,
        };
        let what = match contact.obstacle {
            Obstacle::Lane => What::Arrived,
            Obstacle::Edge(Facing::Up) if !self.powers.floor => What::Out(Facing::Up),
            Obstacle::Edge(Facing::Down) if self.open_top => What::Out(Facing::Down),
            Obstacle::Edge(_) => {
                self.bounce(flight, contact.normal, 0.0);
                What::Bounced
            }
            Obstacle::Paddle(index) => self.touch_paddle(flight, &contact, index.into()),
            Obstacle::Brick(cell) => {
                self.touch_brick(flight, contact.normal, cell, incident);
                return ControlFlow::Continue(());
            }
            foe @ (Obstacle::Enemy(_) | Obstacle::Boss) => {
                self.bounce(flight, contact.normal, 0.0);
                self.harm(foe, incident);
                return ControlFlow::Continue(());
            }
        };
        self.note(incident, what);
        match what {
            What::Arrived | What::Out(_) | What::Caught(..) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}

impl Playfield<'_> {
    /// Takes a laser's bolt along `sweep`, and says whether it struck anything.
    pub(super) fn shoot(&mut self, sweep: &Sweep) -> bool {
        let Some(hit) = self.first_target(sweep) else {
            return false;
        };
        self.harm(
            hit.obstacle,
            Incident {
                seconds: hit.seconds,
                at: sweep.at(hit.seconds),
                what: What::Bounced,
            },
        );
        true
    }

    #[inline(always)]
    fn first_target(&self, sweep: &Sweep) -> Option<Hit<Obstacle>> {
        first_target(self.wall, self.secrets.as_deref(), self.foes, sweep)
    }

    /// Deals an ordinary hit to a brick, an enemy or the boss.
    fn harm(&mut self, target: Obstacle, cause: Incident) {
        match target {
            Obstacle::Brick(cell) => self.strike(cell, false, cause),
            Obstacle::Enemy(index) => {
                let at = self.foes.enemies.remove(index.into()).at;
                self.note(Incident { at, ..cause }, What::EnemyPopped);
            }
            Obstacle::Boss => self.hit_boss(cause),
            Obstacle::Edge(_) | Obstacle::Paddle(_) | Obstacle::Lane => {}
        }
    }

    /// Reflects the ball, then turns it at random by up to `scatter_degrees`.
    fn bounce(&mut self, flight: &mut Flight, normal: Vec2, scatter_degrees: f32) {
        flight.bounce(normal, self.limits());
        let nudge_degrees = if self.restless {
            self.tuning.ball.nudge_degrees
        } else {
            0.0
        };
        let degrees = scatter_degrees.max(nudge_degrees);
        if degrees > 0.0 {
            let (sin, cos) = libm::sincosf(self.dice.between(-degrees, degrees).to_radians());
            flight.deflect(
                Vec2::new(cos, sin).rotate(flight.velocity),
                normal,
                self.limits(),
            );
        }
    }

    fn touch_paddle(
        &mut self,
        flight: &mut Flight,
        contact: &Contact<Obstacle>,
        index: usize,
    ) -> What {
        let Some(bat) = self.bats[index] else {
            return What::Bounced;
        };
        match bat.paddle.meet(bat.start, bat.velocity, flight, contact) {
            PaddleTouch::Glance => What::Bounced,
            PaddleTouch::Return { offset } => {
                flight.velocity = self.tuning.send(&bat.paddle, offset, bat.ball_speed);
                if bat.sticky {
                    What::Caught(bat.seat, offset)
                } else {
                    What::Returned(bat.seat)
                }
            }
        }
    }

    fn touch_brick(&mut self, flight: &mut Flight, normal: Vec2, cell: Cell, cause: Incident) {
        let brick = self.reveal(cell).map(|standing| standing.brick);
        if self.powers.energy && brick != Some(Brick::Gold) {
            return self.smash(cell, self.powers.explosive, cause);
        }
        let is_chaotic = self.powers.chaos || brick == Some(Brick::Chaotic);
        self.bounce(
            flight,
            normal,
            if is_chaotic {
                self.tuning.chaos_degrees
            } else {
                0.0
            },
        );
        if self.powers.weak && self.dice.chance(self.tuning.capsules.weak_share) {
            self.note(cause, What::Resisted(cell));
        } else {
            self.strike(cell, self.powers.explosive, cause);
        }
    }
}

/// Whether a ball meets no edge on `sweep`, and stays clear of the paddles' lanes.
#[inline]
pub(super) fn is_between_lanes(tuning: &Tuning, sweep: &Sweep) -> bool {
    let lane = tuning.paddle.distance - tuning.paddle.half_thickness - 2.0 * sweep.radius;
    sweep.at(sweep.seconds).y.abs() < lane && EDGES.first_hit(sweep).is_none()
}

/// A height below which no ball can meet a brick, an enemy or the boss in this tick.
#[inline]
pub(super) fn open_air(wall: &Wall, foes: &Foes) -> f32 {
    let foot = |enemy: &Mover| enemy.at.y - ENEMY_RADIUS - enemy.velocity.y.abs() * TICK_SECONDS;
    let boss = foes.boss.map(|_| BOSS_CENTRE.y - BOSS_RADIUS);
    let feet = foes.enemies.iter().map(foot).chain(boss);
    // Less a unit, for rounding.
    feet.fold(wall.grid().bounds().min.y, f32::min) - 1.0
}

/// The first brick, enemy or boss on `sweep`.
#[inline(always)]
pub(super) fn first_target(
    wall: &Wall,
    secrets: Option<&Secrets>,
    foes: &Foes,
    sweep: &Sweep,
) -> Option<Hit<Obstacle>> {
    let brick = wall
        .grid()
        .first_hit(sweep, |cell| wall.is_solid(secrets, cell));
    let mut first = brick.map(|hit| hit.on(Obstacle::Brick(hit.obstacle)));
    for (index, enemy) in (0..=u8::MAX).zip(&foes.enemies) {
        if let Some(hit) = sweep
            .relative_to(enemy.velocity)
            .disc(enemy.at, ENEMY_RADIUS)
        {
            first = Hit::earlier(first, Some(hit.on(Obstacle::Enemy(index))));
        }
    }
    if foes.boss.is_some() {
        let boss = sweep.disc(BOSS_CENTRE, BOSS_RADIUS);
        first = Hit::earlier(first, boss.map(|hit| hit.on(Obstacle::Boss)));
    }
    first
}
