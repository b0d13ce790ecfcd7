//! Stored files: those of each released format still open, and damaged ones are refused.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use sim::files;

use crate::program::{arcade, json, refusal};

/// A data folder as format 1 wrote it. Never write it anew: add a folder for a new format.
pub(crate) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1")
}

/// The lines of a replay or a save.
pub(crate) fn unpack(path: &Path) -> Option<Value> {
    let mut text = String::new();
    GzDecoder::new(File::open(path).ok()?)
        .read_to_string(&mut text)
        .unwrap();
    Some(
        text.lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .collect(),
    )
}

pub(crate) fn pack(path: &Path, lines: &Value) {
    let mut out = GzEncoder::new(File::create(path).unwrap(), flate2::Compression::fast());
    out.write_all(
        lines
            .as_array()
            .unwrap()
            .iter()
            .map(|line| format!("{line}\n"))
            .collect::<String>()
            .as_bytes(),
    )
    .unwrap();
    out.finish().unwrap();
}

#[test]
fn each_stored_replay_and_save_plays_to_its_hash() {
    let stored = [
        files::list(&fixtures().join("replays")),
        files::list(&fixtures().join("saves")),
    ]
    .concat();
    assert!(stored.len() >= 16);
    for path in stored {
        assert_eq!(
            json(&format!("replay {} --verify", path.display()))[0],
            unpack(&path).unwrap()[0]["report"]
        );
    }
}

/// What `replay --verify` says of a stored replay with one value changed.
fn refusal_of(name: &str, pointer: &str, value: Value) -> String {
    let mut lines = unpack(&fixtures().join("replays").join(name)).unwrap();
    *lines
        .pointer_mut(pointer)
        .unwrap_or_else(|| panic!("no {pointer}")) = value;
    let file = tempfile::NamedTempFile::new().unwrap();
    pack(file.path(), &lines);
    refusal(1, &format!("replay {} --verify", file.path().display()))
}

#[test]
fn verify_names_the_first_second_that_differs() {
    assert!(
        refusal_of(
            "pong-versus.replay",
            "/3/hashes/6",
            json!("0000000000000000")
        )
        .contains("second 7")
    );
}

#[test]
fn a_statistic_that_the_moves_do_not_lead_to_is_refused() {
    let pieces = "/0/report/seats/0/stats/pieces";
    assert!(refusal_of("tetris-dig.replay", pieces, json!(1)).contains("its result"));
}

#[test]
fn impossible_contents_and_a_newer_format_are_refused() {
    assert!(refusal_of("pong-versus.replay", "/0/version", json!(99)).contains("newer"));
    assert!(
        refusal_of("pong-versus.replay", "/0/ticks", json!(4_000_000_000_u32))
            .contains("limit of 6 hours")
    );
    assert!(
        refusal_of(
            "pong-versus.replay",
            "/1/start/members/2/velocity/0",
            json!(1e39)
        )
        .contains("too fast")
    );
    assert!(
        refusal_of(
            "pong-versus.replay",
            "/1/start/members/2/velocity/0",
            json!("NaN")
        )
        .contains("velocity")
    );
}

#[test]
fn a_replay_that_is_cut_short_anywhere_is_refused() {
    let whole = fs::read(fixtures().join("replays/tetris-versus.replay")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in (0..whole.len()).rev().step_by(7) {
        fs::write(&file, &whole[..length]).unwrap();
        assert!(tape::Replay::read(file.path()).is_err(), "{length} bytes");
    }
}

#[test]
fn killed_at_any_moment_of_a_write_200_times_every_file_opens() {
    let folder = tempfile::tempdir().unwrap();
    let record = format!(
        "match pong --seat rookie --seat rookie --seed 1 --games 100000 --max-seconds 0.1 --jobs 1 --record {}",
        folder.path().display()
    );
    for attempt in 0..200 {
        let mut child = arcade(folder.path(), &format!("{record} --json"))
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        std::thread::sleep(Duration::from_micros(37 * attempt));
        child.kill().unwrap();
        child.wait().unwrap();
        for file in files::list(folder.path()) {
            assert!(tape::Replay::read(&file).is_ok(), "{}", file.display());
        }
    }
    assert!(files::list(folder.path()).len() > 1);
}
