//! The figures that a match counts.

use super::*;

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
