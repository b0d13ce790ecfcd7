//! The figures that a match counts.

use super::*;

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
