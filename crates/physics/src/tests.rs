//! Balls thrown at paddles, walls and bricks.

use std::f32::consts::TAU;
use std::ops::ControlFlow;

use bevy::prelude::*;
use proptest::prelude::*;

use crate::{Axis, *};

const RADIUS: f32 = 8.0;
/// Units of overlap that rounding may cause.
const TOLERANCE: f32 = 0.02;
const WALLS: Walls = Walls {
    half_size: Vec2::new(480.0, 300.0),
};

pub(crate) fn left_paddle() -> Paddle {
    Paddle {
        facing: Facing::Right,
        half_length: 48.0,
        half_thickness: 7.0,
        half_lane: 300.0,
        max_speed: 1500.0,
        swing: 0.0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Thing {
    Wall(Facing),
    Paddle,
    Brick(Cell),
}

/// A closed room, whose edge behind the paddle is a goal.
struct Room {
    limits: AngleLimits,
    paddle: Option<(Paddle, Position, Velocity)>,
    grid: Grid,
    /// `#` never breaks, `o` breaks and bounces, and `~` breaks and lets the ball through.
    bricks: Vec<Vec<u8>>,
    touched: Vec<Thing>,
}

impl Room {
    /// Bricks are 40 by 20, with the map's top left corner at the origin.
    fn with_bricks(map: &str) -> Self {
        let bricks: Vec<Vec<u8>> = map.split_whitespace().map(Into::into).collect();
        let grid = Grid {
            top_left: Vec2::ZERO,
            cell_size: Vec2::new(40.0, 20.0),
            columns: bricks.first().map_or(0, Vec::len) as u16,
            rows: bricks.len() as u16,
        };
        let limits = AngleLimits::new(Axis::Y, 0.0, 89.9);
        Self {
            limits,
            paddle: None,
            grid,
            bricks,
            touched: Vec::new(),
        }
    }

    fn with_paddle(facing: Facing, place: f32) -> Self {
        let half_lane = facing.axis().other().of(WALLS.half_size);
        let paddle = Paddle {
            facing,
            half_lane,
            ..left_paddle()
        };
        let depth = (40.0 - facing.axis().of(WALLS.half_size)) * facing.sign();
        let position = Position(paddle.lane().vector(place, depth));
        Self {
            limits: AngleLimits::new(facing.axis(), 0.0, 80.0),
            paddle: Some((paddle, position, Velocity::default())),
            ..Self::with_bricks("")
        }
    }

    fn tick(&mut self, flight: &mut Flight, target: f32) -> Stop<Thing> {
        if let Some((paddle, position, velocity)) = &mut self.paddle {
            *velocity = paddle.slide(position, PaddleIntent::toward(target));
        }
        flight.fly(TICK_SECONDS, self)
    }

    fn brick(&self, cell: Cell) -> u8 {
        self.bricks[usize::from(cell.row)][usize::from(cell.column)]
    }

    fn paddle_touches(&self) -> usize {
        self.touched
            .iter()
            .filter(|&&thing| thing == Thing::Paddle)
            .count()
    }

    /// Whether the ball is on the field, and outside the paddle and every brick.
    fn has_room_for(&self, flight: &Flight) -> bool {
        let centre = flight.position;
        let clear =
            |rect: Rect| centre.distance(centre.clamp(rect.min, rect.max)) > RADIUS - TOLERANCE;
        let mut cells = self.grid.cells_in(self.grid.bounds());
        (centre.abs() + RADIUS - TOLERANCE)
            .cmple(WALLS.half_size)
            .all()
            && self
                .paddle
                .is_none_or(|(paddle, position, _)| clear(paddle.rect(position.0)))
            && cells.all(|cell| self.brick(cell) == b'.' || clear(self.grid.rect(cell)))
    }
}

impl Course for Room {
    type Obstacle = Thing;

    fn limits(&self) -> AngleLimits {
        self.limits
    }

    fn first_hit(&self, sweep: &Sweep) -> Option<Hit<Thing>> {
        let wall = WALLS
            .first_hit(sweep)
            .map(|hit| hit.on(Thing::Wall(hit.obstacle)));
        let brick = self.grid.first_hit(sweep, |cell| self.brick(cell) != b'.');
        let paddle = self.paddle.and_then(|(paddle, position, velocity)| {
            paddle.hit(
                Paddle::start_of_tick(&position, &velocity),
                velocity.0,
                sweep,
            )
        });
        let brick = brick.map(|hit| hit.on(Thing::Brick(hit.obstacle)));
        Hit::earlier(
            Hit::earlier(wall, brick),
            paddle.map(|hit| hit.on(Thing::Paddle)),
        )
    }

    fn touch(&mut self, flight: &mut Flight, contact: Contact<Thing>) -> ControlFlow<()> {
        self.touched.push(contact.obstacle);
        match (contact.obstacle, self.paddle) {
            (Thing::Wall(facing), Some((paddle, ..))) if facing == paddle.facing => {
                return ControlFlow::Break(());
            }
            (Thing::Paddle, Some((paddle, position, velocity))) => {
                let start = Paddle::start_of_tick(&position, &velocity);
                let touch = paddle.meet(start, velocity.0, flight, &contact);
                if let PaddleTouch::Return { offset } = touch {
                    flight.velocity = paddle.heading(offset) * flight.velocity.length();
                }
            }
            (Thing::Brick(cell), _) => {
                let brick = &mut self.bricks[usize::from(cell.row)][usize::from(cell.column)];
                if *brick != b'~' {
                    flight.bounce(contact.normal, self.limits);
                }
                if *brick != b'#' {
                    *brick = b'.';
                }
            }
            _ => flight.bounce(contact.normal, self.limits),
        }
        ControlFlow::Continue(())
    }
}

fn throw(position: Vec2, velocity: Vec2) -> Flight {
    Flight {
        ball: Ball::new(RADIUS),
        position,
        velocity,
    }
}

fn any_facing() -> impl Strategy<Value = Facing> {
    prop::sample::select(vec![Facing::Right, Facing::Left, Facing::Up, Facing::Down])
}

/// From a crawl to the length of the field in one tick.
fn any_speed() -> impl Strategy<Value = f32> {
    (2.0..5.1_f32).prop_map(|power| libm::powf(10.0, power))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn a_ball_five_paddles_fast_hits_the_paddle_on_its_path(
        facing in any_facing(),
        angle in -1.3..1.3_f32,
        offset in -48.0..48.0_f32,
        share_of_tick in 0.01..0.99_f32,
    ) {
        let mut room = Room::with_paddle(facing, 0.0);
        let (paddle, position, _) = room.paddle.unwrap();
        let velocity = -paddle.heading(angle) * 10.0 * paddle.half_thickness / TICK_SECONDS;
        let contact = paddle.face(position.0) + paddle.lane().vector(offset, RADIUS * facing.sign());
        let mut flight = throw(contact - velocity * TICK_SECONDS * share_of_tick, velocity);
        room.tick(&mut flight, 0.0);
        prop_assert_eq!(room.touched, [Thing::Paddle]);
        prop_assert!(flight.velocity.dot(facing.normal()) > 0.0);
    }

    #[test]
    fn no_ball_passes_through_a_moving_paddle_sticks_or_leaves_by_a_wall(
        facing in any_facing(),
        speed in any_speed(),
        angle in -1.39..1.39_f32,
        spin in -2.0..2.0_f32,
        place in -290.0..290.0_f32,
        swipes in prop::collection::vec(-150.0..150.0_f32, 16),
    ) {
        let mut room = Room::with_paddle(facing, place * 0.8);
        let (paddle, position, _) = room.paddle.unwrap();
        let (lane, ahead) = (paddle.lane(), facing.normal());
        let start = lane.vector(place, facing.axis().of(position.0)) + ahead * 30.0;
        let mut flight = throw(start, -paddle.heading(angle) * speed);
        flight.ball.spin = Spin::new(spin);
        for tick in 0..160 {
            let (before, was) = (flight, room.paddle.unwrap().1.0);
            room.touched.clear();
            let stop = room.tick(&mut flight, lane.of(before.position) + swipes[tick / 10]);
            prop_assert_ne!(stop, Stop::Wedged);
            prop_assert!(room.has_room_for(&flight), "{flight:?}");
            prop_assert!((flight.velocity.length() / speed - 1.0).abs() < 1e-3);
            if room.touched.iter().all(|&thing| thing == Thing::Wall(facing)) {
                // Checked by brute force: a ball that met nothing had nothing on its path.
                let now = room.paddle.unwrap().1.0;
                let flown = if let Stop::At(contact) = stop { contact.seconds / TICK_SECONDS } else { 1.0 };
                for share in (0..=32).map(|step| step as f32 / 32.0) {
                    let ball = before.position.lerp(flight.position, share);
                    let rect = paddle.rect(was.lerp(now, share * flown));
                    prop_assert!(ball.distance(ball.clamp(rect.min, rect.max)) > RADIUS / 2.0);
                }
            }
            if stop != Stop::TimeUp {
                break;
            }
            prop_assert_ne!(flight.position, before.position);
        }
    }

    #[test]
    fn a_paddle_that_pins_a_ball_against_a_wall_bounces_it_once(
        depth in -14.0..14.0_f32,
        gap in 0.0..10.0_f32,
        angle in -1.0..1.0_f32,
    ) {
        let mut room = Room::with_paddle(Facing::Right, 220.0);
        let (paddle, position, _) = room.paddle.unwrap();
        let start = Vec2::new(position.x + depth, 300.0 - RADIUS - gap);
        let mut flight = throw(start, -paddle.heading(angle) * 30.0);
        for _ in 0..30 {
            room.tick(&mut flight, 300.0);
            prop_assert!(room.has_room_for(&flight), "{flight:?}");
        }
        prop_assert_eq!(room.paddle_touches(), 1);
    }

    #[test]
    fn a_ball_leaves_the_seam_of_two_bricks_as_from_a_flat_wall(
        angle in -1.2..1.2_f32,
        miss in prop_oneof![Just(0.0), -0.001..0.001_f32, -9.0..9.0_f32],
        map in prop::sample::select(vec!["####", "oooo"]),
    ) {
        let mut room = Room::with_bricks(map);
        let velocity = Vec2::from_angle(angle).rotate(Vec2::Y) * 600.0;
        let mut flight = throw(Vec2::new(80.0 + miss, -20.0 - RADIUS) - velocity * 0.05, velocity);
        flight.fly(0.051, &mut room);
        prop_assert_eq!(flight.velocity, velocity * Vec2::new(1.0, -1.0));
    }

    #[test]
    fn no_ball_escapes_a_ring_of_bricks_that_touch_only_at_corners(
        speed in any_speed(),
        angle in 0.0..TAU,
        spin in -2.0..2.0_f32,
    ) {
        let mut room = Room::with_bricks(
            "..##..
             .#..#.
             #....#
             #..#.#
             #....#
             .#..#.
             ..##..",
        );
        room.limits = AngleLimits::new(Axis::Y, 10.0, 70.0);
        let mut flight = throw(Vec2::new(80.0, -70.0), Vec2::from_angle(angle) * speed);
        flight.ball.spin = Spin::new(spin);
        for _ in 0..40 {
            prop_assert_eq!(flight.fly(TICK_SECONDS, &mut room), Stop::TimeUp);
            prop_assert!(room.has_room_for(&flight), "{flight:?}");
        }
        prop_assert!(room.touched.iter().all(|thing| matches!(thing, Thing::Brick(_))));
    }

    #[test]
    fn one_long_flight_ends_where_many_ticks_do(
        speed in 200.0..2000.0_f32,
        angle in 0.0..TAU,
        spin in -1.5..1.5_f32,
    ) {
        let mut ticked = throw(Vec2::ZERO, Vec2::from_angle(angle) * speed);
        ticked.ball.spin = Spin::new(spin);
        let (mut jumped, mut room) = (ticked, Room::with_bricks(""));
        jumped.fly(240.0 * TICK_SECONDS, &mut room);
        for _ in 0..240 {
            ticked.fly(TICK_SECONDS, &mut room);
        }
        prop_assert!(jumped.position.distance(ticked.position) < 0.5);
    }

    #[test]
    fn limits_keep_a_ball_off_the_level_and_the_upright(angle in 0.0..TAU) {
        let limits = AngleLimits::new(Axis::Y, 10.0, 70.0);
        for velocity in [Vec2::from_angle(angle), Vec2::X, Vec2::NEG_Y] {
            let limited = limits.apply(velocity);
            let degrees = libm::atan2f(limited.x.abs(), limited.y.abs()).to_degrees();
            prop_assert!((9.99..70.01).contains(&degrees));
            prop_assert!((limited.length() - 1.0).abs() < 1e-5);
            prop_assert!((limited * velocity).cmpge(Vec2::ZERO).all());
        }
    }
}

#[test]
fn a_ball_comes_straight_back_from_an_inside_corner() {
    for map in ["## #.", ".# #.", ".o o."] {
        let mut room = Room::with_bricks(map);
        let velocity = Vec2::new(-300.0, 300.0);
        let mut flight = throw(Vec2::new(70.0, -50.0), velocity);
        flight.fly(0.1, &mut room);
        assert_eq!(flight.velocity, -velocity, "{map}");
    }
}

#[test]
fn a_ball_that_overlaps_a_wall_bounces_once_and_leaves() {
    let mut room = Room::with_bricks("");
    let mut flight = throw(Vec2::new(0.0, 297.0), Vec2::new(100.0, 30.0));
    for _ in 0..60 {
        room.tick(&mut flight, 0.0);
    }
    assert_eq!(room.touched, [Thing::Wall(Facing::Down)]);
    assert!(room.has_room_for(&flight));
}

#[test]
fn a_ball_that_overlaps_a_paddle_bounces_once_and_leaves() {
    let mut room = Room::with_paddle(Facing::Up, 0.0);
    let mut flight = throw(Vec2::new(20.0, -258.0), Vec2::new(0.0, -50.0));
    for _ in 0..60 {
        room.tick(&mut flight, 0.0);
        assert!(room.has_room_for(&flight));
    }
    assert_eq!(room.touched, [Thing::Paddle]);
}

#[test]
fn a_ball_that_is_let_through_meets_the_bricks_in_order_within_one_tick() {
    let mut room = Room::with_bricks("# ~ . ~ ~");
    let mut flight = throw(Vec2::new(20.0, -120.0), Vec2::Y * 100.0 / TICK_SECONDS);
    room.tick(&mut flight, 0.0);
    assert_eq!(
        room.touched,
        [4, 3, 1, 0].map(|row| Thing::Brick(Cell { row, column: 0 }))
    );
    assert!(flight.velocity.y < 0.0);
}

#[test]
fn spin_curves_the_flight_and_wears_off() {
    let mut flight = throw(Vec2::new(-400.0, 0.0), Vec2::X * 60.0);
    flight.ball.spin = Spin::new(0.5);
    flight.fly(4.0, &mut Room::with_bricks(""));
    assert!(flight.position.y > 50.0);
    assert_eq!(flight.ball.spin, Spin::NONE);
}
