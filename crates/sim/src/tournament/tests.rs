use proptest::prelude::*;

use super::*;
use crate::{Seat, SeatSetup, Setup, Ticks};

fn tournament(format: Format, players: usize, games: u64) -> Tournament {
    let setup = Setup {
        seats: vec![SeatSetup::new("bot"); players],
        ..Setup::default()
    };
    Tournament::new(setup, format, 7, games, Ticks(100))
}

/// Plays the last match that is open, until none is. `winner` gives a player, or nobody.
fn play(tournament: &mut Tournament, mut winner: impl FnMut([usize; 2]) -> Option<usize>) {
    while let Some(Fixture {
        number, players, ..
    }) = tournament.to_play().pop()
    {
        assert!(tournament.champions().is_empty());
        let winner = winner(players).map(|it| Seat((it == players[1]).into()));
        let played = serde_json::json!({"number": number, "winner": winner, "scores": [0, 0]});
        tournament.record(serde_json::from_value(played).unwrap());
    }
}

#[test]
fn the_top_seeds_have_the_byes_and_meet_in_the_final() {
    let mut cup = tournament(Format::KnockOut, 6, 3);
    let first: Vec<_> = cup.to_play().iter().map(|it| it.players).collect();
    assert_eq!(first, [[3, 4], [2, 5]]);
    play(&mut cup, |players| players.into_iter().min());
    let last = cup.bracket().pop().unwrap();
    assert_eq!(
        (last[0].players, last[0].wins),
        ([Some(0), Some(1)], [2, 0])
    );
    assert_eq!((cup.champions(), cup.played_count()), (vec![0], 10));
}

#[test]
fn a_level_tie_plays_deciders_and_then_goes_to_the_higher_seed() {
    let mut cup = tournament(Format::KnockOut, 2, 1);
    play(&mut cup, |_| None);
    assert_eq!((cup.champions(), cup.played_count()), (vec![0], 5));

    let (mut cup, mut winners) = (tournament(Format::KnockOut, 2, 2), [0, 1, 1].into_iter());
    play(&mut cup, |_| winners.next());
    assert_eq!((cup.champions(), cup.played_count()), (vec![1], 3));
}

#[test]
fn a_league_is_led_by_points_and_can_be_shared() {
    let mut league = tournament(Format::League, 3, 2);
    play(&mut league, |players| {
        players.contains(&0).then(|| players[0] + players[1])
    });
    let table: Vec<_> = (league.table().iter())
        .map(|row| (row.player, row.matches))
        .collect();
    assert_eq!(table, [(1, [0, 2, 2]), (2, [0, 2, 2]), (0, [4, 0, 0])]);
    assert_eq!(league.champions(), [1, 2]);
}

#[test]
fn one_that_is_too_large_to_list_is_refused() {
    for format in [Format::League, Format::KnockOut] {
        assert_eq!(tournament(format, 64, 2).check(), Ok(()));
        for (players, games) in [(1, 2), (65, 2), (4, 0), (4, u64::MAX)] {
            assert!(tournament(format, players, games).check().is_err());
        }
    }
}

proptest! {
    #[test]
    fn each_ends_with_a_champion_and_no_two_matches_share_a_name(
        is_league: bool,
        players in 2_usize..10,
        games in 1_u64..5,
        luck in prop::collection::vec(0_usize..3, 1..20),
    ) {
        let format = if is_league { Format::League } else { Format::KnockOut };
        let (mut it, mut luck) = (tournament(format, players, games), luck.into_iter().cycle());
        play(&mut it, |players| players.get(luck.next()?).copied());
        let names: std::collections::BTreeSet<_> =
            it.fixtures().iter().map(|it| Fixture::file_stem(it.seed, it.players)).collect();
        prop_assert_eq!(names.len(), it.played_count());
        prop_assert!(!it.champions().is_empty() && it.check().is_ok());
        let stored = serde_json::to_string(&it).unwrap();
        prop_assert_eq!(serde_json::from_str::<Tournament>(&stored).unwrap(), it);
    }
}
