//! `arcade tournament`: its intervals, and which results it will rate together.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{json, output, refusal, run};

/// Keeps the lines of a `match` in a new file, and gives its path.
fn played(folder: &Path, setup: &str) -> String {
    let file = folder.join(format!("{}.jsonl", sim::files::list(folder).len()));
    fs::write(&file, output(&format!("match {setup} --json"))).unwrap();
    file.display().to_string()
}

fn names(standings: &Value) -> Vec<&str> {
    let players = standings["players"].as_array().unwrap().iter();
    let mut names: Vec<_> = players.map(|it| it["name"].as_str().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_clean_sweep_is_said_to_give_a_one_sided_bound() {
    let sweep = "tournament pong --seat rookie --seat master --goal 3 --games 20 --seed 1";
    let table = output(sweep);
    for words in ["20-0-0", "at least", "at most", "one-sided bound"] {
        assert!(table.contains(words), "{table}");
    }
    let players = &json(sweep)[0]["players"];
    let (first, last) = (&players[0], &players[1]);
    assert_eq!(
        [&first["bounds"], &first["high"]],
        [&json!("lower"), &Value::Null]
    );
    assert_eq!(
        [&last["bounds"], &last["low"]],
        [&json!("upper"), &Value::Null]
    );
    let [elo, margin, low] = ["elo", "margin", "low"].map(|name| first[name].as_f64().unwrap());
    assert!(
        1500.0 < low && low < elo && elo - low <= margin + 1.0,
        "{first}"
    );
    assert!(first["lead"]["low"].as_f64() > Some(100.0), "{first}");
}

#[test]
fn matches_on_other_terms_are_not_rated_together() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("pong", "--goal 1", "--goal 2", "another goal"),
        ("pong", "--goal 1", "--goal 1 --paddle 50,100", "handicaps"),
        (
            "pong",
            "--max-seconds 2",
            "--max-seconds 3",
            "--max-seconds",
        ),
        (
            "arkanoid",
            "--max-seconds 1",
            "--max-seconds 1 --level 2",
            "levels",
        ),
        (
            "tetris",
            "--max-seconds 1",
            "--max-seconds 1 --rules jstris",
            "other rules",
        ),
        (
            "tetris",
            "--max-seconds 1",
            "--max-seconds 1 --garbage 50",
            "handicaps",
        ),
    ];
    for (game, usual, other, words) in cases {
        let file = |seats, more| played(folder.path(), &format!("{game} {seats} {more}"));
        let first = file("--seat rookie --seat casual --seed 1", usual);
        let alike = file("--seat skilled --seat rookie --seed 2", usual);
        let unlike = file("--seat rookie --seat casual --seed 3", other);
        let rate = format!("tournament {game} --from {first} {alike}");
        assert_eq!(json(&rate)[0]["games"], 2);
        let message = refusal(1, &format!("{rate} {unlike}"));
        assert!(message.contains(&format!("{unlike}, line 1")), "{message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn two_bots_of_one_name_are_told_apart_and_one_bot_written_in_two_ways_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let profile = folder.path().join("mine.toml");
    let mut seed = 0;
    let files = ["speed = 300.0", "# Again.\nspeed = 300", "speed = 500.0"].map(|text| {
        fs::write(&profile, text).unwrap();
        seed += 1;
        let seats = format!("--seat file:{} --seat rookie", profile.display());
        played(
            folder.path(),
            &format!("pong {seats} --goal 1 --seed {seed}"),
        )
    });
    let rate = |files: &[String]| json(&format!("tournament pong --from {}", files.join(" ")));
    assert_eq!(names(&rate(&files[..2])[0]), ["mine", "rookie"]);
    assert_eq!(names(&rate(&files)[0]), ["mine #1", "mine #3", "rookie"]);

    let paces = "tetris --seat casual --seat casual --pps 1,2 --max-seconds 1";
    let paces = format!("tournament tetris --from {}", played(folder.path(), paces));
    assert_eq!(names(&json(&paces)[0]), ["casual #1", "casual #2"]);
}

#[test]
fn lines_of_the_first_release_are_still_rated_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old");
    let seat = |name| json!({"name": name, "score": 1, "stats": {}});
    let line = json!({"game": "pong", "mode": "versus", "seed": 7, "seconds": 9.5, "end": "finished",
        "winner": 0, "hash": "9f2c41d07be3a1c8", "seats": [seat("casual"), seat("rookie")]});
    fs::write(&old, line.to_string()).unwrap();
    let new = played(folder.path(), "pong --seat casual --seat rookie --goal 1");
    let (status, output, errors) = run(&format!(
        "tournament pong --json --from {} {new}",
        old.display()
    ));
    assert!(
        status == 0 && errors.contains("1 lines have no `rules`"),
        "{errors}"
    );
    assert_eq!(
        names(&serde_json::from_str(&output).unwrap()),
        ["casual", "rookie"]
    );
}

#[test]
fn odds_take_ratings_or_names_and_the_two_sides_add_up() {
    let odds = |words: &str| {
        output(&format!("odds {words}"))
            .trim()
            .parse::<f64>()
            .unwrap()
    };
    for game in ["pong", "arkanoid", "tetris"] {
        let ahead = odds(&format!("{game} Casual 1300"));
        assert_eq!(ahead, odds(&format!("{game} 1400 1300")));
        assert!(ahead > 0.5 && (ahead + odds(&format!("{game} 1300 1400")) - 1.0).abs() < 1e-3);
    }
    assert!(refusal(2, "odds pong rooky 1400").contains("rookie"));
}
