//! Whom the bots beat, and how they differ.

use super::*;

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
fn a_perfect_bot_loses_to_champion_and_on_equal_terms_to_master() {
    let trials = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/bots/pong/trials");
    for (bot, trial) in [("champion", "perfect"), ("master", "perfect-late")] {
        let setup = format!("--seat {bot} --seat 'file:{trials}/{trial}.toml'");
        let wins =
            (1..=10).filter(|&seed| Table::new(&setup, seed).finish().winner == Some(Seat(0)));
        assert!(wins.count() >= 9, "{bot}");
    }
}
