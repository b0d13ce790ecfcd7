//! Refuses a match from a file that no play could have led to.

use bevy::prelude::*;
use physics::{Ball, PADDLE_PERCENTS, Paddle, Position};
use sim::{Dice, Members, MembersWith, RulesFile, Seat, Seats, ensure};

use super::balls::BallState;
use super::boosts::Boosts;
use super::court::Court;
use super::foes::{Foes, Mover};
use super::laser::Bolts;
use super::lineup::Capsule;
use super::progress::SeatProgress;
use super::terms::{Arkanoid, Handicap, MOST_LIVES, Mode, OnCourt};
use super::tuning::{HALF_FIELD, PACES};
use super::wall::{Secrets, Wall};
use crate::levels::MAX_NAME;

/// Far above the bolts, enemies and fireballs of any court.
const MOST_MOVERS: usize = 256;

pub(crate) fn check_match(rules: &Arkanoid, world: &World, match_id: Entity) -> Result<(), String> {
    physics::check_bodies(world, match_id)?;
    rules.tuning.check()?;
    let (seats, courts) = (
        Seats::of(world, match_id),
        MembersWith::<Court>::of(world, match_id),
    );
    let counts = match rules.mode {
        Mode::Campaign => (1, 1),
        Mode::Race => (2, 2),
        Mode::Duel => (2, 1),
    };
    ensure(
        (seats.len(), courts.len()) == counts,
        "it lacks a seat or a court",
    )?;
    let after_seats = Members::of(world, match_id).get(seats.len()..);
    ensure(
        after_seats.is_some_and(|members| members.starts_with(courts)),
        "a court is out of place",
    )?;
    let fair = |it: &Handicap| PADDLE_PERCENTS.contains(&it.paddle) && it.lives <= MOST_LIVES;
    ensure(
        rules.handicaps.iter().all(fair) && rules.handicaps.len() == seats.len(),
        "its handicaps are impossible",
    )?;

    for &member in Members::of(world, match_id) {
        let member = world.entity(member);
        let on = member
            .get::<OnCourt>()
            .filter(|on| on.index() < courts.len());
        let &on = on.ok_or("something is on no court")?;
        ensure(is_of_one_kind(member), "something is of no one kind")?;
        if let Some(&seat) = member.get::<Seat>() {
            let is_sound = is_sound_seat(member) == Some(true) && on == rules.court_of(seat);
            ensure(is_sound, "a seat is damaged")?;
            continue;
        }
        if member.contains::<Court>() {
            let is_sound = is_sound_court(member) == Some(true);
            ensure(
                is_sound && courts[on.index()] == member.id(),
                "a court is damaged",
            )?;
        } else {
            ensure(
                is_sound_piece(member, rules),
                "a ball or a capsule is damaged",
            )?;
        }
        ensure(!member.contains::<Boosts>(), "a seat is out of place")?;
    }
    let balls = MembersWith::<Ball>::of(world, match_id);
    ensure(
        balls.len() <= courts.len() * rules.tuning.ball.most,
        "it has too many balls",
    )
}

fn is_of_one_kind(member: EntityRef) -> bool {
    let kinds = [
        member.contains::<Paddle>(),
        member.contains::<Court>(),
        member.contains::<Ball>(),
        member.contains::<Capsule>(),
    ];
    kinds.into_iter().filter(|&is| is).count() == 1
}

fn is_sound_seat(member: EntityRef) -> Option<bool> {
    let paddle = member.get::<Paddle>()?;
    Some(
        paddle.facing.axis() == physics::Axis::Y
            && paddle.half_lane == HALF_FIELD.x
            && member.get::<Boosts>()?.is_sound()
            && member.get::<SeatProgress>()?.lives <= MOST_LIVES,
    )
}

fn is_sound_piece(member: EntityRef, rules: &Arkanoid) -> bool {
    let is_seat = |seat: Seat| seat.index() < rules.handicaps.len();
    let is_sound = match (
        member.get::<Ball>(),
        member.get::<BallState>(),
        member.get::<Capsule>(),
    ) {
        (Some(ball), Some(BallState { hold, .. }), None) => {
            *ball == Ball::new(rules.tuning.ball.radius)
                && hold.is_none_or(|hold| is_seat(hold.seat) && hold.offset.abs() <= 1.0)
        }
        (None, None, Some(capsule)) => is_seat(capsule.toward),
        _ => false,
    };
    is_sound && member.contains::<Position>()
}

fn is_sound_court(member: EntityRef) -> Option<bool> {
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
            && PACES.contains(&court.pace)
            && [&court.title, &court.author]
                .iter()
                .all(|name| name.chars().count() <= MAX_NAME)
            && movers
                .iter()
                .all(|movers| movers.len() <= MOST_MOVERS && movers.iter().all(is_near)),
    )
}
