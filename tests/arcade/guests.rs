//! Outside bots: the examples, and programs that go wrong in every way.

use std::fs;

use serde_json::json;

use crate::program::json;

#[test]
fn the_example_paddle_bot_plays_both_games_in_lockstep() {
    for (game, figure) in [("pong", "hits"), ("arkanoid", "bricks")] {
        let run = || {
            json(&format!(
                "match {game} --seat 'exec:python3 examples/paddle_bot.py' --seat rookie --seed 1 --games 2 --max-seconds 40"
            ))
        };
        let results = run();
        assert!(
            results.iter().all(|result| result["end"] != "forfeit"
                && result["seats"][0]["stats"][figure].as_u64() > Some(2)),
            "{results:?}"
        );
        assert_eq!(results, run());
    }
}

#[test]
fn the_example_tetris_bot_and_our_own_guest_clear_lines() {
    for bot in [
        "python3 examples/tetris_bot.py".to_owned(),
        format!("{} tbp", env!("CARGO_BIN_EXE_arcade")),
    ] {
        let result = &json(&format!(
            "match tetris --seat 'exec:{bot}' --mode sprint --goal 8 --seed 1"
        ))[0];
        assert_eq!(
            (&result["end"], &result["winner"]),
            (&json!("finished"), &json!(0)),
            "{result}"
        );
    }
}

#[test]
fn the_log_holds_both_sides_of_the_talk() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    json(&format!(
        "match pong --seat 'exec:python3 examples/paddle_bot.py' --seat master --goal 1 --jobs 1 --games 2 --bot-log {}",
        log.display()
    ));
    let log = fs::read_to_string(log).unwrap();
    let count = |kind: &str| {
        log.lines()
            .filter(|line| {
                line.replace(' ', "")
                    .contains(&format!("\"type\":\"{kind}\""))
            })
            .count()
    };
    assert_eq!(
        [count("hello"), count("start"), count("point"), count("end")],
        [1, 2, 2, 2]
    );
    assert_eq!(count("observation"), count("intent"));
}

/// Why the bot that a Python program stands for forfeits.
fn forfeit(game: &str, program: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bot.py");
    fs::write(&script, format!("import json, os, sys, time\ndef say(**m): print(json.dumps(m), flush=True)\n{program}\n")).unwrap();
    let result = &json(&format!(
        "match {game} --seat 'exec:python3 {}' --seat rookie --bot-timeout 2",
        script.display()
    ))[0];
    assert_eq!(
        (&result["end"], &result["winner"]),
        (&json!("forfeit"), &json!(1)),
        "{program}"
    );
    result["reason"].as_str().unwrap().into()
}

#[test]
fn a_bot_that_goes_wrong_forfeits_with_the_reason() {
    let cases = [
        ("raise ValueError('my slip')", "my slip"),
        ("time.sleep(600)", "within 2 s"),
        ("print('rubbish', flush=True); time.sleep(600)", "not JSON"),
        ("while True: say(type='chatter')", "1000 lines"),
        ("while True: sys.stdout.write('x' * 4096)", "256 KiB"),
    ];
    for game in ["pong", "tetris"] {
        for (program, words) in cases {
            let reason = forfeit(game, program);
            assert!(reason.contains(words), "{program}: {reason}");
        }
    }
    assert!(
        json("match pong --seat exec:no-such-program --seat rookie")[0]["reason"]
            .as_str()
            .unwrap()
            .contains("cannot be started")
    );
}

#[test]
fn what_a_bot_prints_cannot_steer_the_terminal() {
    let (_, output, errors) = crate::program::run(
        r#"match pong --seat "exec:python3 -c 'print(chr(27) * 2)'" --seat rookie"#,
    );
    assert!(
        output.contains("not JSON") && !(output.clone() + &errors).contains('\x1b'),
        "{output}"
    );
}

#[test]
fn a_bot_that_never_reads_forfeits() {
    let reason = forfeit(
        "pong",
        "say(type='hello', protocol=1)\nwhile True: say(type='intent', target=0, every=1)",
    );
    assert!(reason.contains("read"), "{reason}");
}

#[test]
fn a_bot_with_only_illegal_moves_forfeits() {
    let program = "say(type='info'); say(type='ready')
for line in sys.stdin:
    if 'suggest' in line: say(type='suggestion', moves=[{'location': {'type': 'T', 'orientation': 'north', 'x': 4, 'y': 9}, 'spin': 'none'}])";
    assert!(forfeit("tetris", program).contains("illegal"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_of_a_bot_is_left_behind() {
    let reason = forfeit(
        "pong",
        "import subprocess\nprint('child', subprocess.Popen(['sleep', '600']).pid, file=sys.stderr, flush=True)\ntime.sleep(600)",
    );
    let child = reason.rsplit("child ").next().unwrap().trim();
    let state = fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
    assert!(
        child.parse::<u32>().is_ok() && (state.is_empty() || state.contains(") Z")),
        "{reason}: {state}"
    );
}
