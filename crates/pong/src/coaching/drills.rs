//! Two drills of one ball each: reading a bounce, and placing a return.

use bevy::prelude::*;
use physics::{Ball, Flight, Paddle, PaddleIntent, Position, Velocity};
use sim::{
    Dice, Drill, Exercise, Happened, Launch, Mark, Marked, MembersWith, Remark, Script, Seat,
    SeatSetup, Seats, Setup, Ticks, vacate_seats,
};

use super::returns::{OFFSETS, try_return};
use crate::bots::Forecast;
use crate::info::PONG;
use crate::rules::{HALF_FIELD, Incident, Owner, Pong, Rally, What};

pub(super) const DRILLS: &[Drill] = &[
    Drill {
        name: "bounce",
        title: "Read the bounce",
        about: "A steep ball comes off the wall. Be where it lands.",
        set: set_bounce,
    },
    Drill {
        name: "aim",
        title: "Place your return",
        about: "Pick the part of your paddle that sends the ball to the target.",
        set: set_aim,
    },
];

const TRIES: usize = 200;

/// On a drill's match: the heights between which the return has to land, if that matters.
#[derive(Component)]
pub(super) struct Task(Option<[f32; 2]>);

/// A match in which the rival has just hit the ball.
struct Fed {
    match_id: Entity,
    rules: Pong,
    paddle: Paddle,
    rival: (Paddle, Vec2),
    pace: f32,
    forecast: Forecast,
}

/// The ball is as quick as after so many `hits`. `draw` gives where on the rival's paddle it was.
fn feed(
    world: &mut World,
    (hits, seed): (u32, u64),
    mut draw: impl FnMut(&mut Dice) -> f32,
    least_bounces: usize,
) -> Option<Fed> {
    let seats = vec![SeatSetup::new("human"), SeatSetup::new("rookie")];
    let setup = Setup {
        game: PONG.name.into(),
        mode: "versus".into(),
        seats,
        ..default()
    };
    let match_id = Launch::new(world, &setup).ok()?.start(world, seed).ok()?;
    vacate_seats(world, match_id);
    let (rules, seats) = (
        world.get::<Pong>(match_id)?.clone(),
        Seats::of(world, match_id).to_vec(),
    );
    let side = |seat: Entity| Some((*world.get::<Paddle>(seat)?, world.get::<Position>(seat)?.0));
    let ((paddle, centre), (rival, rivals_centre)) = (side(seats[0])?, side(seats[1])?);
    let (pace, mut dice) = (rules.tuning.pace.at(hits), Dice::new(seed, 1));
    let ball = Ball::new(rules.tuning.ball_radius);
    let mut attempt = || {
        let hit_from = rivals_centre.with_y(dice.between(-1.0, 1.0) * rival.travel());
        let offset = draw(&mut dice);
        let position = rival.face(hit_from) - Vec2::X * (ball.radius + 1.0);
        let mut flight = Flight {
            ball,
            position,
            velocity: Vec2::ZERO,
        };
        rules.tuning.send(&mut flight, &rival, offset, pace);
        let forecast = Forecast::of(&rules, flight, &paddle, centre, &[])?;
        (forecast.bounces >= least_bounces).then_some((hit_from, flight, forecast))
    };
    let (hit_from, flight, forecast) = (0..TRIES).find_map(|_| attempt())?;
    let ball = *MembersWith::<Ball>::of(world, match_id).first()?;
    world
        .entity_mut(ball)
        .insert((flight.components(), Owner(Some(Seat(1)))));
    world.entity_mut(seats[1]).insert(Position(hit_from));
    let mut rally = world.get_mut::<Rally>(match_id)?;
    (rally.serve, rally.hits) = (None, hits);
    Some(Fed {
        match_id,
        rules,
        paddle,
        rival: (rival, hit_from),
        pace,
        forecast,
    })
}

fn exercise(match_id: Entity, asks: &str, place: f32) -> Option<Exercise> {
    let mut answer = Script::default();
    answer.push(Ticks(18), &PaddleIntent::toward(place));
    Some(Exercise {
        match_id,
        asks: asks.into(),
        answer,
    })
}

fn set_bounce(world: &mut World, level: u32, seed: u64) -> Option<Exercise> {
    let steep = |dice: &mut Dice| {
        dice.between(0.4 + 0.05 * level as f32, 1.0)
            .copysign(dice.unit() - 0.5)
    };
    let Fed {
        match_id, forecast, ..
    } = feed(world, (level, seed), steep, 1)?;
    world.entity_mut(match_id).insert(Task(None));
    exercise(
        match_id,
        "Return this ball. Go to where it will land, and not to where it is.",
        forecast.arrival.position.y,
    )
}

fn set_aim(world: &mut World, level: u32, seed: u64) -> Option<Exercise> {
    let fed = feed(world, (level / 2, seed), |dice| dice.between(-0.3, 0.3), 0)?;
    let ball = (fed.forecast.arrival, fed.pace);
    let shot = |&offset| try_return(&fed.rules, ball, (&fed.paddle, offset), fed.rival);
    let shots: Vec<_> = OFFSETS[1..].iter().filter_map(shot).collect();
    let (shot, centre) = shots.get(Dice::new(seed, 2).below(shots.len() as u32) as usize)?;
    let (landing, half) = (shot.arrival.position, 130.0 - 9.0 * level as f32);
    let [low, high] = [-half, half].map(|by| (landing.y + by).clamp(-HALF_FIELD.y, HALF_FIELD.y));
    let target = Mark::Area(Rect::new(landing.x - 40.0, low, landing.x, high));
    let remark = Remark {
        seat: Some(Seat(0)),
        right: vec![target],
        ..default()
    };
    world
        .entity_mut(fed.match_id)
        .insert((Task(Some([low, high])), remark));
    exercise(
        fed.match_id,
        "Send the ball into the green target. The further from your paddle's middle, the steeper it goes.",
        *centre,
    )
}

pub(super) fn mark_drills(
    mut happened: MessageReader<Happened<Incident>>,
    drills: Query<(&Task, &Pong, &Seats, &MembersWith<Ball>), Without<Marked>>,
    paddles: Query<(&Paddle, &Position)>,
    balls: Query<(&Ball, &Position, &Velocity)>,
    mut commands: Commands,
) {
    for event in happened.read() {
        let Ok((task, rules, seats, in_play)) = drills.get(event.match_id) else {
            continue;
        };
        let landing = || {
            let ((rival, centre), (ball, at, velocity)) = (
                paddles.get(seats[1]).ok()?,
                balls.get(*in_play.first()?).ok()?,
            );
            let forecast =
                Forecast::of(rules, Flight::of(ball, at, velocity), rival, centre.0, &[])?;
            Some(forecast.arrival.position.y)
        };
        let marked = match (event.incident.what, task.0) {
            (What::Missed(_), _) => Marked::failed("The ball got past you."),
            (What::Returned(_), None) => Marked::passed("You read it."),
            (What::Returned(_), Some([low, high])) => match landing() {
                Some(height) if height < low => Marked::failed("It lands below the target."),
                Some(height) if height <= high => Marked::passed("It lands in the target."),
                _ => Marked::failed("It lands above the target."),
            },
            _ => continue,
        };
        commands.entity(event.match_id).insert(marked);
    }
}
