//! Refuses a match from a file that no play could have led to.

use bevy::prelude::*;
use physics::{Ball, PADDLE_PERCENTS, Paddle, Position};
use sim::{Dice, Members, Seat, ensure};

use super::setup::MOST_LIVES;
use super::{
    Arkanoid, Bolts, Boosts, Capsule, Court, Foes, HALF_FIELD, Mode, Mover, OnCourt, Rally,
    Secrets, Tally, Tuning, Wall,
};
use crate::levels::{Bonus, MAX_NAME};

/// Far above the bolts, enemies and fireballs of any court.
const MOST_MOVERS: usize = 256;

pub(super) fn check_match(rules: &Arkanoid, world: &World, game: Entity) -> Result<(), String> {
    physics::check_bodies(world, game)?;
    let members = world.get::<Members>(game).ok_or("it has no members")?;
    let (seats, courts) = match rules.mode {
        Mode::Campaign => (1, 1),
        Mode::Race => (2, 2),
        Mode::Duel => (2, 1),
    };
    let fair = rules
        .handicaps
        .iter()
        .all(|it| PADDLE_PERCENTS.contains(&it.paddle) && it.lives <= MOST_LIVES);
    ensure(
        *rules.tuning == Tuning::of(rules.mode),
        "its rules are not those of this version",
    )?;
    ensure(
        fair && rules.handicaps.len() == seats,
        "its handicaps are impossible",
    )?;
    ensure(members.len() >= seats + courts, "it lacks a court")?;

    let is_seat = |seat: Seat| seat.index() < seats;
    for (index, member) in members
        .iter()
        .map(|member| world.entity(member))
        .enumerate()
    {
        let on = member.get::<OnCourt>().filter(|on| on.index() < courts);
        let &on = on.ok_or("something is on no court")?;
        let kinds = [
            member.contains::<Paddle>(),
            member.contains::<Court>(),
            member.contains::<Ball>(),
            member.contains::<Capsule>(),
        ];
        ensure(
            kinds.into_iter().filter(|&is| is).count() == 1,
            "something is of no one kind",
        )?;
        if index < seats {
            let seat = Seat(index as u8);
            let boosts = member
                .get::<Boosts>()
                .filter(|boosts| boosts.active().len() <= Bonus::all().count());
            let tally = member
                .get::<Tally>()
                .filter(|tally| tally.lives <= MOST_LIVES);
            let has_lane = member.get::<Paddle>().is_some_and(|it| {
                it.facing.axis() == physics::Axis::Y && it.half_lane == HALF_FIELD.x
            });
            let is_whole = boosts.is_some() && tally.is_some() && has_lane;
            ensure(
                is_whole && member.get() == Some(&seat) && on == rules.court_of(seat),
                "a seat is damaged",
            )?;
        } else if index < seats + courts {
            ensure(
                on.index() == index - seats && is_sound_court(member, rules) == Some(true),
                "a court is damaged",
            )?;
        } else {
            let hold = |rally: &Rally| {
                rally
                    .hold
                    .is_none_or(|hold| is_seat(hold.seat) && hold.offset.abs() <= 1.0)
            };
            let is_ball = member.contains::<Ball>() && member.get().is_some_and(hold);
            let is_capsule = member
                .get::<Capsule>()
                .is_some_and(|capsule| is_seat(capsule.toward))
                && !member.contains::<Rally>();
            ensure(
                (is_ball || is_capsule) && member.contains::<Position>(),
                "a ball or a capsule is damaged",
            )?;
        }
        ensure(
            index < seats || !(member.contains::<Seat>() || member.contains::<Boosts>()),
            "a seat is out of place",
        )?;
    }
    let balls = members
        .iter()
        .filter_map(|member| world.get::<Ball>(member));
    ensure(
        balls
            .clone()
            .all(|ball| *ball == Ball::new(rules.tuning.ball.radius)),
        "a ball is damaged",
    )?;
    ensure(
        balls.count() <= courts * rules.tuning.ball.most,
        "it has too many balls",
    )
}

fn is_sound_court(member: EntityRef, rules: &Arkanoid) -> Option<bool> {
    let (court, wall, foes) = (
        member.get::<Court>()?,
        member.get::<Wall>()?,
        member.get::<Foes>()?,
    );
    let movers = [&foes.enemies[..], &foes.fireballs, member.get::<Bolts>()?];
    let is_near = |mover: &Mover| {
        mover.at.length() < 1000.0 && (1.0..1000.0).contains(&mover.velocity.length())
    };
    Some(
        member.contains::<Dice>()
            && wall.is_sound(member.get::<Secrets>()?)
            && (1.0..=rules.tuning.ball.top_pace).contains(&court.pace)
            && [&court.title, &court.author]
                .iter()
                .all(|name| name.chars().count() <= MAX_NAME)
            && movers
                .iter()
                .all(|movers| movers.len() <= MOST_MOVERS && movers.iter().all(is_near)),
    )
}
