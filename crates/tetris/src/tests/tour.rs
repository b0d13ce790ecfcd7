//! The opponents' styles, and the daily challenges.

use super::*;

#[test]
fn every_day_of_a_year_has_a_par() {
    sim::check::tour(&Games::new(TetrisPlugin), "tetris", 366);
}

/// A statistic of a bot's first minute against `casual`.
fn first_minute(bot: &str, stat: &str) -> u64 {
    let mut played = TestMatch::start(&format!("--seat {bot} --seat casual --garbage 0"));
    played.finish(60.0);
    played.stat(stat)
}

#[test]
fn each_style_shows_in_its_statistic() {
    for (bot, stat) in [
        ("hazel", "singles"),
        ("ziggy", "early_t_spins"),
        ("clover", "longest_combo"),
        ("bruno", "tetrises"),
    ] {
        let (own, usual) = (first_minute(bot, stat), first_minute("casual", stat));
        assert!(own > usual, "{bot}: {own} {stat} against {usual}");
    }
    assert_eq!(first_minute("woolly", "holds"), 0);
}

#[test]
fn a_bot_keeps_its_well_empty_while_it_builds() {
    let mut played = TestMatch::new("--seat clover --seat human", "");
    played.run(1440);
    let heights = played.of::<Matrix>(0).board().heights();
    assert!(heights[..7].iter().all(|&height| height > 0), "{heights:?}");
    assert_eq!(heights[7..], [0; 3]);
}
