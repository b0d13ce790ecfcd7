//! Highlights, picked from matches that are drawn as text.

use sim::{Deed, Seat, Ticks};

use crate::reel::{Course, Moment, pick};

/// The first seat's chance in tenths, a digit for each second.
fn duel(drawn: &str) -> Course {
    let first = drawn.bytes().map(|digit| f32::from(digit - b'0') / 10.0);
    Course::Contest(first.map(|chance| vec![chance, 1.0 - chance]).collect())
}

fn deed(seconds: f32, seat: u8, label: &str, worth: f32) -> (Ticks, Deed) {
    (
        Ticks::from_seconds(seconds),
        Deed::new(Seat(seat), label, worth),
    )
}

fn told(reel: &[Moment]) -> Vec<(u8, &str)> {
    reel.iter()
        .map(|it| (it.seat.0, it.label.as_str()))
        .collect()
}

#[test]
fn a_swing_is_named_for_what_it_does_to_the_lead() {
    let reel = pick(&duel("222222222244444444444477777777777799999"), Vec::new());
    let expected = [(0, "Fights back"), (0, "Takes the lead"), (0, "Pulls away")];
    assert_eq!(told(&reel), expected);
    for (moment, second) in reel.iter().zip([10.0, 22.0, 34.0]) {
        assert!(moment.from.seconds() < second && second <= moment.at.seconds());
    }
}

#[test]
fn a_level_match_with_no_deeds_has_no_highlights() {
    assert_eq!(pick(&duel(&"5".repeat(100)), Vec::new()), []);
}

#[test]
fn a_deed_takes_the_credit_for_its_swing() {
    let deeds = vec![deed(9.5, 1, "Tetris", 0.05), deed(25.0, 0, "Tetris", 0.05)];
    let reel = pick(&duel("666666666622222222222222222222"), deeds);
    assert_eq!(told(&reel), [(1, "Tetris"), (0, "Tetris")]);
    assert!((reel[0].weight - 0.45).abs() < 1e-6 && reel[1].weight == 0.05);
}

#[test]
fn a_win_after_the_last_reading_swings_the_chance_all_the_way() {
    let (at, last) = deed(9.5, 0, "Wins the match", 0.0);
    let reel = pick(&duel("3333333333"), vec![(at, last.winning())]);
    assert!((reel[0].weight - 0.7).abs() < 1e-6, "{reel:?}");
}

#[test]
fn a_busy_match_has_a_few_highlights_in_order_and_apart_and_not_all_alike() {
    let mut deeds: Vec<_> = (1..180)
        .map(|at| deed(at as f32, 0, "Tetris", 0.1))
        .collect();
    deeds[20] = deed(21.0, 1, "T-spin single", 0.07);
    deeds[90] = deed(91.0, 1, "Perfect clear", 0.3);
    let reel = pick(&duel(&"5".repeat(181)), deeds);
    assert_eq!(reel.len(), 6);
    assert!(reel.is_sorted_by(|one, next| one.at < next.from));
    assert!(told(&reel).contains(&(1, "Perfect clear")));
    assert!(told(&reel).contains(&(1, "T-spin single")));
}

#[test]
fn among_sixteen_the_lead_goes_to_the_likeliest() {
    let with_a_leader = |seat: usize| {
        let mut chances = vec![0.05; 16];
        chances[seat] = 0.25;
        vec![chances; 10]
    };
    let course = Course::Contest([with_a_leader(3), with_a_leader(15)].concat());
    assert_eq!(told(&pick(&course, Vec::new())), [(15, "Takes the lead")]);
}

#[test]
fn a_lone_seat_has_its_quickest_scoring() {
    let course = Course::Solo([[0; 10], [800; 10], [900; 10]].concat());
    let reel = pick(&course, Vec::new());
    assert_eq!(
        told(&reel),
        [(0, "Reaches 800 points"), (0, "Reaches 900 points")]
    );
    assert!(reel[0].weight > reel[1].weight);
}
