//! Balls, bricks and capsules, and how each mode ends.

use super::*;

#[test]
fn every_mode_is_a_function_of_its_rules_seed_and_intents() {
    for setup in [
        "arkanoid --seat master --level 20",
        "arkanoid --seat expert --level 33",
        "arkanoid --seat master --seat casual --levels random",
        "arkanoid --seat buzz --seat echo",
        "arkanoid --mode duel --seat skilled --seat follower",
    ] {
        sim::check::all(
            &Games::new(ArkanoidPlugin),
            setup,
            Ticks::from_seconds(40.0),
        );
    }
}

#[test]
fn the_ball_stays_on_the_paddle_until_the_player_launches_it() {
    let mut table = Table::new("human", CORNER);
    table.run(5.0);
    assert_eq!(table.ball().1, Vec2::ZERO);
    table.get::<Inputs>().set("fire", true);
    table.run(0.01);
    assert!(table.ball().1.y > 200.0);
}

#[test]
fn each_kind_of_brick_takes_its_hits() {
    let mut table = Table::new("human", "drops: 0\n9.#.2.=.?.%");
    [2, 4, 6, 8, 10]
        .into_iter()
        .for_each(|column| table.strike(column, 0));
    assert_eq!(
        [2, 4, 6, 8, 10].map(|column| table.hits(column, 0)),
        [0, 1, 1, 3, 1]
    );
}

#[test]
fn an_explosion_takes_its_neighbours_and_sets_off_the_next() {
    let mut table = Table::new("human", "drops: 0\n9.3=3.3\n..3**3.");
    table.strike(3, 1);
    assert_eq!(
        [(2, 0), (3, 0), (4, 0), (5, 1), (6, 0)].map(|(column, row)| table.hits(column, row)),
        [0, 1, 0, 0, 3]
    );
}

#[test]
fn a_healing_brick_gets_a_hit_back_after_four_seconds() {
    let mut table = Table::new("human", "drops: 0\n..j..");
    table.strike(2, 0);
    table.throw((0.0, 0.0), (1.0, 1.0));
    table.run(3.9);
    assert_eq!(table.hits(2, 0), 2);
    table.run(0.2);
    assert_eq!(table.hits(2, 0), 3);
}

#[test]
fn the_seven_classic_capsules_do_what_they_say() {
    let caught = |bonus| {
        let mut table = Table::new("human", "drops: 0\n9999999999");
        table.throw((0.0, -200.0), (30.0, -340.0));
        table.catch(bonus);
        table
    };
    assert_eq!(caught(Bonus::Enlarge).get::<Paddle>().half_length, 63.0);
    assert_eq!(caught(Bonus::Life).get::<SeatProgress>().lives, 4);
    assert_eq!(caught(Bonus::Multiball).all::<Ball>().len(), 3);
    assert!(caught(Bonus::Slow).ball().1.length() < 250.0);

    let mut sticky = caught(Bonus::Catch);
    sticky.run(1.0);
    assert_eq!(sticky.ball().1, Vec2::ZERO);

    let mut armed = caught(Bonus::Laser);
    armed.get::<Inputs>().set("fire", true);
    armed.run(1.0);
    assert_eq!([armed.hits(4, 0), armed.hits(5, 0)], [8, 8]);

    let mut leaving = caught(Bonus::Exit);
    leaving.throw((0.0, 0.0), (1.0, 1.0));
    leaving.get::<Inputs>().set("right", true);
    assert_eq!(leaving.finish(1.0).winner, Some(Seat(0)));
}

#[test]
fn a_race_that_nobody_can_finish_ends_in_a_stalemate() {
    let file = file_of("#\n---\n.===.\n.=#=.\n.===.");
    let levels = file.path().display();
    let report = play(
        &format!("--seat follower --seat follower --assist off --levels '{levels}'"),
        1,
    );
    assert_eq!((report.end, report.winner), (End::Finished, None));
    assert_eq!(report.seats[0].stats["levels_cleared"], 1);
}

#[test]
fn two_balls_lost_in_one_tick_cost_one_life() {
    let mut table = Table::new("human", CORNER);
    table.catch(Bonus::Ball);
    for ball in table.all::<Ball>() {
        table.app.world_mut().entity_mut(ball).insert((
            BallState::default(),
            Position(Vec2::new(200.0, -313.0)),
            Velocity(Vec2::NEG_Y * 400.0),
        ));
    }
    table.run(0.1);
    assert_eq!(table.get::<SeatProgress>().lives, 2);
}

#[test]
fn the_last_brick_and_the_last_ball_in_one_tick_clear_the_level() {
    let mut table = Table::new("human", "drops: 0\n#");
    table.throw((200.0, -313.0), (0.0, -400.0));
    table.get::<Bolts>().push(Mover {
        at: Vec2::Y * 295.0,
        velocity: Vec2::Y * 720.0,
    });
    let report = table.finish(0.01);
    assert_eq!(
        (report.winner, report.seats[0].stats["lives"]),
        (Some(Seat(0)), 3)
    );
}

#[test]
fn a_ball_that_loops_between_gold_bricks_leaves_its_loop_within_ten_seconds() {
    let mut table = Table::new(
        "human",
        &format!(
            "drops: 0\n{}",
            ["9====", ".=..=", ".=..=", ".=..=", ".===="].join("\n")
        ),
    );
    table.throw((50.0, 265.0), (240.0, 240.0));
    table.run(4.0);
    assert_eq!(table.ball().1.abs(), Vec2::splat(240.0));
    table.run(5.0);
    assert_ne!(table.ball().1.abs(), Vec2::splat(240.0));
    table.run(6.1);
    assert!(
        table.ball().0.y < -250.0,
        "a ball that stays shut in comes back to the paddle"
    );
}

#[test]
fn help_comes_after_twenty_seconds_and_a_sealed_brick_can_be_finished() {
    let mut table = Table::new("master", "drops: 0\n.===.\n.=#=.\n.===.");
    table.run(19.0);
    assert_eq!(table.get::<Wall>().bricks().count(), 9);
    assert_eq!(table.finish(10.0).winner, Some(Seat(0)));
}

#[test]
fn a_level_with_nothing_to_break_ends_at_the_launch() {
    assert_eq!(
        Table::new("follower", "=.=").finish(1.0).winner,
        Some(Seat(0))
    );
}

#[test]
fn three_lost_balls_are_game_over() {
    let report = play("--seat human", 1);
    assert_eq!(
        (
            report.end,
            report.winner,
            report.seats[0].stats["balls_lost"]
        ),
        (End::Finished, None, 3)
    );
}

#[test]
fn a_race_gives_both_seats_the_same_levels_and_drops() {
    let report = play("--seat follower --seat follower --goal 1", 1);
    assert_eq!(report.seats[0], report.seats[1]);
    assert_eq!((report.end, report.winner), (End::Finished, None));
}

#[test]
fn a_duel_between_paddles_that_fill_the_lane_ends_in_a_stalemate() {
    let file = file_of("paddle.half_length = 200\nwaits.stalemate = \"30 s\"");
    let seats = "--seat master --seat follower --paddle 200";
    let report = play(
        &format!("--mode duel {seats} --rules '{}'", file.path().display()),
        1,
    );
    assert_eq!(report.end, End::Finished);
    assert!(
        report
            .seats
            .iter()
            .all(|seat| seat.stats["levels_cleared"] < 3)
    );
}
