//! The command line and its JSON.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::program::{arcade, json, output, refusal, run};

#[test]
fn a_seed_gives_the_same_lines_on_every_run_and_for_any_jobs() {
    for game in ["pong", "arkanoid", "tetris"] {
        let run = |jobs| {
            json(&format!(
                "match {game} --seat casual --seat skilled --seed 5 --games 6 --max-seconds 40 --jobs {jobs}"
            ))
        };
        let alone = run(1);
        assert_eq!(
            (&alone[0]["seed"], &alone[5]["seed"]),
            (&json!(5), &json!(10))
        );
        assert_ne!(alone[0]["hash"], alone[1]["hash"]);
        assert_eq!(alone, run(3));
    }
}

#[test]
fn a_result_has_the_fields_that_scripts_rely_on() {
    let stats = [
        ("pong", &["hits", "longest_rally"][..]),
        ("arkanoid", &["levels_cleared", "lives", "bricks"]),
        ("tetris", &["lines", "pieces", "attack"]),
    ];
    for (game, stats) in stats {
        let result = &json(&format!(
            "match {game} --seat expert --seat rookie --goal 1 --seed 1"
        ))[0];
        assert_eq!(
            (&result["game"], &result["end"], &result["winner"]),
            (&json!(game), &json!("finished"), &json!(0))
        );
        assert_eq!(
            (
                result["hash"].as_str().unwrap().len(),
                &result["seats"][1]["name"]
            ),
            (16, &json!("rookie"))
        );
        assert!(
            stats
                .iter()
                .all(|&name| result["seats"][0]["stats"][name].is_u64()),
            "{result}"
        );
    }
    let stopped = &json("match tetris --seat four-rules --max-seconds 3")[0];
    assert_eq!(
        (&stopped["mode"], &stopped["end"], &stopped["seconds"]),
        (&json!("marathon"), &json!("limit"), &json!(3.0))
    );
}

#[test]
fn an_unknown_game_bot_or_mode_lists_the_valid_ones() {
    assert!(refusal(2, "match chess --seat rookie").contains("pong, arkanoid, tetris"));
    assert!(refusal(2, "match pong --seat nobody").contains("rookie, casual"));
    assert!(refusal(2, "match tetris --mode zen").contains("versus, royale, marathon"));
    if cfg!(feature = "view") {
        assert!(refusal(2, "play pong --seat human --seat nobody").contains("rookie, casual"));
        assert!(refusal(2, "watch tetris --mode zen").contains("versus, royale, marathon"));
    }
}

#[test]
fn tuning_refuses_a_setting_that_its_mode_would_ignore() {
    let message = refusal(2, "tune tetris --seat rookie --level 5");
    assert!(
        message.contains("--level does not apply to tetris versus"),
        "{message}"
    );
}

#[test]
#[cfg(feature = "view")]
fn no_display_gets_a_short_message_with_the_cure() {
    let message = refusal(1, "");
    assert!(
        message.contains("no display") && message.lines().count() == 2,
        "{message}"
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = arcade(
        folder.path(),
        "match pong --seat rookie --seat rookie --games 1000000 --json",
    );
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));
}

#[test]
fn bots_lists_each_games_bots_and_modes() {
    let listed = output("bots");
    assert!(
        [
            "follower",
            "four-rules",
            "master",
            "classic",
            "duel",
            "sprint"
        ]
        .iter()
        .all(|name| listed.contains(name)),
        "{listed}"
    );
    assert_eq!(json("bots").len(), 3);
}

#[test]
fn the_last_line_of_perft_is_the_count() {
    assert_eq!(output("perft IOL").lines().last(), Some("5266"));
    assert!(refusal(2, "perft IOX").contains('X'));
}

#[test]
fn levels_check_reports_on_each_level_or_names_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.txt");
    let check = format!("levels check {}", file.display());
    fs::write(&file, "\u{feff}Wall\r\n\r\n##.#  \r\n#\r\n").unwrap();
    assert_eq!(
        json(&check),
        [
            json!({"file": file, "level": 1, "title": "Wall", "author": "", "bricks": 4, "warnings": []})
        ]
    );
    fs::write(&file, "###\n#§#\n").unwrap();
    assert!(refusal(1, &check).contains("my.txt, line 2"));
}

#[test]
fn a_tournament_ranks_a_stronger_bot_higher() {
    let table = output(
        "tournament pong --seat rookie --seat expert --seat casual --goal 2 --games 10 --seed 1",
    );
    assert!(
        ["expert", "casual", "rookie"]
            .map(|name| table.find(name).unwrap())
            .is_sorted(),
        "{table}"
    );
}

#[test]
fn a_recorded_match_verifies_to_the_same_result() {
    for game in ["pong", "arkanoid", "tetris"] {
        let folder = tempfile::tempdir().unwrap();
        let played = json(&format!(
            "match {game} --seat skilled --seat casual --seed 2 --max-seconds 60 --record {}",
            folder.path().display()
        ));
        let file = &sim::files::list(folder.path())[0];
        assert_eq!(json(&format!("replay {} --verify", file.display())), played);
    }
}

#[test]
fn recording_never_replaces_a_different_file() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().display();
    let record = |more| {
        run(&format!(
            "match pong --seat rookie {more} --seed 1 --record {kept}"
        ))
    };
    let contents = || -> Vec<_> {
        let read = |path| fs::read(path).unwrap();
        sim::files::list(folder.path())
            .into_iter()
            .map(read)
            .collect()
    };
    fs::write(folder.path().join("pong-1.replay"), "not ours").unwrap();
    let setups = [
        "--seat casual --goal 1",
        "--seat casual --goal 2",
        "--seat skilled --goal 1",
    ];
    for (number, setup) in (2..).zip(setups) {
        let before = contents();
        let (status, _, errors) = record(setup);
        assert!(
            status == 0 && errors.contains(&format!("pong-1-{number}.replay")),
            "{errors}"
        );
        assert!(before.iter().all(|old| contents().contains(old)));
    }
    let before = contents();
    record(setups[1]);
    assert_eq!((before.len(), contents()), (4, before));
}

#[test]
fn a_match_past_a_replays_limit_plays_on_and_its_first_six_hours_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (status, output, errors) = run(&format!(
        "match tetris --mode endless --seat four-rules --pps 0.5 --seed 1 --max-seconds 21610 --json --record {}",
        folder.path().display()
    ));
    assert!(
        status == 0 && output.contains("\"seconds\":21610.0"),
        "{output}{errors}"
    );
    assert_eq!(errors.matches("limit of 6 hours").count(), 1, "{errors}");
    let replay = tape::Replay::read(&folder.path().join("tetris-1.replay")).unwrap();
    assert_eq!(replay.head.report.seconds, 21_600.0);
}

#[test]
fn a_command_keeps_its_backslashes() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = arcade(folder.path(), "match pong --seat rookie --json --seat");
    let printed = command.arg(r"exec:C:\bots\mine.exe").output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&printed.stdout).unwrap();
    assert_eq!(result["seats"][1]["name"], r"C:\bots\mine.exe");
}

#[test]
fn a_bots_traceback_is_printed_in_whole_lines_of_plain_text() {
    let folder = tempfile::tempdir().unwrap();
    let (script, slip) = (folder.path().join("bot.py"), "slip ".repeat(200));
    let program = format!("def think(): raise ValueError('{slip}' + chr(27))\nthink()\n");
    fs::write(&script, program).unwrap();
    let seats = format!("--seat rookie --seat 'exec:python3 {}'", script.display());
    let said = [
        output(&format!("match pong {seats}")),
        output(&format!("tournament tetris {seats} --games 2")),
        refusal(1, &format!("tune pong {seats}")),
    ];
    for said in said {
        let has_line = |wanted: &str| said.lines().any(|line| line.trim() == wanted);
        assert!(has_line("Traceback (most recent call last):"), "{said}");
        assert!(has_line(&format!("ValueError: {slip}\\u{{1b}}")), "{said}");
    }
}

#[test]
fn a_mistyped_value_in_a_profile_or_rules_is_told_what_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.toml");
    let cases = [
        (
            "pong --seat file:",
            "speed = fast",
            "`speed` takes a number",
        ),
        (
            "arkanoid --seat file:",
            "shots = 2.5",
            "`shots` takes a whole number",
        ),
        (
            "tetris --seat file:",
            "weights = 1",
            "`weights` takes a table",
        ),
        (
            "tetris --seat rookie --rules ",
            "half_turn = 'yes'",
            "`half_turn` takes true or false",
        ),
        (
            "tetris --seat rookie --rules ",
            "garbage.cap = 1,5",
            "`garbage.cap` takes a whole number",
        ),
    ];
    for (setup, line, words) in cases {
        fs::write(&file, format!("# Mine.\n{line}\n")).unwrap();
        let message = refusal(1, &format!("match {setup}{}", file.display()));
        assert!(
            message.contains(&format!("my.toml, line 2: {words}")),
            "{message}"
        );
    }
}

#[test]
fn the_benchmark_seats_each_games_textbook_bot() {
    let lines = json("bench --seconds 0.1");
    let bots: Vec<_> = lines.iter().map(|line| &line["bot"]).collect();
    assert_eq!(bots, ["follower", "follower", "four-rules"]);
}

#[test]
fn a_shared_code_stands_in_for_its_file_and_a_first_versions_still_reads() {
    let codes = output("levels share assets/levels/campaign.txt");
    let (codes, play): (Vec<_>, _) = (
        codes.lines().collect(),
        "match arkanoid --seat master --seed 1 --goal 1",
    );
    assert_eq!(codes.len(), 33);
    assert_eq!(
        json(&format!("{play} --levels '{}'", codes[0]))[0]["hash"],
        json(play)[0]["hash"]
    );
    let stored = std::fs::read_to_string(crate::files::fixtures().join("level-code.txt")).unwrap();
    let level = json(&format!("levels check '{stored}'")).remove(0);
    assert_eq!(
        (&level["title"], &level["bricks"]),
        (&"Safecracker".into(), &62.into())
    );
    assert!(refusal(1, &format!("{play} --levels {}", &stored[..50])).contains("damaged"));
}
