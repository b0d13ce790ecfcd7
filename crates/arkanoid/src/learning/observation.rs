//! What a learner sees of its court.

use bevy::prelude::*;
use physics::{Paddle, Position, Velocity};
use sim::{ByEntity, InMatch, Learning, Seat};

use super::bricks::{self, BrickMap};
use crate::levels::{Bonus, Temper};
use crate::rules::{
    BallState, Boosts, Capsule, Foes, HALF_FIELD, Lineup, Mover, OnCourt, SeatProgress, Wall,
};

const PLAYER: usize = 5;
const MOVER: usize = 5;
const CAPSULE: usize = 5;
const BONUSES: usize = Bonus::Curse as usize + 1;
pub(super) const FIELDS: [(&str, usize); 9] = [
    ("paddle", PLAYER),
    ("rival", PLAYER),
    ("balls", 8 * MOVER),
    ("capsules", 4 * CAPSULE),
    ("enemies", 3 * MOVER),
    ("fireballs", 3 * MOVER),
    ("boss", 2),
    ("effects", BONUSES),
    ("bricks", bricks::CELLS),
];
/// What is observed as 1: in units a second, in seconds, and in lives or levels.
const SPEED: f32 = 500.0;
const SECONDS: f32 = 10.0;
const COUNT: f32 = 10.0;
/// In bricks.
const LEVEL_MERIT: f32 = 10.0;
const LOST_BALL_MERIT: f32 = -5.0;

type Player<'a> = (&'a Paddle, &'a Position, &'a Velocity, &'a SeatProgress);

pub(super) fn observe(
    (InRef(observers), InMut(rows), InMut(merits)): (InRef<[Entity]>, InMut<[f32]>, InMut<[f32]>),
    matches: Query<Lineup>,
    seats: Query<(&Seat, &InMatch, &OnCourt, &Boosts, Player)>,
    courts: Query<(Ref<Wall>, &Foes)>,
    in_play: Query<(&OnCourt, &Position, &Velocity), With<BallState>>,
    falling: Query<(&Capsule, &Position)>,
    mut maps: Local<ByEntity<BrickMap>>,
) {
    let all = observers
        .iter()
        .zip(merits)
        .zip(Learning::cut(FIELDS, rows));
    for ((&observer, merit), fields) in all {
        let [
            paddle,
            rival,
            balls,
            capsules,
            enemies,
            fireballs,
            boss,
            effects,
            bricks,
        ] = fields;
        let Ok((&seat, owner, &on, boosts, own @ (bat, .., progress))) = seats.get(observer) else {
            continue;
        };
        let Ok(lineup) = matches.get(owner.0) else {
            continue;
        };
        let Ok((wall, foes)) = courts.get(lineup.court(on)) else {
            continue;
        };
        let mirror = Vec2::new(1.0, bat.facing.sign());
        paddle.copy_from_slice(&describe(own));
        if let Some(Ok((.., other))) = lineup
            .seats()
            .get(seat.rival().index())
            .map(|&it| seats.get(it))
        {
            rival.copy_from_slice(&describe(other));
        }
        let here = in_play
            .iter_many(lineup.balls())
            .filter(|ball| *ball.0 == on);
        let flights = here.map(|(_, &Position(at), &Velocity(velocity))| Mover { at, velocity });
        write_movers(balls, flights, mirror);
        write_movers(enemies, foes.enemies.iter().copied(), mirror);
        write_movers(fireballs, foes.fireballs.iter().copied(), mirror);
        let coming = falling
            .iter_many(lineup.capsules())
            .filter(|it| it.0.toward == seat);
        for (numbers, (capsule, at)) in capsules.as_chunks_mut().0.iter_mut().zip(coming) {
            let at = at.0 * mirror / HALF_FIELD;
            let temper = match wall.dialect.temper(capsule.bonus) {
                Temper::Good => 1.0,
                Temper::Neutral => 0.0,
                Temper::Bad => -1.0,
            };
            *numbers = [
                1.0,
                at.x,
                at.y,
                temper,
                capsule.bonus as u8 as f32 / BONUSES as f32,
            ];
        }
        if let Some(standing) = foes.boss {
            let aim = standing
                .aim
                .map_or(0.0, |(x, _)| f32::from(x) / HALF_FIELD.x);
            boss.copy_from_slice(&[standing.health(), aim]);
        }
        for &(bonus, left) in boosts.active() {
            effects[bonus as usize] = left.seconds() / SECONDS;
        }
        if !boosts.has(Bonus::Darkness) {
            bricks.copy_from_slice(maps[observer].of(wall, mirror));
        }
        *merit = progress.bricks as f32
            + LEVEL_MERIT * progress.levels_cleared as f32
            + LOST_BALL_MERIT * progress.balls_lost as f32;
    }
}

fn describe((paddle, centre, velocity, progress): Player) -> [f32; PLAYER] {
    [
        centre.x / HALF_FIELD.x,
        velocity.x / SPEED,
        paddle.half_length / HALF_FIELD.x,
        f32::from(progress.lives) / COUNT,
        progress.levels_cleared as f32 / COUNT,
    ]
}

fn write_movers(field: &mut [f32], movers: impl Iterator<Item = Mover>, mirror: Vec2) {
    for (numbers, mover) in field.as_chunks_mut().0.iter_mut().zip(movers) {
        let (at, velocity) = (
            mover.at * mirror / HALF_FIELD,
            mover.velocity * mirror / SPEED,
        );
        *numbers = [1.0, at.x, at.y, velocity.x, velocity.y];
    }
}
