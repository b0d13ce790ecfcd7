//! The rules and the bots, through a small app.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use proptest::prelude::*;
use sim::{End, Games, Headless, Inputs, Members, Outcome, Report, Score, Seat, Ticks};

use crate::PongPlugin;
use crate::rules::{Gift, HALF_FIELD, Mode, Owner, PickUp, PickUps, Powers, Rally, Tuning};

const PEOPLE: &str = "--seat human --seat human";
const HOUR: Ticks = Ticks(3600 * sim::TICKS_PER_SECOND);

struct Table {
    app: Headless,
    game: Entity,
}

impl Table {
    fn new(setup: &str, seed: u64) -> Self {
        let mut app = Games::new(PongPlugin).headless();
        let game = app.start(&format!("pong {setup}"), seed).unwrap();
        Self { app, game }
    }

    fn member<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        index: usize,
    ) -> Mut<'_, C> {
        let member = self.app.world().get::<Members>(self.game).unwrap()[index];
        self.app.world_mut().get_mut(member).unwrap()
    }

    fn rally(&mut self) -> Mut<'_, Rally> {
        self.app.world_mut().get_mut(self.game).unwrap()
    }

    fn throw(&mut self, from: (f32, f32), velocity: (f32, f32)) {
        self.rally().serve = None;
        (self.member::<Position>(2).0, self.member::<Velocity>(2).0) =
            (from.into(), velocity.into());
    }

    fn run(&mut self, ticks: u32) {
        self.app.run(Ticks(ticks));
    }

    fn scores(&mut self) -> [u64; 2] {
        [0, 1].map(|seat| self.member::<Score>(seat).0)
    }

    fn finish(mut self) -> Report {
        self.app.finish(self.game, HOUR).unwrap()
    }

    /// Sends the first seat's ball through a pick-up.
    fn win(gift: Gift) -> Self {
        let mut table = Self::new(&format!("--mode power {PEOPLE}"), 1);
        table.throw((-60.0, 0.0), (600.0, 30.0));
        table.member::<Owner>(2).0 = Some(Seat(0));
        table
            .app
            .world_mut()
            .get_mut::<PickUps>(table.game)
            .unwrap()
            .lying
            .push(PickUp {
                at: Vec2::ZERO,
                gift,
            });
        table.run(15);
        table
    }
}

fn wins(setup: &str, seeds: u64) -> usize {
    (0..seeds)
        .filter(|&seed| Table::new(setup, seed).finish().winner == Some(Seat(0)))
        .count()
}

#[test]
fn every_mode_is_a_function_of_its_rules_seed_and_intents() {
    for setup in [
        "pong --seat master --seat casual",
        "pong --mode classic --seat follower --seat skilled",
        "pong --mode power --seat expert --seat master",
        "pong --seat skilled",
    ] {
        sim::check::all(&Games::new(PongPlugin), setup, Ticks::from_seconds(40.0));
    }
}

#[test]
fn the_ball_waits_for_the_countdown_and_is_then_served() {
    let mut table = Table::new(PEOPLE, 1);
    table.run(359);
    assert_eq!(table.member::<Velocity>(2).0, Vec2::ZERO);
    table.run(1);
    assert!(table.member::<Velocity>(2).x.abs() > 300.0);
}

#[test]
fn the_further_from_the_middle_a_ball_meets_the_paddle_the_steeper_it_leaves() {
    let slopes = [-40.0, 10.0, 25.0, 40.0].map(|height| {
        let mut table = Table::new(PEOPLE, 1);
        table.throw((-340.0, height), (-400.0, 0.0));
        table.run(10);
        let velocity = table.member::<Velocity>(2).0;
        assert!(velocity.x > 400.0, "it comes back, and faster");
        velocity.y / velocity.x
    });
    assert!(
        slopes.is_sorted() && slopes[0] < -0.5 && slopes[1] > 0.0,
        "{slopes:?}"
    );
}

#[test]
fn a_moving_paddle_curves_the_ball_its_own_way_but_not_in_classic() {
    for (mode, curves) in [("versus", true), ("classic", false)] {
        let mut table = Table::new(&format!("--mode {mode} {PEOPLE}"), 1);
        table.throw((-300.0, 50.0), (-400.0, 0.0));
        table.member::<Inputs>(0).set("up", true);
        table.run(20);
        assert_eq!(table.rally().hits, 1);
        assert_eq!(table.member::<Ball>(2).spin.rate() > 0.0, curves);
    }
}

#[test]
fn classic_has_eight_angles_and_speeds_up_on_the_4th_and_12th_hits_and_after_the_30th() {
    let tuning = Tuning::of(Mode::Classic);
    let rises: Vec<_> = (1..=33)
        .filter(|&hits| tuning.pace.at(hits) > tuning.pace.at(hits - 1))
        .collect();
    assert_eq!(rises, [4, 12, 31, 32, 33]);

    let mut flight = physics::Flight {
        ball: Ball::new(7.0),
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
    };
    let mut angles: Vec<_> = (-100..=100)
        .map(|step| {
            tuning.send(
                &mut flight,
                &tuning.paddle(physics::Facing::Right),
                step as f32 / 100.0,
                500.0,
            );
            flight.velocity.y
        })
        .collect();
    angles.dedup();
    assert_eq!(angles.len(), 8);
}

#[test]
fn versus_is_won_by_two_clear_points_and_classic_by_one() {
    for (mode, is_over) in [("versus", false), ("classic", true)] {
        let mut table = Table::new(&format!("--mode {mode} {PEOPLE}"), 1);
        (table.member::<Score>(0).0, table.member::<Score>(1).0) = (10, 10);
        table.throw((380.0, 200.0), (900.0, 0.0));
        table.run(10);
        assert_eq!(table.scores(), [11, 10]);
        assert_eq!(
            table.app.world().get::<Outcome>(table.game).is_some(),
            is_over
        );
    }
}

#[test]
fn a_long_rally_shrinks_the_paddles_until_the_point_ends() {
    let mut table = Table::new(PEOPLE, 1);
    let whole = table.member::<Paddle>(0).half_length;
    table.throw((300.0, 200.0), (900.0, 0.0));
    table.rally().hits = 20;
    table.run(1);
    assert!(table.member::<Paddle>(0).half_length < 0.6 * whole);
    table.run(30);
    assert_eq!(table.member::<Paddle>(0).half_length, whole);
}

#[test]
fn pick_ups_go_to_the_seat_whose_ball_goes_through_them() {
    let lengths = |gift| [0, 1].map(|seat| Table::win(gift).member::<Paddle>(seat).half_length);
    assert_eq!(lengths(Gift::Grow), [66.0, 44.0]);
    assert!(matches!(lengths(Gift::Shrink), [44.0, ..30.0]));
    assert!(Table::win(Gift::FastShot).member::<Powers>(0).fast_shot);
    assert_eq!(
        Table::win(Gift::Multiball).member::<Owner>(3).0,
        Some(Seat(0))
    );
}

#[test]
fn a_shield_stops_one_ball() {
    let mut table = Table::win(Gift::Shield);
    for points in [0, 1] {
        table.throw((-390.0, 200.0), (-900.0, 0.0));
        table.run(10);
        assert_eq!(table.scores(), [0, points]);
    }
}

#[test]
fn two_balls_lost_in_one_tick_are_two_points_and_one_serve() {
    let mut table = Table::win(Gift::Multiball);
    table.throw((410.0, 200.0), (900.0, 0.0));
    (table.member::<Position>(3).0, table.member::<Velocity>(3).0) =
        (Vec2::new(410.0, -200.0), Vec2::X * 900.0);
    table.run(2);
    assert_eq!(table.scores(), [2, 0]);
    assert_eq!(
        table.app.world().get::<Members>(table.game).unwrap().len(),
        3
    );
}

#[test]
fn identical_bots_end_their_match_and_seeds_give_different_ones() {
    for bot in ["follower", "master"] {
        let [first, second] =
            [1, 2].map(|seed| Table::new(&format!("--seat {bot} --seat {bot}"), seed).finish());
        assert_eq!([first.end, second.end], [End::Finished; 2]);
        assert_ne!(first.seconds, second.seconds);
    }
}

#[test]
fn a_paddle_that_never_moves_loses_to_rookie() {
    assert_eq!(wins("--seat human --seat rookie", 200), 0);
}

#[test]
fn one_repeated_sequence_of_moves_does_not_win_every_point() {
    for dash in (0..60).step_by(6) {
        let mut table = Table::new("--seat human --seat rookie --goal 100", 3);
        let mut since_serve = 0;
        while table.scores().iter().sum::<u64>() < 12 {
            since_serve = if table.rally().serve.is_some() {
                0
            } else {
                since_serve + 6
            };
            table
                .member::<Inputs>(0)
                .set("up", (1..dash).contains(&since_serve));
            table
                .member::<Inputs>(0)
                .set("down", (200..200 + dash).contains(&since_serve));
            table.run(6);
        }
        assert!(table.scores()[1] > 0);
    }
}

#[test]
fn the_wall_scores_each_hit_and_ends_at_the_first_miss_or_the_goal() {
    let endless = Table::new("--seat master", 1).finish();
    assert_eq!((endless.end, endless.winner), (End::Finished, None));
    assert_eq!(endless.seats[0].score, endless.seats[0].stats["hits"]);
    let reached = Table::new("--seat master --goal 5", 1).finish();
    assert_eq!((reached.winner, reached.seats[0].score), (Some(Seat(0)), 5));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn no_ball_leaves_by_a_wall_or_sticks_whatever_the_paddles_do(
        speed in 300.0..9000.0_f32,
        angle in -1.0..1.0_f32,
        keys in proptest::collection::vec((0..2_usize, any::<bool>(), any::<bool>()), 60),
    ) {
        let mut table = Table::new(PEOPLE, 1);
        table.throw((0.0, 0.0), (Vec2::from_angle(angle) * speed).into());
        for (seat, up, down) in keys {
            table.member::<Inputs>(seat).set(if up { "up" } else { "down" }, down);
            let before = table.member::<Position>(2).0;
            table.run(7);
            let after = table.member::<Position>(2).0;
            prop_assert!(after.abs().cmple(HALF_FIELD - 6.9).all(), "{after}");
            prop_assert!(table.rally().serve.is_some() || table.scores() != [0; 2] || after != before);
        }
    }
}
