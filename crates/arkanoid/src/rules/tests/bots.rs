//! What the bots can finish, and how they differ.

use super::*;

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
