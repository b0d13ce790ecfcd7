use std::path::Path;

use bevy::math::Vec2;
use sim::Error;

use super::gain::Gain;
use super::{Tuning, define};
use crate::testing::{BULL, games};

fn tune(out: &Path, more: &str) -> Result<Gain, Error> {
    let words = ["tune", "darts", "--seat", "wide", "--jobs", "1", "--out"].into_iter();
    let words = words.chain(out.to_str()).chain(more.split_whitespace());
    let flags = define(games().headless().catalogue()).get_matches_from(words);
    Tuning::from_flags(&flags, &games())?.finish(&flags)
}

fn read(path: &Path) -> toml::Table {
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn tuning_finds_the_best_numbers_and_keeps_within_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("best.toml");
    let gain = tune(&out, "--seed 1 --generations 25").unwrap();
    assert!(gain.before == 0.5 && gain.after > 0.95, "{gain:?}");

    let profile = read(&out);
    let aim: Vec2 = profile["aim"].clone().try_into().unwrap();
    assert!(aim.distance(BULL) < 0.3, "{profile}");
    assert!((0.0..0.2).contains(&profile["shake"].as_float().unwrap()));
    assert_eq!(profile["darts"], 3.into());
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, halves] = ["whole.toml", "halves.toml"].map(|name| folder.path().join(name));
    tune(&whole, "--seed 2 --aim speed --generations 6").unwrap();
    tune(&halves, "--seed 2 --aim speed --generations 3").unwrap();
    assert_ne!(read(&halves), read(&whole));
    tune(&halves, "--resume --aim speed --generations 6").unwrap();
    assert_eq!(read(&halves), read(&whole));
}

#[test]
fn a_run_never_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("best.toml");
    tune(&out, "--generations 1").unwrap();
    let first = read(&out);
    let error = |more| tune(&out, more).unwrap_err().to_string();
    assert!(error("").contains("it exists; add --resume"));
    assert!(error("--resume --games 8").contains("begun with other flags"));
    assert_eq!(read(&out), first);
}

#[test]
fn only_the_named_numbers_change() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("best.toml");
    let error = tune(&out, "--only darts").unwrap_err().to_string();
    assert_eq!(
        error,
        "unknown number 'darts'; choose from aim.0, aim.1, shake"
    );

    tune(&out, "--seed 3 --generations 4 --only aim.1").unwrap();
    let aim: Vec2 = read(&out)["aim"].clone().try_into().unwrap();
    assert!(aim.x == 2.0 && aim.y < -1.0, "{aim}");
}
