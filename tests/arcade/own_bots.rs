//! A bot of one's own: its starter and card, its standard error, its terms and its rating.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{json, refusal, run, run_in};

/// A data folder with a new bot of a game's, named `mine`.
fn folder_with_bot(game: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let (status, output, errors) = run_in(folder.path(), &format!("new-bot {game} mine"));
    assert!(status == 0 && output.contains("bot.py"), "{errors}");
    folder
}

fn edit_pong_bot(folder: &TempDir, from: &str, to: &str) {
    let path = folder.path().join("bots/pong/mine/bot.py");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(from));
    fs::write(path, text.replace(from, to)).unwrap();
}

#[test]
fn a_new_bot_plays_under_its_name_and_is_listed() {
    for (game, figure) in [
        ("pong", "hits"),
        ("arkanoid", "bricks"),
        ("tetris", "lines"),
    ] {
        let folder = folder_with_bot(game);
        let setup =
            format!("match {game} --seat MINE --seat rookie --seed 1 --max-seconds 20 --json");
        let (_, report, errors) = run_in(folder.path(), &setup);
        let report: Value = serde_json::from_str(&report).expect(&errors);
        assert_eq!(
            (&report["seats"][0]["name"], &*errors),
            (&"mine".into(), "")
        );
        assert!(
            report["seats"][0]["stats"][figure].as_u64() > Some(0),
            "{report}"
        );
        assert!(
            run_in(folder.path(), "bots")
                .1
                .contains("A bot of your own.")
        );
    }
}

#[test]
fn a_new_bot_replaces_nothing_and_takes_only_a_plain_free_name() {
    let folder = folder_with_bot("pong");
    edit_pong_bot(&folder, "lean = 18", "lean = 19");
    let (status, _, errors) = run_in(folder.path(), "new-bot pong Mine");
    assert!(status == 1 && errors.contains("already there"), "{errors}");
    let program = fs::read_to_string(folder.path().join("bots/pong/mine/bot.py"));
    assert!(program.unwrap().contains("lean = 19"));
    for name in [
        "../up", "a:b", "'a b'", "''", "Master", "pip", "human", "rival",
    ] {
        assert!(refusal(2, &format!("new-bot pong {name}")).contains("name"));
    }
}

#[test]
fn a_card_runs_nothing_as_a_profile_or_under_the_name_of_an_opponent() {
    let folder = folder_with_bot("pong");
    let [card, pip] =
        ["mine", "pip"].map(|name| folder.path().join(format!("bots/pong/{name}.toml")));
    fs::copy(&card, pip).unwrap();
    for (seat, cause) in [
        (&*format!("file:{}", card.display()), "unknown"),
        ("pip", "rename"),
    ] {
        let (status, _, errors) = run_in(folder.path(), &format!("match pong --seat '{seat}'"));
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_users_profile_named_champion_is_still_theirs() {
    let folder = tempfile::tempdir().unwrap();
    sim::files::write(
        &folder.path().join("bots/pong/champion.toml"),
        b"# My best.",
    )
    .unwrap();
    assert!(run_in(folder.path(), "bots pong").1.contains("My best."));
}

#[test]
fn a_named_bots_standard_error_is_shown_and_a_mistyped_field_is_warned_of_once() {
    let folder = folder_with_bot("pong");
    edit_pong_bot(&folder, "\"target\": ball", "\"traget\": ball");
    edit_pong_bot(
        &folder,
        "start: Start = message",
        "start = message; print('ready', file=sys.stderr)",
    );
    let setup = "match pong --seat mine --seat rookie --games 4 --jobs 2 --max-seconds 2";
    let errors = run_in(folder.path(), setup).2;
    let warning = "warning: mine: its `intent` has the unknown field `traget`; the nearest known is `target`\n";
    assert_eq!(errors.replace("[mine] ready\n", ""), warning);
    assert!(errors.contains("[mine] ready\n"));
    assert_eq!(
        run_in(folder.path(), &format!("{setup} --bot-stderr off")).2,
        warning
    );
}

#[test]
fn a_late_paddle_moves_just_that_much_later() {
    let folder = folder_with_bot("pong");
    edit_pong_bot(&folder, "ball[lane] + lean", "100");
    edit_pong_bot(&folder, "\"every\": 4", "\"every\": 1");
    let first_move = |reaction_ms: u32| {
        let log = folder.path().join(format!("{reaction_ms}.log"));
        let flags = format!("--reaction-ms {reaction_ms} --bot-log '{}'", log.display());
        run_in(
            folder.path(),
            &format!("match pong --seat mine --max-seconds 1 {flags}"),
        );
        let log = fs::read_to_string(log).unwrap();
        let sent = log
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line.split_once(" > ")?.1).ok());
        let mut moved = sent.filter(|it| it["paddles"][0]["y"].as_f64() > Some(0.0));
        moved.next().unwrap()["tick"].as_u64().unwrap()
    };
    assert_eq!(first_move(150), first_move(0) + 18);
    assert!(refusal(2, "match pong --seat rookie --reaction-ms=-1").contains("0 to 5000"));
}

#[test]
fn a_late_tetris_bot_is_slower_and_its_results_say_so() {
    let seat = "--seat 'exec:python3 examples/tetris_bot.py' --pps 10 --seed 1 --max-seconds 7";
    let [quick, late] = ["", "--reaction-ms 500"]
        .map(|flag| json(&format!("match tetris {seat} {flag}")).remove(0));
    let pieces = [&quick, &late].map(|it| it["seats"][0]["stats"]["pieces"].as_u64().unwrap());
    assert!(
        pieces[0] >= 45 && (9..=10).contains(&pieces[1]),
        "{pieces:?}"
    );
    let terms = [&quick, &late].map(|it| it["seats"][0]["reaction_ms"].as_f64());
    assert_eq!(terms, [None, Some(500.0)]);
    let league = run(&format!(
        "tournament tetris {seat} --seat rookie --games 2 --reaction-ms 500"
    ))
    .1;
    assert!(
        league.contains("tetris_bot.py (500 ms late)") && !league.contains("rookie ("),
        "{league}"
    );
}

#[test]
fn a_rung_is_rated_near_its_own_rating_whatever_the_jobs() {
    let [one, two] = [1, 2].map(|jobs| {
        let mut placing = json(&format!(
            "rate pong --seat casual --seed 1 --games 12 --seconds 9999 --jobs {jobs}"
        ))
        .remove(0);
        placing["worst_losses"].take();
        placing
    });
    assert_eq!(one, two);
    let [low, rating, high] = ["low", "rating", "high"].map(|it| one[it].as_f64().unwrap());
    assert!(
        low < rating && rating < high && (rating - 1400.0).abs() < 150.0,
        "{one}"
    );
}

#[test]
fn a_rating_says_its_terms_and_keeps_the_worst_losses() {
    let folder = folder_with_bot("pong");
    edit_pong_bot(&folder, "ball[lane] + lean", "0");
    let rate = "rate pong --seat mine --seed 1 --games 8 --seconds 9999 --reaction-ms 200";
    let (_, text, errors) = run_in(folder.path(), rate);
    assert!(
        text.contains("mine is rated at most") && text.contains("200 ms late"),
        "{text}{errors}"
    );
    let kept = sim::files::list(&folder.path().join("replays"));
    assert_eq!(kept.len(), 3);
    for path in kept {
        assert!(text.contains(&*path.to_string_lossy()));
        let report = json(&format!("replay '{}' --verify", path.display())).remove(0);
        assert_eq!(
            report["seats"][report["winner"].as_u64().unwrap() as usize]["name"],
            "rookie"
        );
    }
    assert!(refusal(1, "rate pong --seat exec:no-such-program").contains("forfeited"));
    assert!(refusal(2, "rate pong --seat pip --seat ray").contains("one --seat"));
}
