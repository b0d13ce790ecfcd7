//! Tetris's own commands.

use std::fs;

use crate::program::{output, refusal};

/// Six columns, four rows high.
const BOX: &str = "v115@9gF8DeF8DeF8DeF8NeAgH";

#[test]
fn solve_counts_the_queues_of_a_pattern_that_clear() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    fs::write(&board, "#####....#\n######...#\n#######..#\n######...#\n").unwrap();
    let printed = output(&format!("solve *p4 --board {}", board.display()));
    let lines: Vec<_> = printed.lines().collect();
    assert!(matches!(lines[..], [first, "514/840"] if first.contains(" v115@")));
    assert_eq!(
        output(&format!("solve IIII --board {BOX} --height 3")),
        "0/1\n"
    );
}

#[test]
fn each_page_of_a_solution_is_a_piece_nearer_to_the_clear() {
    let printed = output(&format!("solve [LO]OJJ --board {BOX} --each"));
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(
        (lines[0].split_at(10).0, &lines[1..]),
        ("OOJJ v115@", &["LOJJ none", "1/2"][..])
    );
    let fumen = &lines[0][5..];
    // The last page lacks one piece, so a single O or J clears it.
    let last = output(&format!("solve [OJ] --board {fumen} --page 4"));
    assert!(last.ends_with("\n1/2\n"), "{last}");
    assert!(refusal(2, &format!("solve O --board {fumen} --page 5")).contains("no page 5"));
}

#[test]
fn solve_names_what_is_wrong_with_its_pattern() {
    for (arguments, words) in [
        ("TX", "'X' is not a piece"),
        ("*p9", "from 1 to 7"),
        ("*!*!", "5000000 queues at most"),
        ("T --height 13", "1..=12"),
        (&format!("--board {BOX}"), "needs a QUEUE"),
    ] {
        let message = refusal(2, &format!("solve {arguments}"));
        assert!(message.contains(words), "{message}");
    }
}
