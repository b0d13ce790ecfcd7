//! The rules and the bots, through a small app.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use proptest::prelude::*;
use sim::{
    End, Games, Headless, InMatch, Inputs, Launch, Members, Report, RulesFile, Score, Seat,
    SeatSetup, Setup, Ticks,
};

use super::*;
use crate::ArkanoidPlugin;
use crate::levels::{Bonus, cell_at};

/// A brick in the top left corner, which keeps a level from ending.
const CORNER: &str = "drops: 0\n9.........";

struct Table {
    app: Headless,
    match_id: Entity,
}

impl Table {
    /// A campaign of one level, with its ball served.
    fn new(player: &str, level: &str) -> Self {
        let mut app = Games::new(ArkanoidPlugin).headless();
        let mut setup = Setup {
            game: "arkanoid".into(),
            mode: "campaign".into(),
            seats: vec![SeatSetup::new(player)],
            ..default()
        };
        setup.options.set(LEVEL_TEXT, level);
        let match_id = Launch::new(app.world(), &setup)
            .unwrap()
            .start(app.world_mut(), 1)
            .unwrap();
        app.run(Ticks(1));
        Self { app, match_id }
    }

    fn all<C: Component>(&self) -> Vec<Entity> {
        let members = self
            .app
            .world()
            .get::<Members>(self.match_id)
            .unwrap()
            .iter();
        members
            .filter(|&member| self.app.world().entity(member).contains::<C>())
            .collect()
    }

    /// The first member's that has one.
    fn get<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        let member = self.all::<C>()[0];
        self.app.world_mut().get_mut(member).unwrap()
    }

    fn ball(&self) -> (Vec2, Vec2) {
        let ball = self.app.world().entity(self.all::<Ball>()[0]);
        (
            ball.get::<Position>().unwrap().0,
            ball.get::<Velocity>().unwrap().0,
        )
    }

    fn throw(&mut self, from: (f32, f32), velocity: (f32, f32)) {
        self.get::<Court>().launched = true;
        let ball = self.all::<Ball>()[0];
        self.app.world_mut().entity_mut(ball).insert((
            BallState::default(),
            Position(from.into()),
            Velocity(velocity.into()),
        ));
    }

    fn catch(&mut self, bonus: Bonus) {
        let place = self.get::<Position>().0;
        self.drop(bonus, place);
        self.run(0.01);
    }

    fn drop(&mut self, bonus: Bonus, place: Vec2) {
        self.app.world_mut().spawn((
            InMatch(self.match_id),
            OnCourt(0),
            Capsule {
                bonus,
                toward: Seat(0),
            },
            Position(place),
        ));
    }

    fn run(&mut self, seconds: f32) {
        self.app.run(Ticks::from_seconds(seconds));
    }

    fn hits(&mut self, column: usize, row: usize) -> u8 {
        self.get::<Wall>()
            .get(cell_at(column, row))
            .map_or(0, |standing| standing.hits)
    }

    /// Throws the ball up at a cell from just under it, and lets it hit.
    fn strike(&mut self, column: usize, row: usize) {
        let cell = self.get::<Wall>().grid().rect(cell_at(column, row));
        self.throw((cell.center().x, cell.min.y - 8.0), (20.0, 300.0));
        self.run(0.03);
    }

    /// Some figures of the first seat's.
    fn facts<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let report = Report::of(self.app.world(), self.match_id).unwrap();
        names.map(|name| report.facts(Seat(0)).get(name))
    }

    fn finish(&mut self, seconds: f32) -> Report {
        self.app
            .finish(self.match_id, Ticks::from_seconds(seconds))
            .unwrap()
    }
}

fn file_of(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn play(setup: &str, seed: u64) -> Report {
    let mut app = Games::new(ArkanoidPlugin).headless();
    let match_id = app.start(&format!("arkanoid {setup}"), seed).unwrap();
    app.finish(match_id, Ticks::from_seconds(3600.0)).unwrap()
}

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

/// A level of LBreakout's, with a slow ball in play.
fn lbreakout(map: &str) -> Table {
    let mut table = Table::new("human", &format!("dialect: lbreakout\ndrops: 0\n{map}"));
    table.throw((0.0, 0.0), (1.0, 1.0));
    table
}

fn seconds_left(table: &mut Table) -> Vec<(Bonus, f32)> {
    let active = table.get::<Boosts>().active().to_vec();
    let seconds = active
        .iter()
        .map(|(bonus, left)| (*bonus, left.seconds().round()));
    seconds.collect()
}

#[test]
fn a_wounded_brick_of_lbreakout_heals_to_three_hits_and_one_of_ours_to_its_own() {
    for (mut table, healed) in [(lbreakout("..i.i"), 3), (Table::new("human", "..i.i"), 2)] {
        table.strike(2, 0);
        table.throw((0.0, 0.0), (1.0, 1.0));
        table.run(12.5);
        assert_eq!([table.hits(2, 0), table.hits(4, 0)], [healed, 2]);
    }
}

#[test]
fn lbreakouts_joker_uses_each_good_capsule_twice_and_destroys_the_rest() {
    use Bonus::*;
    let mut table = lbreakout("9");
    for bonus in [Life, Points500, Floor, Freeze, Random, Joker] {
        table.drop(bonus, Vec2::ZERO);
    }
    table.catch(Joker);
    assert_eq!(table.all::<Capsule>(), []);
    assert_eq!(
        (table.get::<SeatProgress>().lives, table.get::<Score>().0),
        (5, 1000)
    );
    assert_eq!(seconds_left(&mut table), [(Floor, 20.0)]);
}

#[test]
fn lbreakouts_effects_add_up_and_extra_time_gives_each_seven_seconds() {
    use Bonus::*;
    let mut table = lbreakout("9");
    for bonus in [Laser, Laser, Energy, Explosive, Darkness, Extend] {
        table.catch(bonus);
    }
    assert_eq!(
        seconds_left(&mut table),
        [(Laser, 17.0), (Explosive, 17.0), (Darkness, 27.0)]
    );
}

#[test]
fn lbreakouts_paddle_changes_by_steps_that_outlast_a_reset() {
    let mut table = lbreakout("9");
    for bonus in [
        Bonus::Shrink,
        Bonus::Shrink,
        Bonus::Enlarge,
        Bonus::Enlarge,
        Bonus::Enlarge,
        Bonus::Reset,
    ] {
        table.catch(bonus);
    }
    assert_eq!(table.get::<Paddle>().half_length.round(), 70.0);
}

#[test]
fn lbreakouts_ghost_is_solid_for_a_fifth_of_a_second() {
    let mut table = lbreakout("9");
    table.catch(Bonus::Ghost);
    table.catch(Bonus::Life);
    table.run(0.2);
    table.catch(Bonus::Life);
    assert_eq!(table.get::<SeatProgress>().lives, 4);
}

#[test]
fn lbreakouts_brick_grows_in_a_blast_too_and_over_a_waiting_capsule() {
    let mut table = lbreakout("capsule: life 4,1\n.*+..9");
    table.strike(1, 0);
    assert_eq!((table.hits(3, 0), table.get::<Score>().0), (1, 400));
    table.strike(3, 0);
    assert_eq!(table.get::<Capsule>().bonus, Bonus::Life);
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
fn identical_bots_end_a_duel_and_seeds_give_different_ones() {
    let [first, second] =
        [1, 2].map(|seed| play("--mode duel --seat master --seat master --goal 1", seed));
    assert_eq!([first.end, second.end], [End::Finished; 2]);
    assert_ne!(first.seconds, second.seconds);
}

#[test]
fn the_best_and_the_worst_profiles_end_their_matches_against_themselves() {
    for profile in [
        "speed = 5000.0\ndead_zone = 0.0",
        "speed = 10.0\ndead_zone = 200.0",
    ] {
        let file = file_of(profile);
        let seat = format!("--seat 'file:{}'", file.path().display());
        for options in [
            "--mode duel --paddle 200",
            "--paddle 50",
            "--paddle 50 --assist off",
        ] {
            let report = play(&format!("{seat} {seat} {options} --goal 1"), 1);
            assert_eq!(report.end, End::Finished, "{profile} {options}");
        }
    }
}

#[test]
fn rival_clears_levels_sooner_as_its_rating_rises() {
    let seconds = [1400, 1420, 1620, 1780].map(|rating| {
        let setup = format!("--seat rival:{rating} --goal 3 --lives 9");
        let reports = (1..=24).map(|seed| play(&setup, seed));
        let seconds = reports.map(|report| report.winner.map_or(3600.0, |_| report.seconds));
        seconds.sum::<f64>() / 24.0
    });
    // The standard error of each mean is about 4%.
    assert!(seconds.is_sorted_by(|a, b| *b < a * 1.04), "{seconds:?}");
    assert!(seconds[3] < 0.85 * seconds[0], "{seconds:?}");
}

#[test]
fn rival_blends_a_number_that_one_rung_leaves_at_its_default() {
    let app = Games::new(ArkanoidPlugin).headless();
    let game = app.catalogue().game("arkanoid").unwrap();
    let rival = game.occupant("rival:1500", app.world().resource());
    let Ok(sim::Occupant::Bot(rival)) = rival else {
        panic!("no bot")
    };
    assert_eq!(rival.values["shots"].as_integer(), Some(8));
}

#[test]
fn a_rules_file_needs_only_what_differs_and_its_match_can_be_saved() {
    let file = file_of("paddle.half_length = 60\n[mode.duel.waits]\ncountdown = \"1 s\"");
    let path = file.path().to_str().unwrap();
    let mut expected = Tuning::read(None, "duel").unwrap();
    (expected.paddle.half_length, expected.waits.countdown) = (60.0, Ticks(120));
    assert_eq!(Tuning::read(Some(path), "duel").unwrap(), expected);
    let setup = format!("arkanoid --mode duel --seat skilled --seat follower --rules '{path}'");
    sim::check::all(
        &Games::new(ArkanoidPlugin),
        &setup,
        Ticks::from_seconds(10.0),
    );
}

#[test]
fn a_rules_file_is_refused_by_the_name_of_what_is_wrong() {
    for (text, words) in [
        ("ball.radius = 0", "`radius` takes a number from 2 to 12"),
        ("ball.top_pace = nan", "`top_pace` takes"),
        ("ball.radios = 5", "radios"),
        ("waits.reload = 0", "`reload` takes a time"),
        ("capsules.drops = []", "`drops` takes"),
        (
            "capsules.lasting = [[\"laser\", \"9 s\"]]",
            "a time for \"enlarge\"",
        ),
    ] {
        let refusal = Tuning::read(file_of(text).path().to_str(), "race").unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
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

#[test]
fn master_hits_a_lone_brick_in_a_far_corner_before_help_comes() {
    assert_eq!(
        Table::new("master", "drops: 0\n#............")
            .finish(15.0)
            .winner,
        Some(Seat(0))
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]
    #[test]
    fn any_random_level_can_be_finished(seed: u64, level in 1..200_u32) {
        let report = play(&format!("--seat master --levels random --level {level} --goal 1 --lives 9"), seed);
        prop_assert_eq!(report.winner, Some(Seat(0)));
    }
}

#[test]
fn a_shot_is_counted_by_its_angle_and_a_run_ends_with_the_ball() {
    let names = ["hits", "left_shots", "wide_shots", "straight_shots"];
    let mut table = Table::new("human", CORNER);
    for (x, expected) in [(3.0, [1, 0, 0, 1]), (-38.0, [2, 1, 1, 1])] {
        table.throw((x, -260.0), (0.0, -300.0));
        table.run(0.1);
        assert_eq!(table.facts(names), expected);
    }
    table.throw((200.0, -300.0), (0.0, -300.0));
    table.run(2.0);
    table.throw((3.0, -260.0), (0.0, -300.0));
    table.run(0.1);
    assert_eq!(table.facts(["hits", "best_run"]), [3, 2]);
}

#[test]
fn a_brick_is_counted_by_the_way_that_the_ball_came_to_it() {
    let names = ["bank_shots", "roof_bricks", "best_shot"];
    let mut table = Table::new("human", "drops: 0\n..........\n..........\nrrrrrrrrrr");
    table.throw((-38.0, -260.0), (0.0, -300.0));
    while table.facts(["bricks"]) == [0] {
        table.run(0.1);
    }
    assert_eq!(table.facts(names), [1, 0, 1]);
    table.throw((28.0, 305.0), (0.0, 300.0));
    table.run(0.2);
    assert_eq!(table.facts(names), [1, 1, 2]);
}

#[test]
fn a_level_is_clean_unless_the_last_ball_was_lost_on_it() {
    let mut table = Table::new("human", "drops: 0\nr.........\n---\ndrops: 0\nr.........");
    table.throw((200.0, -300.0), (0.0, -300.0));
    table.run(2.0);
    for expected in [[1, 0], [2, 1]] {
        table.strike(0, 0);
        table.run(2.0);
        assert_eq!(table.facts(["levels_cleared", "clean_levels"]), expected);
    }
}

#[test]
fn capsules_are_counted_by_kind() {
    let mut table = Table::new("human", CORNER);
    for bonus in [Bonus::Laser, Bonus::Slow, Bonus::Laser, Bonus::Multiball] {
        table.catch(bonus);
    }
    assert_eq!(table.facts(["capsules", "lasers", "multiballs"]), [4, 2, 1]);
}

#[test]
fn a_year_of_daily_challenges_can_be_won() {
    sim::check::tour(&Games::new(ArkanoidPlugin), "arkanoid", 366);
}

#[test]
fn each_style_shows_in_its_statistic_beside_the_nearest_rung() {
    for (more, less, figure, per) in [
        ("dot", "rookie", "left_shots", "hits"),
        ("buzz", "casual", "widths", "seconds"),
        ("bramble", "casual", "corner_seconds", "seconds"),
        ("chip", "casual", "straight_shots", "hits"),
        ("maggie", "skilled", "capsules", "bricks"),
        ("digby", "skilled", "roof_bricks", "bricks"),
        ("bandit", "expert", "lasers", "capsules"),
        ("echo", "expert", "bank_shots", "hits"),
        ("webster", "expert", "multiballs", "capsules"),
        ("master", "brock", "bank_shots", "hits"),
    ] {
        let setup = format!("--seat {more} --seat {less}");
        let reports = [1, 2, 3, 4].map(|seed| play(&setup, seed));
        let [high, low] = [Seat(0), Seat(1)].map(|seat| {
            let sum = |name| {
                reports
                    .iter()
                    .map(|it| it.facts(seat).get(name))
                    .sum::<u64>()
            };
            sum(figure) as f32 / sum(per) as f32
        });
        assert!(high > 1.2 * low, "{setup}: {figure} in {high} and {low}");
    }
}

#[test]
fn champion_finds_a_lone_invisible_brick_without_help_and_can_be_saved_on_the_way() {
    let empty = ".............\n".repeat(7);
    let level = file_of(&format!("drops: 0\n{empty}.........?...\n{empty}"));
    let setup = format!(
        "--seat champion --assist off --levels '{}'",
        level.path().display()
    );
    for seed in 1..=8 {
        let report = play(&setup, seed);
        assert!(
            report.winner.is_some() && report.seconds < 60.0,
            "{report:?}"
        );
    }
    sim::check::all(
        &Games::new(ArkanoidPlugin),
        &format!("arkanoid {setup}"),
        Ticks(1200),
    );
}
