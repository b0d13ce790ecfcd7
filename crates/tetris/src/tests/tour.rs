//! The opponents' styles, and the daily challenges.

use super::*;

#[test]
fn every_day_of_a_year_has_a_par() {
    sim::check::tour(&Games::new(TetrisPlugin), "tetris", 366);
}
