//! The statistics, tried on simulated players whose true strength is known.

use sim::{Dice, Tournament};

use super::rating::{Estimate, Ratings, expected_share};
use super::results::Results;
use super::sequential::{SequentialTest, Verdict};

/// How the two matches of one seed are related.
#[derive(Clone, Copy, Debug)]
enum Luck {
    Independent,
    /// Changing sides changes nothing, as when both get the same pieces.
    Repeated,
    /// Each match has a seed of its own, as in runs that `--from` joins.
    Unpaired,
}

fn players(count: usize) -> Results {
    Results::new((0..count).map(|player| player.to_string()).collect())
}

fn play_round(results: &mut Results, elo: &[f64], luck: Luck, dice: &mut Dice) {
    let seed = dice.seed();
    for pair in Tournament::sides(elo.len()).chunks(2) {
        let [a, b] = pair[0];
        let share = expected_share(elo[a] - elo[b]) as f32;
        let mut winner = || if dice.chance(share) { a } else { b };
        let first = winner();
        let second = match luck {
            Luck::Independent | Luck::Unpaired => winner(),
            Luck::Repeated => first,
        };
        results.add_result(pair[0], seed, Some(first));
        let other = u64::from(matches!(luck, Luck::Unpaired));
        results.add_result(pair[1], seed ^ other, Some(second));
    }
}

fn rate(results: &Results) -> Option<Vec<Estimate>> {
    let ratings = Ratings::of(results)?;
    Some(
        (0..results.names.len())
            .map(|player| ratings.rating(player))
            .collect(),
    )
}

fn holds(estimate: Estimate, truth: f64) -> bool {
    estimate.low.is_none_or(|low| low <= truth) && estimate.high.is_none_or(|high| truth <= high)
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
            held += ratings.filter(|(rating, elo)| holds(*rating, *elo)).count();
        }
        assert!((925..=975).contains(&held), "{luck:?}: {held} of 1000");
    }
}

/// How often, in percent, the interval of the worst-served rating or lead of an even ladder holds
/// the truth.
fn coverage(count: usize, gap: f64, matches: usize, luck: Luck) -> usize {
    const TOURNAMENTS: usize = 300;
    let rung = |player| 1500.0 + gap * (player as f64 - (count - 1) as f64 / 2.0);
    let truth: Vec<_> = (0..count).map(rung).collect();
    let mut dice = Dice::new(3, 0);
    let mut held = vec![0; 2 * count - 1];
    for _ in 0..TOURNAMENTS {
        let mut results = players(count);
        (0..matches / 2).for_each(|_| play_round(&mut results, &truth, luck, &mut dice));
        let ratings = Ratings::of(&results).unwrap();
        let own = (0..count).map(|player| holds(ratings.rating(player), truth[player]));
        let leads = (1..count).map(|player| holds(ratings.lead(player, player - 1), gap));
        for (held, holds) in held.iter_mut().zip(own.chain(leads)) {
            *held += usize::from(holds);
        }
    }
    100 * held.into_iter().min().unwrap() / TOURNAMENTS
}

#[test]
fn intervals_hold_the_truth_9_times_in_10_for_every_rung_of_a_wide_ladder() {
    for (count, gap, matches) in [
        (5, 200.0, 20),
        (5, 400.0, 10),
        (5, 400.0, 100),
        (5, 600.0, 100),
        (5, 800.0, 100),
        (8, 300.0, 20),
        (2, 650.0, 100),
        (2, 1000.0, 100),
    ] {
        for luck in [Luck::Independent, Luck::Repeated, Luck::Unpaired] {
            let percent = coverage(count, gap, matches, luck);
            println!("{count} players {gap} apart, {matches} matches, {luck:?}: {percent}%");
            assert!(percent >= 90);
        }
    }
}

#[test]
fn a_clean_sweep_has_the_one_sided_bound_of_the_textbooks() {
    let mut results = players(2);
    (0..100).for_each(|seed| results.add_result([0, 1], seed, Some(0)));
    let lead = Ratings::of(&results).unwrap().lead(0, 1);
    // The share at which 100 wins in a row come once in 20 and once in 40 tries.
    let [lenient, strict] = [0.05, 0.025].map(|chance: f64| chance.powf(0.01));
    assert!(
        (strict..lenient).contains(&expected_share(lead.low.unwrap())),
        "{lead:?}"
    );
    assert_eq!(lead.high, None);
}

#[test]
fn a_ladder_of_clean_sweeps_has_finite_ratings_in_its_order_and_open_intervals() {
    for (count, rounds) in [(2, 1), (6, 100), (3, 100_000), (64, 2)] {
        let mut results = players(count);
        for seed in 0..rounds {
            for side in Tournament::sides(count) {
                results.add_result(side, seed, side.into_iter().max());
            }
        }
        let ratings = rate(&results).unwrap();
        assert!(ratings.is_sorted_by(|a, b| a.elo < b.elo), "{ratings:?}");
        for (player, rating) in ratings.iter().enumerate() {
            assert!(rating.margin > 0.0 && rating.margin.is_finite());
            assert_eq!(
                (rating.low.is_some(), rating.high.is_some()),
                (player == count - 1, player == 0)
            );
        }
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
