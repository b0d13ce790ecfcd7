//! Rules files.

use super::*;

#[test]
fn a_rules_file_needs_only_what_differs_and_its_match_can_be_saved() {
    let file = file_of("paddle.half_length = 60\n[mode.duel.waits]\ncountdown = \"1 s\"");
    let path = file.path().to_str().unwrap();
    let mut expected = Tuning::read(None, "duel").unwrap();
    (expected.paddle.half_length, expected.waits.countdown) = (60.0, Ticks(120));
    assert_eq!(Tuning::read(Some(path), "duel").unwrap(), expected);
    let setup = format!("arkanoid --mode duel --seat skilled --seat follower --rules '{path}'");
    sim::check::all(
        &Games::new(ArkanoidPlugin),
        &setup,
        Ticks::from_seconds(10.0),
    );
}

#[test]
fn a_rules_file_is_refused_by_the_name_of_what_is_wrong() {
    for (text, words) in [
        ("ball.radius = 0", "`radius` takes a number from 2 to 12"),
        ("ball.top_pace = nan", "`top_pace` takes"),
        ("ball.radios = 5", "radios"),
        ("waits.reload = 0", "`reload` takes a time"),
        ("capsules.drops = []", "`drops` takes"),
        (
            "capsules.lasting = [[\"laser\", \"9 s\"]]",
            "a time for \"enlarge\"",
        ),
    ] {
        let refusal = Tuning::read(file_of(text).path().to_str(), "race").unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}
