//! The statistics, tried on simulated players whose true strength is known.

use sim::Dice;

use super::rating::{expected_share, rate};
use super::results::Results;
use super::sequential::{SequentialTest, Verdict};
use super::sides;

/// How the two games of one seed are related.
#[derive(Clone, Copy, Debug)]
enum Luck {
    Independent,
    /// Changing sides changes nothing, as when both get the same pieces.
    Repeated,
}

fn players(count: usize) -> Results {
    Results::new((0..count).map(|player| player.to_string()).collect())
}

fn play_round(results: &mut Results, elo: &[f64], luck: Luck, dice: &mut Dice) {
    let seed = dice.seed();
    for pair in sides(elo.len()).chunks(2) {
        let [a, b] = pair[0];
        let share = expected_share(elo[a] - elo[b]) as f32;
        let mut winner = || if dice.chance(share) { a } else { b };
        let first = winner();
        let second = match luck {
            Luck::Independent => winner(),
            Luck::Repeated => first,
        };
        results.add_result(pair[0], seed, Some(first));
        results.add_result(pair[1], seed, Some(second));
    }
}

#[test]
fn three_wins_in_four_are_a_lead_of_191_elo() {
    let mut results = players(2);
    for seed in 0..4000 {
        results.add_result([0, 1], seed, Some(usize::from(seed % 4 == 0)));
    }
    let ratings = rate(&results).unwrap();
    assert_eq!((ratings[0].elo - ratings[1].elo).round(), 191.0);
    assert_eq!((ratings[0].elo + ratings[1].elo).round(), 3000.0);
}

#[test]
fn intervals_hold_the_true_rating_19_times_in_20() {
    let truth = [1300.0, 1450.0, 1550.0, 1700.0];
    for luck in [Luck::Independent, Luck::Repeated] {
        let mut dice = Dice::new(1, 0);
        let mut held = 0;
        for _ in 0..250 {
            let mut results = players(truth.len());
            (0..100).for_each(|_| play_round(&mut results, &truth, luck, &mut dice));
            let ratings = rate(&results).unwrap().into_iter().zip(truth);
            held += ratings
                .filter(|(rating, elo)| (rating.elo - elo).abs() <= rating.margin)
                .count();
        }
        assert!((925..=975).contains(&held), "{luck:?}: {held} of 1000");
    }
}

#[test]
fn a_ladder_of_clean_sweeps_has_finite_ratings_in_its_order() {
    for (count, rounds) in [(2, 1), (6, 100), (3, 100_000), (64, 2)] {
        let mut results = players(count);
        for seed in 0..rounds {
            for side in sides(count) {
                results.add_result(side, seed, side.into_iter().max());
            }
        }
        let ratings = rate(&results).unwrap();
        assert!(ratings.is_sorted_by(|a, b| a.elo < b.elo), "{ratings:?}");
        assert!(ratings.iter().all(|rating| rating.margin.is_finite()));
    }
}

#[test]
fn groups_that_never_met_have_no_ratings() {
    let mut results = players(4);
    results.add_result([0, 1], 0, Some(0));
    results.add_result([2, 3], 0, None);
    assert!(rate(&results).is_none());
    results.add_result([1, 2], 0, Some(2));
    assert!(rate(&results).is_some());
}

#[test]
fn the_sequential_test_is_wrong_about_once_in_20() {
    let cases = [(0.0, Verdict::Stronger), (40.0, Verdict::NotStronger)];
    for luck in [Luck::Independent, Luck::Repeated] {
        for (lead, wrong) in cases {
            let mut dice = Dice::new(2, 0);
            let mut verdict = || {
                let mut results = players(2);
                loop {
                    play_round(&mut results, &[lead, 0.0], luck, &mut dice);
                    let evidence = SequentialTest::new(40.0).judge(&results.between(0, 1));
                    if evidence.is_decided() {
                        return evidence.verdict;
                    }
                }
            };
            let errors = (0..1000).filter(|_| verdict() == wrong).count();
            assert!(
                (20..=70).contains(&errors),
                "{luck:?}, {lead}: {errors} of 1000"
            );
        }
    }
}
