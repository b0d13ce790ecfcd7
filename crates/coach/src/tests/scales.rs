//! A judge's file, on positions that are given as numbers.

use crate::file::JudgeFile;
use crate::side::{Side, Strength};

const SIGNS: &[&str] = &["out", "height", "won", "goal", "between"];
const FILE: &str = r#"
[mode.fight.terms]
"edge" = 1.0
"height^2" = -3.0
"height * rival.height^-1" = -0.1
"#;

/// Each seat is its Elo and its signs.
fn chances(seats: &[(f32, &[f32])]) -> Vec<f32> {
    let side = |&(elo, signs)| Side {
        strength: Strength::from_elo(elo, 0.0),
        score: 0,
        signs,
    };
    let file = JudgeFile::parse(FILE, SIGNS).unwrap();
    let sides: Vec<_> = seats.iter().map(side).collect();
    let chances = file.scales("fight").unwrap().chances(&sides);
    assert!(
        (chances.iter().sum::<f32>() - 1.0).abs() < 1e-5,
        "{chances:?}"
    );
    chances
}

fn is_near(one: f32, other: f32) -> bool {
    (one - other).abs() < 1e-4
}

#[test]
fn an_even_position_has_the_odds_of_the_ratings() {
    assert!(is_near(
        chances(&[(400.0, &[]), (0.0, &[])])[0],
        10.0 / 11.0
    ));
}

#[test]
fn seats_that_change_places_change_chances() {
    let (one, other): (&[f32], &[f32]) = (&[0.0, 0.8, 1.0, 3.0], &[0.0, 0.3, 2.0, 3.0]);
    let there = chances(&[(100.0, one), (0.0, other)]);
    let back = chances(&[(0.0, other), (100.0, one)]);
    assert!(
        there[0] < 0.2 && is_near(there[0], back[1]),
        "{there:?} {back:?}"
    );
}

#[test]
fn a_seat_that_is_out_has_no_chance_however_strong() {
    let mut seats = [(0.0, &[0.0, 0.5][..]); 16];
    seats[4] = (3000.0, &[1.0, 0.0]);
    let chances = chances(&seats);
    assert!(chances[4] == 0.0 && is_near(chances[0], 1.0 / 15.0));
}

#[test]
fn a_lost_round_is_not_a_lost_match() {
    let out = chances(&[(0.0, &[1.0, 0.0, 0.0, 2.0]), (0.0, &[0.0, 0.0, 0.0, 2.0])]);
    let between = chances(&[
        (0.0, &[1.0, 1.0, 0.0, 2.0, 1.0]),
        (0.0, &[0.0, 0.0, 1.0, 2.0, 1.0]),
    ]);
    assert!(
        is_near(out[0], 0.25) && is_near(between[0], 0.25),
        "{out:?} {between:?}"
    );
}

#[test]
fn wild_signs_still_give_chances() {
    for wild in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -1.0, 1e9] {
        for place in 0..SIGNS.len() {
            let mut signs = [0.0, 0.5, 1.0, 3.0, 0.0];
            signs[place] = wild;
            for other in [&signs[..], &[]] {
                let chances = chances(&[(0.0, &signs), (9000.0, other)]);
                assert!(chances.iter().all(|it| (0.0..=1.0).contains(it)));
            }
        }
    }
}

#[test]
fn a_term_with_an_unknown_sign_is_refused_by_name() {
    let refusal = JudgeFile::parse(&FILE.replace("height^2", "width^2"), SIGNS).unwrap_err();
    assert_eq!(refusal, "`width^2`: there is no sign `width`");
}
