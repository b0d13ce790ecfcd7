//! Two drills of one ball each: reading a bounce, and hitting a brick.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use physics::{Ball, Flight, PaddleIntent};
use sim::{
    Dice, Drill, Exercise, Happened, Launch, Marked, MembersWith, Script, Seat, SeatSetup, Setup,
    Ticks, run_ticks,
};

use super::returns::try_returns;
use super::sides::{Sides, foresee};
use crate::bots::Scene;
use crate::info::ARKANOID;
use crate::rules::{Arkanoid, BallState, Court, Edge, HALF_FIELD, Incident, LEVEL_TEXT, What};

pub(super) const DRILLS: &[Drill] = &[
    Drill {
        name: "bounce",
        title: "Read the bounce",
        about: "A fast ball comes off the side. Be where it lands.",
        set: set_bounce,
    },
    Drill {
        name: "aim",
        title: "Hit the brick",
        about: "Pick the part of your paddle that sends the ball to the last bricks.",
        set: set_aim,
    },
];

const COLUMNS: u32 = 13;
const TRIES: usize = 400;

/// On a drill's match.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Task {
    Return,
    Hit,
}

/// Gives a falling ball and the place at which to meet it, or fails to.
type Draw = fn(&Scene, u32, &mut Dice) -> Option<(Flight, f32)>;

fn set_bounce(world: &mut World, level: u32, seed: u64) -> Option<Exercise> {
    let draw: Draw = |scene, level, dice| {
        let degrees = dice.between(25.0, 45.0 + 2.0 * level as f32);
        let flight = falling(scene, degrees, 1.0 + 0.14 * level as f32, dice);
        let forecast = foresee(scene, flight, 9.0);
        let bounces = forecast.incidents.iter().any(|it| it.what == What::Bounced);
        (bounces && forecast.arrival().is_some()).then_some((flight, forecast.flight.position.x))
    };
    let asks = "Return this ball. Go to where it will land, and not to where it is.";
    set(
        world,
        &"c".repeat(COLUMNS as usize),
        (level, seed),
        draw,
        (Task::Return, asks),
    )
}

fn set_aim(world: &mut World, level: u32, seed: u64) -> Option<Exercise> {
    let draw: Draw = |scene, _, dice| {
        let flight = falling(scene, dice.between(8.0, 25.0), 1.0, dice);
        let mut shots = try_returns(scene, foresee(scene, flight, 9.0).flight);
        let shot = shots.find(|it| it.promise.hits > it.promise.from_above && !it.promise.banks)?;
        Some((flight, shot.centre))
    };
    let width = 5 - level * 4 / (Drill::LEVELS - 1);
    let left = Dice::new(seed, 2).below(COLUMNS - width + 1);
    let row: String = (0..COLUMNS)
        .map(|it| {
            if (left..left + width).contains(&it) {
                'g'
            } else {
                '.'
            }
        })
        .collect();
    let rows = format!("{}\n", ".".repeat(COLUMNS as usize)).repeat(3) + &row;
    let asks = "Hit a brick before the ball gets to the ceiling. The further from your paddle's middle, the wider it goes.";
    set(world, &rows, (level, seed), draw, (Task::Hit, asks))
}

fn falling(scene: &Scene, degrees: f32, haste: f32, dice: &mut Dice) -> Flight {
    let heading = scene
        .paddle
        .heading(degrees.to_radians().copysign(dice.unit() - 0.5));
    Flight {
        ball: Ball::new(scene.rules.tuning.ball.radius),
        position: Vec2::new(dice.between(-0.8, 0.8), 0.4) * HALF_FIELD,
        velocity: -heading * scene.court.pace * haste,
    }
}

fn set(
    world: &mut World,
    rows: &str,
    (level, seed): (u32, u64),
    draw: Draw,
    (task, asks): (Task, &str),
) -> Option<Exercise> {
    let seats = vec![SeatSetup::new("human")];
    let mut setup = Setup {
        game: ARKANOID.name.into(),
        mode: "campaign".into(),
        seats,
        ..default()
    };
    setup
        .options
        .set(LEVEL_TEXT, format!("title: Drill\ndrops: 0\n{rows}"));
    let match_id = Launch::new(world, &setup).ok()?.start(world, seed).ok()?;
    let countdown = world.get::<Arkanoid>(match_id)?.tuning.waits.countdown + Ticks(1);
    run_ticks(world, match_id, countdown);
    let find = move |sides: Sides| {
        let (scene, mut dice) = (sides.scene(match_id, Seat(0))?, Dice::new(seed, 1));
        (0..TRIES).find_map(|_| draw(&scene, level, &mut dice))
    };
    let (flight, place) = world.run_system_once(find).ok()??;
    let ball = *MembersWith::<Ball>::of(world, match_id).first()?;
    world
        .entity_mut(ball)
        .insert((flight.components(), BallState::default()));
    let court = *MembersWith::<Court>::of(world, match_id).first()?;
    world.get_mut::<Court>(court)?.launched = true;
    world.entity_mut(match_id).insert(task);
    let mut answer = Script::default();
    answer.push(countdown + Ticks(18), &PaddleIntent::toward(place));
    Some(Exercise {
        match_id,
        asks: asks.into(),
        answer,
    })
}

pub(super) fn mark_drills(
    mut happened: MessageReader<Happened<Incident>>,
    drills: Query<(&Task, &Arkanoid), Without<Marked>>,
    mut commands: Commands,
) {
    for event in happened.read() {
        let Ok((task, rules)) = drills.get(event.match_id) else {
            continue;
        };
        let is_too_high = event.incident.edge(rules.tuning.ball.radius) == Some(Edge::Ceiling);
        let marked = match (event.incident.what, task) {
            (What::Out(_), _) => Marked::failed("The ball got past you."),
            (What::Returned(_), Task::Return) => Marked::passed("You read it."),
            (What::Broke(..), Task::Hit) => Marked::passed("Right on the bricks."),
            _ if is_too_high => Marked::failed("It went past the bricks."),
            _ => continue,
        };
        commands.entity(event.match_id).insert_if_new(marked);
    }
}
