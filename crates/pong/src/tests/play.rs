//! Serves, shots and pick-ups, and how each mode ends.

use super::*;

#[test]
fn every_mode_is_a_function_of_its_rules_seed_and_intents() {
    for setup in [
        "pong --seat master --seat casual",
        "pong --seat coral --seat axel",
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
    assert_eq!(table.ball::<Velocity>(0).0, Vec2::ZERO);
    table.run(1);
    assert!(table.ball::<Velocity>(0).x.abs() > 300.0);
}

#[test]
fn the_further_from_the_middle_a_ball_meets_the_paddle_the_steeper_it_leaves() {
    let slopes = [-40.0, 10.0, 25.0, 40.0].map(|height| {
        let mut table = Table::new(PEOPLE, 1);
        table.throw((-340.0, height), (-400.0, 0.0));
        table.run(10);
        let velocity = table.ball::<Velocity>(0).0;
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
        table.seat::<Inputs>(0).set("up", true);
        table.run(20);
        assert_eq!(table.rally().hits, 1);
        assert_eq!(table.ball::<Ball>(0).spin.rate() > 0.0, curves);
    }
}

#[test]
fn classic_has_eight_angles_and_speeds_up_on_the_4th_and_12th_hits_and_after_the_30th() {
    let tuning = Tuning::read(None, "classic").unwrap();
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
        (table.seat::<Score>(0).0, table.seat::<Score>(1).0) = (10, 10);
        table.throw((380.0, 200.0), (900.0, 0.0));
        table.run(10);
        assert_eq!(table.scores(), [11, 10]);
        assert_eq!(
            table.app.world().get::<Outcome>(table.match_id).is_some(),
            is_over
        );
    }
}

#[test]
fn a_long_rally_shrinks_the_paddles_until_the_point_ends() {
    let mut table = Table::new(PEOPLE, 1);
    let whole = table.seat::<Paddle>(0).half_length;
    table.throw((300.0, 200.0), (900.0, 0.0));
    table.rally().hits = 20;
    table.run(1);
    assert!(table.seat::<Paddle>(0).half_length < 0.6 * whole);
    table.run(30);
    assert_eq!(table.seat::<Paddle>(0).half_length, whole);
}

#[test]
fn pick_ups_go_to_the_seat_whose_ball_goes_through_them() {
    let lengths = |gift| [0, 1].map(|seat| Table::win(gift).seat::<Paddle>(seat).half_length);
    assert_eq!(lengths(Gift::Grow), [66.0, 44.0]);
    assert!(matches!(lengths(Gift::Shrink), [44.0, ..30.0]));
    assert!(Table::win(Gift::FastShot).seat::<Powers>(0).fast_shot);
    assert_eq!(
        Table::win(Gift::Multiball).ball::<Owner>(1).0,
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
    (table.ball::<Position>(1).0, table.ball::<Velocity>(1).0) =
        (Vec2::new(410.0, -200.0), Vec2::X * 900.0);
    table.run(2);
    assert_eq!(table.scores(), [2, 0]);
    assert_eq!(table.balls().len(), 1);
}

#[test]
fn the_wall_scores_each_hit_and_ends_at_the_first_miss_or_the_goal() {
    let endless = Table::new("--seat master", 1).finish();
    assert_eq!((endless.end, endless.winner), (End::Finished, None));
    assert_eq!(endless.seats[0].score, endless.seats[0].stats["hits"]);
    let reached = Table::new("--seat master --goal 5", 1).finish();
    assert_eq!((reached.winner, reached.seats[0].score), (Some(Seat(0)), 5));
}

#[test]
fn players_who_take_turns_to_score_end_their_match_in_overtime() {
    // Whoever serves loses the point, and then receives.
    let (_rules, rules) = file("worn_out_after = 1\nhalf_length = 200");
    let report = Table::new(&format!("--seat human --seat human --rules {rules}"), 1).finish();
    let mut scores: Vec<_> = report.seats.iter().map(|seat| seat.score).collect();
    scores.sort();
    assert_eq!((report.end, scores), (End::Finished, vec![60, 61]));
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
            table.seat::<Inputs>(seat).set(if up { "up" } else { "down" }, down);
            let before = table.ball::<Position>(0).0;
            table.run(7);
            let after = table.ball::<Position>(0).0;
            prop_assert!(after.abs().cmple(HALF_FIELD - 6.9).all(), "{after}");
            prop_assert!(table.rally().serve.is_some() || table.scores() != [0; 2] || after != before);
        }
    }
}
