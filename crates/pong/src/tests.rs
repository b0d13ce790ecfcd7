//! The rules and the bots, through a small app.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use proptest::prelude::*;
use sim::{
    End, Games, Headless, Inputs, MembersWith, Outcome, Report, RulesFile, Score, Seat, Snapshot,
    StoredSnapshot, Ticks,
};

use crate::PongPlugin;
use crate::rules::{Gift, HALF_FIELD, Owner, PickUp, PickUps, Powers, Rally, Tuning};

const PEOPLE: &str = "--seat human --seat human";
const HOUR: Ticks = Ticks(3600 * sim::TICKS_PER_SECOND);

struct Table {
    app: Headless,
    match_id: Entity,
}

impl Table {
    fn new(setup: &str, seed: u64) -> Self {
        let mut app = Games::new(PongPlugin).headless();
        let match_id = app.start(&format!("pong {setup}"), seed).unwrap();
        Self { app, match_id }
    }

    fn seat<C: Component<Mutability = Mutable>>(&mut self, index: usize) -> Mut<'_, C> {
        let seat = self.app.seat(self.match_id, index).unwrap();
        self.app.world_mut().get_mut(seat).unwrap()
    }

    fn balls(&self) -> &[Entity] {
        MembersWith::<Ball>::of(self.app.world(), self.match_id)
    }

    fn ball<C: Component<Mutability = Mutable>>(&mut self, index: usize) -> Mut<'_, C> {
        let ball = self.balls()[index];
        self.app.world_mut().get_mut(ball).unwrap()
    }

    fn rally(&mut self) -> Mut<'_, Rally> {
        self.app.world_mut().get_mut(self.match_id).unwrap()
    }

    fn throw(&mut self, from: (f32, f32), velocity: (f32, f32)) {
        self.rally().serve = None;
        (self.ball::<Position>(0).0, self.ball::<Velocity>(0).0) = (from.into(), velocity.into());
    }

    fn run(&mut self, ticks: u32) {
        self.app.run(Ticks(ticks));
    }

    fn scores(&mut self) -> [u64; 2] {
        [0, 1].map(|seat| self.seat::<Score>(seat).0)
    }

    /// Some figures of the first seat's.
    fn facts<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let report = Report::of(self.app.world(), self.match_id).unwrap();
        names.map(|name| report.facts(Seat(0)).get(name))
    }

    fn finish(mut self) -> Report {
        self.app.finish(self.match_id, HOUR).unwrap()
    }

    /// Sends the first seat's ball through a pick-up.
    fn win(gift: Gift) -> Self {
        let mut table = Self::new(&format!("--mode power {PEOPLE}"), 1);
        table.throw((-60.0, 0.0), (600.0, 30.0));
        table.ball::<Owner>(0).0 = Some(Seat(0));
        table
            .app
            .world_mut()
            .get_mut::<PickUps>(table.match_id)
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
                .seat::<Inputs>(0)
                .set("up", (1..dash).contains(&since_serve));
            table
                .seat::<Inputs>(0)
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

#[test]
fn a_shot_is_counted_by_its_angle_and_by_where_it_finds_the_rival() {
    for (height, rival, expected) in [(3.0, 0.0, [1, 0, 1, 0]), (-40.0, 90.0, [0, 1, 0, 1])] {
        let mut table = Table::new(PEOPLE, 1);
        table.seat::<Position>(1).y = rival;
        table.throw((-340.0, height), (-400.0, 0.0));
        table.run(10);
        let names = ["flat_shots", "steep_shots", "high_shots", "rival.strays"];
        assert_eq!(table.facts(names), expected);
    }
}

#[test]
fn a_point_is_counted_by_the_shot_that_won_it() {
    let names = ["score", "aces", "curves", "curve_points"];
    let mut table = Table::new(PEOPLE, 1);
    table.seat::<Position>(1).y = 220.0;
    table.throw((-340.0, 0.0), (-400.0, 0.0));
    table.run(260);
    assert_eq!(table.facts(names), [1, 1, 0, 0]);
    assert_eq!(table.facts(["bank_shots", "long_points"]), [0, 0]);

    // A steep curve, late in a rally, that meets both walls.
    table.throw((-290.0, 120.0), (-400.0, 0.0));
    table.rally().hits = 7;
    table.seat::<Inputs>(0).set("up", true);
    table.run(130);
    assert_eq!(table.facts(names), [2, 1, 1, 1]);
    let names = ["bank_shots", "bank_points", "long_points"];
    assert_eq!(table.facts(names), [1, 1, 1]);
}

#[test]
fn a_comeback_counts_once_the_scores_are_level() {
    let mut table = Table::new(PEOPLE, 1);
    let mut score = |sides: &[f32]| {
        for side in sides {
            table.throw((side * 400.0, 200.0), (side * 900.0, 0.0));
            table.run(5);
        }
        table.facts(["comeback", "best_run", "rival.best_run", "aces"])
    };
    assert_eq!(score(&[-1.0, -1.0, -1.0, 1.0, 1.0]), [0, 2, 3, 0]);
    assert_eq!(score(&[-1.0, 1.0, 1.0]), [3, 2, 3, 0]);
}

#[test]
fn a_pick_up_counts_for_whoever_won_it_even_if_it_harms_the_rival() {
    let table = Table::win(Gift::Shrink);
    assert_eq!(table.facts(["pick_ups", "rival.pick_ups"]), [1, 0]);
}

#[test]
fn each_style_shows_in_its_statistic() {
    for (bot, rival, figure, share) in [
        ("pip", "casual", "high_shots", 0.0..0.35),
        ("jelly", "casual", "strays", 0.5..2.0),
        ("gully", "casual", "high_shots", 0.65..1.0),
        ("wally", "casual", "strays", 0.8..2.0),
        ("sully", "casual", "bank_shots", 0.6..1.0),
        ("coral", "skilled", "strays", 0.4..2.0),
        ("otto", "skilled", "curves", 0.8..1.01),
        ("shelly", "skilled", "flat_shots", 0.45..1.0),
        ("ray", "skilled", "steep_shots", 0.35..1.0),
        ("axel", "expert", "curves", 0.7..1.0),
    ] {
        let setup = format!("--seat {bot} --seat {rival} --goal 50");
        let seats = Table::new(&setup, 1).finish().seats;
        let found = [0, 1]
            .map(|seat| seats[seat].figure(figure) as f32 / seats[seat].figure("hits") as f32);
        let stands_out = share.contains(&found[0]) && !share.contains(&found[1]);
        assert!(stands_out, "{bot} and {rival}: {figure} in {found:?}");
    }
}

#[test]
fn a_year_of_daily_challenges_can_be_won() {
    sim::check::tour(&Games::new(PongPlugin), "pong", 366);
}

/// A file with this text, and its path as a flag takes it.
fn file(text: &str) -> (tempfile::NamedTempFile, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = format!("'{}'", file.path().display());
    (file, path)
}

#[test]
fn flawless_bots_end_their_match_in_every_mode() {
    for (speed, more) in [(800, ""), (5000, ""), (5000, "--paddle 200")] {
        let (_profile, path) = file(&format!(
            "speed = {speed}.0\nforesight = 1.0\ndead_zone = 0.0"
        ));
        for mode in ["versus", "classic", "power"] {
            let setup = format!("--mode {mode} --seat file:{path} --seat file:{path} {more}");
            for seed in 0..3 {
                let report = Table::new(&setup, seed).finish();
                assert!(
                    report.end == End::Finished && report.winner.is_some(),
                    "{setup}: {report:?}"
                );
            }
        }
    }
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

#[test]
fn a_rules_file_changes_only_what_it_names_and_a_save_holds_it() {
    let (_rules, path) =
        file("half_length = 80\n[pace]\nsteps = [[0, 200]]\n[limits]\nmax_degrees = 75");
    let setup = format!("--mode classic --seat follower --seat master --rules {path}");
    let mut table = Table::new(&setup, 1);
    table.run(360);
    assert_eq!(table.seat::<Paddle>(0).half_length, 80.0);
    assert!((table.ball::<Velocity>(0).x.abs() - 200.0).abs() < 0.01);
    let rules = table.app.world().get::<crate::rules::Pong>(table.match_id);
    assert_eq!(rules.unwrap().tuning.segments, Some(8));
    sim::check::all(
        &Games::new(PongPlugin),
        &format!("pong {setup}"),
        Ticks(2000),
    );
}

#[test]
fn a_number_out_of_its_range_is_refused_in_a_rules_file() {
    let app = Games::new(PongPlugin).headless();
    for (text, words) in [
        (
            "ball_radius = nan",
            "`ball_radius` takes a number from 2 to 30",
        ),
        ("pace.steps = []", "`steps` takes 1 to 100 pairs"),
        ("pace.steps = [[0, 0]]", "`steps` takes a number from 50"),
        ("limits.min_degrees = 60", "the lesser first"),
        ("limits.axis = 'Y'", "the axis \"X\""),
        ("\nlimits.max_degrees = 200", "line 2"),
        (
            "[mode.power]\npick_up_wait = 0",
            "`pick_up_wait` takes a time",
        ),
    ] {
        let (_rules, path) = file(text);
        let error = app
            .launch(&format!("pong {PEOPLE} --rules {path}"))
            .err()
            .unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_save_is_checked_against_ranges_and_not_against_todays_numbers() {
    let mut table = Table::new(PEOPLE, 1);
    let saved = serde_json::json!(Snapshot::take(table.app.world(), table.match_id).store());
    for (gain, loads) in [(21.0, true), (-1.0, false)] {
        let mut saved = saved.clone();
        saved["match"]["pong.rules"]["tuning"]["pace"]["gain"] = gain.into();
        let stored: StoredSnapshot = serde_json::from_value(saved).unwrap();
        assert_eq!(stored.load(table.app.world_mut()).is_ok(), loads);
    }
}

#[test]
fn the_most_extreme_rules_play_save_and_end() {
    for text in [
        "ball_radius = 30\nhalf_length = 200\npaddle_distance = 400\npaddle_speed = 5000\nspin = 5\nfull_swing = 50
         edge_degrees = 75\nlimits = { min_degrees = 75, max_degrees = 75 }\nserve_degrees = [60, 60]\ngrown = 3
         fast_shot = 2\npick_up_wait = '0.5 s'\ncountdown = 0\npace.steps = [[0, 10000]]",
        "ball_radius = 2\nhalf_length = 5\npaddle_distance = 200\npaddle_speed = 100\nsegments = 1\nshrunk = 0.1
         limits = { min_degrees = 0, max_degrees = 0 }\nserve_degrees = [0, 0]\nshrink_after = 0\nshrink_per_hit = 1
         first_countdown = 0\npace = { steps = [[0, 50]], gain = 0, gain_growth = 0 }",
    ] {
        let (_rules, path) = file(text);
        let setup = format!("--mode power --seat master --seat expert --paddle 200,50 --goal 2 --rules {path}");
        sim::check::all(&Games::new(PongPlugin), &format!("pong {setup}"), Ticks(3000));
        assert_eq!(Table::new(&setup, 1).finish().end, End::Finished);
    }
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

#[test]
fn a_perfect_bot_loses_to_champion_and_on_equal_terms_to_master() {
    let trials = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/bots/pong/trials");
    for (bot, trial) in [("champion", "perfect"), ("master", "perfect-late")] {
        let setup = format!("--seat {bot} --seat 'file:{trials}/{trial}.toml'");
        let wins =
            (1..=10).filter(|&seed| Table::new(&setup, seed).finish().winner == Some(Seat(0)));
        assert!(wins.count() >= 9, "{bot}");
    }
}
