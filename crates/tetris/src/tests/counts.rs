//! The statistics, each on a drawn board.

use super::*;
use crate::rules::Garbage;

impl TestMatch {
    #[track_caller]
    fn expect(&self, stats: &[(&str, u64)]) {
        for &(name, figure) in stats {
            assert_eq!(self.stat(name), figure, "{name}");
        }
    }
}

#[test]
fn a_t_spin_is_early_in_the_first_twenty_seconds() {
    let slot = "
        ####......
        ###...####
        ####.#####";
    for (wait, early) in [(2390, 1), (2410, 0)] {
        let mut played = TestMatch::alone("--queue T --soft-drop 0 --gravity 0", slot);
        played.run(wait);
        played.tap("turn_right soft_drop turn_right hard_drop");
        played.expect(&[("t_spins", 1), ("early_t_spins", early), ("singles", 0)]);
    }
}

#[test]
fn two_tetrises_in_a_row_are_a_combo_and_a_back_to_back() {
    let mut played = TestMatch::alone("--queue II", &"#####.####\n".repeat(8));
    played.tap("turn_right hard_drop");
    played.expect(&[
        ("tetrises", 1),
        ("longest_combo", 0),
        ("longest_back_to_back", 0),
        ("perfect_clears", 0),
        ("biggest_attack", 4),
    ]);
    played.tap("turn_right hard_drop");
    played.tap("hard_drop");
    played.expect(&[
        ("tetrises", 2),
        ("longest_combo", 1),
        ("longest_back_to_back", 1),
        ("perfect_clears", 1),
        ("biggest_attack", 10),
        ("highest_stack", 8),
        ("t_spins", 0),
    ]);
}

#[test]
fn a_piece_that_covers_empty_cells_is_one_hole() {
    let mut played = TestMatch::alone("--queue OIO", "");
    for holes in [0, 1, 1] {
        played.tap("hard_drop");
        played.expect(&[("holes", holes)]);
    }
    // The stack was 2, 3 and 5 rows high.
    played.expect(&[("average_height", 3), ("highest_stack", 5)]);
}

#[test]
fn a_hold_that_is_refused_is_not_counted() {
    let mut played = TestMatch::alone("--queue TIS", "###....###");
    played.tap("hold hold hard_drop hold");
    played.expect(&[("holds", 2), ("singles", 1)]);
}

#[test]
fn only_waiting_garbage_is_cancelled_and_only_risen_garbage_is_dug() {
    let well = "#####.####\n".repeat(5);
    let mut played = TestMatch::new("--seat human --seat human --queue I", &well);
    played.of::<Garbage>(0).waiting.push_back((3, Ticks(0)));
    played.tap("turn_right hard_drop");
    played.expect(&[("cancelled", 3), ("attack", 4), ("dug", 0)]);

    let mut played = TestMatch::new("--mode dig --goal 5 --seat four-rules", "");
    played.finish(60.0);
    played.expect(&[("dug", 5)]);
}
