//! Tetris's own commands.

use std::fs;

use serde_json::{Value, json};

use crate::program::{json, output, refusal, run};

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

/// A board on which one piece is dropped, and whose totals claim so many.
pub(crate) fn one_drop(name: &str, alive: bool, pieces: u32) -> Value {
    json!({"username": name, "alive": alive, "replay": {
        "frames": 60,
        "events": [{"frame": 9, "type": "keydown", "data": {"key": "hardDrop", "subframe": 0.5}}],
        "options": {"version": 19, "seed": 7},
        "results": {"stats": {"piecesplaced": pieces, "lines": 0}},
    }})
}

#[test]
fn import_writes_each_true_round_and_reports_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("duel.ttrm"), folder.path().join("out"));
    let rounds = [1, 2].map(|pieces| {
        [
            one_drop("../\u{1b}[2J", false, pieces),
            one_drop("bo", true, 1),
        ]
    });
    fs::write(
        &file,
        json!({"version": 1, "replay": {"rounds": rounds}}).to_string(),
    )
    .unwrap();

    let (status, printed, _) = run(&format!(
        "import {} --out {} --json",
        file.display(),
        out.display()
    ));
    let lines: Vec<Value> = printed
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    let written = out.join("duel-round-0.replay");
    assert_eq!(
        (status, lines.len(), fs::read_dir(&out).unwrap().count()),
        (1, 2, 1)
    );
    assert_eq!(
        (&lines[0]["replay"], &lines[0]["reason"]),
        (&json!(written), &Value::Null)
    );
    assert_eq!(
        (&lines[1]["round"], &lines[1]["replay"]),
        (&json!(1), &Value::Null)
    );
    assert!(
        lines[1]["reason"]
            .as_str()
            .unwrap()
            .contains("pieces 1 for 2")
    );

    let report = &json(&format!("replay {} --verify", written.display()))[0];
    assert_eq!(
        (&report["winner"], &report["seats"][0]["name"]),
        (&json!(1), &json!(r"../\u{1b}[2J"))
    );
    let message = refusal(1, &format!("import Cargo.toml --out {}", out.display()));
    assert!(
        message.contains("Cargo.toml") && message.contains("line 1"),
        "{message}"
    );
}
