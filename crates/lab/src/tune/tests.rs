//! Tuning, on a game whose best bot is known.

use std::fs;
use std::path::Path;

use bevy::math::Vec2;
use sim::Error;

use super::gain::Gain;
use super::numbers::Space;
use super::{Tuning, define};
use crate::testing::{BULL, games};

fn tune(out: &Path, more: &str) -> Result<Gain, Error> {
    tune_from("wide", out, more)
}

fn tune_from(seat: &str, out: &Path, more: &str) -> Result<Gain, Error> {
    let words = ["tune", "darts", "--seat", seat, "--jobs", "1", "--out"].into_iter();
    let words = words.chain(out.to_str()).chain(more.split_whitespace());
    let flags = define(games().headless().catalogue()).get_matches_from(words);
    Tuning::from_flags(&flags, &games())?.finish(&flags)
}

fn read(path: &Path) -> toml::Table {
    fs::read_to_string(path).unwrap().parse().unwrap()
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
    let error = tune(&out, "--only arrows").unwrap_err().to_string();
    assert_eq!(
        error,
        "unknown number 'arrows'; choose from aim.0, aim.1, darts, shake"
    );

    tune(&out, "--seed 3 --generations 4 --only aim.1").unwrap();
    let aim: Vec2 = read(&out)["aim"].clone().try_into().unwrap();
    assert!(aim.x == 2.0 && aim.y < -1.0, "{aim}");
}

#[test]
fn a_hand_edit_is_kept_and_the_run_goes_on_once_it_is_moved_away() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("best.toml");
    tune(&out, "--seed 1 --generations 2").unwrap();
    let written = fs::read_to_string(&out).unwrap();
    for edited in [
        written.replace("darts = 3", "darts = 4"),
        written + "# Mine.\n",
    ] {
        fs::write(&out, &edited).unwrap();
        let error = tune(&out, "--resume --generations 3").unwrap_err();
        assert!(error.to_string().contains("has been edited"), "{error}");
        assert_eq!(fs::read_to_string(&out).unwrap(), edited);
    }
    fs::remove_file(&out).unwrap();
    assert_eq!(
        tune(&out, "--resume --generations 3").unwrap().generations,
        3
    );
}

#[test]
fn a_run_that_was_killed_between_its_two_writes_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("best.toml");
    tune(&out, "--seed 1 --generations 1").unwrap();
    let earlier = fs::read(&out).unwrap();
    tune(&out, "--resume --generations 2").unwrap();
    let best = fs::read(&out).unwrap();
    assert_ne!(best, earlier);
    fs::write(&out, earlier).unwrap();
    tune(&out, "--resume --generations 2").unwrap();
    assert_eq!(fs::read(&out).unwrap(), best);
}

/// `wide`, written with no decimal point.
fn seat_without_points(folder: &Path) -> String {
    let file = folder.join("plain.toml");
    fs::write(&file, "aim = [2, -1]\nshake = 0\ndarts = 3").unwrap();
    format!("file:{}", file.display())
}

#[test]
fn a_number_is_tuned_alike_with_and_without_a_decimal_point() {
    let folder = tempfile::tempdir().unwrap();
    let [with, without] = ["with.toml", "without.toml"].map(|name| folder.path().join(name));
    let flags = "--seed 1 --generations 3";
    assert!(tune(&with, flags).unwrap().gain > 0.0);
    tune_from(&seat_without_points(folder.path()), &without, flags).unwrap();
    assert_eq!(read(&without), read(&with));
}

#[test]
fn a_whole_number_that_is_named_is_tuned_and_stays_whole_and_in_range() {
    let game = games().headless().catalogue().game("darts").unwrap();
    let start = game.parse_profile("wide".as_ref(), game.bots[0].1).unwrap();
    let space = Space::new(game, start, &["darts".into()]).unwrap();
    let darts = |steps| space.profile(&space.values_at(&[steps])).values["darts"].clone();
    assert_eq!([0.6, -5.0].map(darts), [5.into(), 0.into()]);
}

#[test]
fn a_run_that_began_with_its_decimals_alone_resumes_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let [start, out] = ["mixed.toml", "best.toml"].map(|name| folder.path().join(name));
    fs::write(&start, "aim = [2.0, -1.0]\nshake = 0\ndarts = 3").unwrap();
    let seat = format!("file:{}", start.display());
    tune_from(&seat, &out, "--only aim --generations 1").unwrap();
    tune_from(&seat, &out, "--resume --generations 2").unwrap();
    assert_eq!(read(&out)["shake"], 0.into());
}
