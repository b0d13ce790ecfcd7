//! Outside bots: the examples, and programs that go wrong in every way.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde_json::{Value, json};
use sim::{End, Games, Headless, RealTimePlugin, Report};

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

#[cfg(unix)]
#[test]
fn on_the_clock_a_tetris_bot_is_paused_between_its_turns() {
    let folder = tempfile::tempdir().unwrap();
    let (bot, woken) = (folder.path().join("bot.py"), folder.path().join("woken"));
    let note = format!("signal.signal(signal.SIGCONT, lambda *_: open({woken:?}, 'w').close())");
    let play = "runpy.run_path('examples/tetris_bot.py', run_name='__main__')";
    fs::write(&bot, format!("import runpy, signal\n{note}\n{play}")).unwrap();
    let seat = format!("--seat 'exec:python3 {}'", bot.display());
    let result = &json(&format!(
        "match tetris {seat} --mode sprint --goal 2 --seed 1 --think-ms 5"
    ))[0];
    assert!(result["end"] == "finished" && woken.exists(), "{result}");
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

/// The seat of a Python program in `folder`, which can `say` messages and use the example's `bot`.
fn script(folder: &Path, program: &str) -> String {
    let (script, root) = (folder.join("bot.py"), env!("CARGO_MANIFEST_DIR"));
    let opening = format!(
        "import json, os, sys, time
sys.dont_write_bytecode = True
sys.path.append({root:?} + '/examples')
import tetris_bot as bot
def say(**m): print(json.dumps(m), flush=True)"
    );
    fs::write(&script, format!("{opening}\n{program}\n")).unwrap();
    format!("--seat 'exec:python3 {}'", script.display())
}

const SILENT: &str = "time.sleep(600)";

/// Why the bot that a Python program stands for forfeits.
fn forfeit(game: &str, program: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let seat = script(folder.path(), program);
    // Only a bot that does nothing is timed out, so that a busy machine changes no reason.
    let seconds = if program == SILENT { 2 } else { 120 };
    let result = &json(&format!(
        "match {game} {seat} --seat rookie --bot-timeout {seconds}"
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
        (SILENT, "within 2 s"),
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
        "import subprocess\nprint('child', subprocess.Popen(['sleep', '600']).pid, file=sys.stderr, flush=True)\nprint('rubbish', flush=True)\ntime.sleep(600)",
    );
    let child = reason.rsplit("child ").next().unwrap().trim();
    let state = fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
    assert!(
        child.parse::<u32>().is_ok() && (state.is_empty() || state.contains(") Z")),
        "{reason}: {state}"
    );
}

/// The result of a match of a Python program, and all that it was sent.
fn hosted(program: &str, setup: &str) -> (Value, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let (seat, log) = (script(folder.path(), program), folder.path().join("log"));
    let flags = format!("--seed 3 --bot-timeout 120 --bot-log {}", log.display());
    let result = json(&format!("match {setup} {seat} {flags}")).remove(0);
    let log = fs::read_to_string(log).unwrap();
    let sent = log.lines().filter_map(|line| line.split_once(" > "));
    let sent = sent.map(|(_, message)| serde_json::from_str(message).unwrap());
    (result, sent.collect())
}

fn of_type<'a>(sent: &'a [Value], kind: &str) -> Vec<&'a Value> {
    sent.iter().filter(|it| it["type"] == kind).collect()
}

#[test]
fn under_any_gravity_a_tetris_guest_is_asked_once_a_piece_and_never_restarted() {
    for level in [1, 12, 16, 20] {
        let setup = format!("tetris --mode endless --level {level} --max-seconds 14");
        let (result, sent) = hosted("bot.main()", &setup);
        let pieces = result["seats"][0]["stats"]["pieces"].as_u64().unwrap() as usize;
        assert!(result["end"] == "limit" && pieces >= 23, "{result}");
        assert_eq!(of_type(&sent, "start").len(), 1, "level {level}");
        assert!(of_type(&sent, "suggest").len() <= pieces + 1);
    }
}

#[test]
fn a_tetris_guest_may_turn_by_half_exactly_where_the_match_allows() {
    use stacker::{Board, Moves, Moveset, Piece};

    let stack = ".....#####\n..#.######\n.#...#####\n.....#####";
    let board: Board = stack.parse().unwrap();
    let moves = |half_turn| {
        let moveset = Moveset {
            half_turn,
            instant_gravity: false,
        };
        Moves::from_spawn(&board, Piece::L, moveset)
    };
    let only_by_half = moves(true).iter().find(|&to| !moves(false).contains(to));
    let suggestion = json!([only_by_half.unwrap()]);
    let program = format!("bot.suggest = lambda *_: {suggestion}\nbot.main()");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, stack).unwrap();
    for (switch, pieces) in [("on", 1), ("off", 0)] {
        let path = file.path().display();
        let setup = format!("tetris --board {path} --queue LOO --half-turn {switch}");
        let (result, sent) = hosted(&program, &setup);
        assert_eq!(result["seats"][0]["stats"]["pieces"], pieces, "{result}");
        // A move is told only if it left the stack that the bot expects.
        assert_eq!(of_type(&sent, "play").len(), pieces);
    }
}

#[test]
fn a_tetris_guest_is_told_of_bags_only_if_the_match_deals_from_them() {
    for (flags, randomizer) in [("", "seven_bag"), ("--queue OO", "unknown")] {
        let (_, sent) = hosted("bot.main()", &format!("tetris --max-seconds 3 {flags}"));
        assert_eq!(of_type(&sent, "rules")[0]["randomizer"], randomizer);
        assert_eq!(of_type(&sent, "start")[0]["randomizer"]["type"], randomizer);
    }
}

#[test]
fn a_bots_own_fields_of_another_shape_are_ignored() {
    let own = "'lines': 4, 'labels': 'none', 'attack': [], 'move_info': {'plan': 'win'}";
    for (game, module) in [("tetris", "tetris_bot"), ("pong --mode wall", "paddle_bot")] {
        let plain = format!("import {module} as it\nit.main()");
        let wordy =
            format!("import {module} as it\nit.say = lambda m: say(**{{**m, {own}}})\nit.main()");
        let setup = format!("{game} --max-seconds 6");
        let [plain, wordy] = [plain, wordy].map(|program| hosted(&program, &setup).0);
        assert_eq!(wordy["end"], "limit", "{wordy}");
        assert_eq!(wordy["hash"], plain["hash"]);
    }
}

#[test]
fn a_tetris_guest_that_sends_an_error_forfeits_with_its_reason() {
    let (info, ready) = ("say(type='info')", "say(type='ready')");
    let error = "say(type='error', reason='out of ideas')";
    for program in [
        format!("{error}; time.sleep(600)"),
        format!("{info}; {error}; time.sleep(600)"),
        format!("{info}; {ready}; {error}; time.sleep(600)"),
        format!("os.close(0); {info}; {ready}; {error}"),
    ] {
        let reason = forfeit("tetris", &program);
        assert!(reason.contains("out of ideas"), "{program}: {reason}");
    }
}

/// Each game, and its example bot.
const EXAMPLES: [(&str, &str); 2] = [("tetris", "tetris_bot"), ("pong", "paddle_bot")];

/// An example bot that holds back its answers until there is a file `go` beside it. Its first
/// questions leave the files `asked1` to `asked3` there.
fn slow_bot(folder: &Path, module: &str) -> String {
    let program = format!(
        "import {module} as it
os.chdir(sys.path[0])
marks = ['asked3', 'asked2', 'asked1']
def say_late(message):
    if message['type'] in ('intent', 'suggestion') and marks:
        open(marks.pop(), 'w').close()
        while not os.path.exists('go'): time.sleep(0.01)
    say(**message)
it.say = say_late
it.main()"
    );
    script(folder, &program)
}

fn games() -> Games {
    Games::new((pong::PongPlugin, tetris::TetrisPlugin))
}

#[test]
fn in_real_time_a_match_goes_on_while_a_guest_thinks_and_takes_its_late_answer() {
    const FRAME: Duration = Duration::from_millis(25);
    for (game, module) in EXAMPLES {
        let folder = tempfile::tempdir().unwrap();
        let mut app =
            games().headless_with((TaskPoolPlugin::default(), TimePlugin, RealTimePlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let guest = slow_bot(folder.path(), module);
        let setup = format!("{game} {guest} --seat human --bot-timeout 60 --goal 99");
        let match_id = app.start(&setup, 1).unwrap();
        let frame = |app: &mut Headless| {
            std::thread::sleep(Duration::from_millis(5));
            app.update();
            let report = Report::of(app.world(), match_id).unwrap();
            assert_eq!(report.end, End::Limit, "{report:?}");
            report
        };

        while !folder.path().join("asked1").exists() {
            frame(&mut app);
        }
        let before = frame(&mut app);
        let after = (0..40).map(|_| frame(&mut app)).last().unwrap();
        assert!((after.seconds - before.seconds - 1.0).abs() < 0.002);

        fs::write(folder.path().join("go"), "").unwrap();
        while !folder.path().join("asked3").exists() {
            frame(&mut app);
        }
    }
}

#[test]
fn without_real_time_a_match_waits_for_a_guest_so_that_a_seed_repeats() {
    for (game, module) in EXAMPLES {
        let folder = tempfile::tempdir().unwrap();
        let guest = slow_bot(folder.path(), module);
        let setup = format!("{game} {guest} --seat rookie --bot-timeout 60");
        let play = || {
            let mut app = games().headless();
            let match_id = app.start(&setup, 1).unwrap();
            app.finish(match_id, sim::Ticks::from_seconds(12.0))
                .unwrap()
        };
        let held_up = std::thread::scope(|scope| {
            let playing = scope.spawn(play);
            while !folder.path().join("asked1").exists() && !playing.is_finished() {
                std::thread::sleep(Duration::from_millis(5));
            }
            assert!(!playing.is_finished(), "it went on without an answer");
            fs::write(folder.path().join("go"), "").unwrap();
            playing.join().unwrap()
        });
        assert_eq!(held_up.end, End::Limit);
        assert_eq!(held_up, play());
    }
}
