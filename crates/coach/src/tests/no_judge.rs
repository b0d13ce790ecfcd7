//! A game with no judge and no tour of its own, in which the second seat scores every ten seconds.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{
    AddGame, Elapsed, Error, GameInfo, Games, Headless, InMatch, Incident, Intent, Launch, Log,
    Mode, NewMatch, Occupant, Options, Phase, Rules, Score, Seat, SeatSetup, Setup, Ticks,
};
use tape::{Recording, TapePlugin};

use crate::{chances, highlights, show};

const PLAIN: GameInfo = GameInfo {
    name: "plain",
    modes: &[Mode::new("versus", "", &[2, 1, 3])],
    bots: &[
        ("rookie", ""),
        ("casual", ""),
        ("skilled", ""),
        ("expert", ""),
        ("master", ""),
    ],
    ..GameInfo::EMPTY
};

#[derive(Component, Clone, Serialize, Deserialize)]
struct Plain {}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Profile {}

#[derive(Component, Default)]
#[require(Log<Goal>)]
struct Idle;

#[derive(Clone, Copy)]
struct Goal;

impl Rules for Plain {
    type Intent = Idle;
    type Profile = Profile;

    fn from_setup(_: &Setup) -> Result<Self, Error> {
        Ok(Self {})
    }

    fn begin(&self, _: &mut NewMatch) {}
}

impl Intent for Idle {
    fn write(&self, _: &mut Vec<i32>) {}

    fn read(_: &[i32]) -> Option<Self> {
        Some(Self)
    }
}

impl Incident for Goal {
    type Place = Seat;

    fn highlight(&self, seat: Seat) -> Option<(Seat, &'static str)> {
        Some((seat, "goal"))
    }
}

fn score(mut seats: Query<(&Seat, &InMatch, &mut Score, &mut Log<Goal>)>, times: Query<&Elapsed>) {
    for (seat, owner, mut score, mut log) in &mut seats {
        if seat.0 == 1 && times.get(owner.0).unwrap().0.0 % 1200 == 1140 {
            score.0 += 1;
            log.push(Goal);
        }
    }
}

fn app(info: GameInfo) -> Headless {
    let plugin = move |app: &mut App| {
        (app.add_game::<Plain>(info).incidents::<Goal>()).systems(Phase::Judge, score);
    };
    Games::new(plugin).headless_with(TapePlugin)
}

fn begin(seats: &str) -> (Headless, Entity) {
    let mut app = app(PLAIN);
    let seats: String = seats.split(' ').map(|it| format!(" --seat {it}")).collect();
    let match_id = app.start(&format!("plain{seats}"), 1).unwrap();
    Recording::begin(app.world_mut(), match_id);
    (app, match_id)
}

fn half_a_minute(seats: &str) -> Recording {
    let (mut app, match_id) = begin(seats);
    app.run(Ticks::from_seconds(30.0));
    app.world().get::<Recording>(match_id).unwrap().clone()
}

fn percent(recording: &Recording, second: usize) -> Vec<u32> {
    let chances = chances(recording, second).into_iter();
    chances.map(|it| (100.0 * it).round() as u32).collect()
}

#[test]
fn the_chance_starts_at_the_ratings_odds_and_follows_the_score() {
    let recording = half_a_minute("casual rookie");
    assert_eq!(percent(&recording, 9), [91, 9]);
    let rises = [9, 10, 20, 30].map(|second| percent(&recording, second)[1]);
    assert!(rises.is_sorted_by(|one, next| one < next), "{rises:?}");
    assert_eq!(percent(&half_a_minute("casual casual casual"), 0), [33; 3]);
}

#[test]
fn there_are_no_chances_alone_or_past_the_end() {
    assert!(chances(&half_a_minute("rookie"), 0).is_empty());
    assert!(chances(&half_a_minute("rookie rookie"), 31).is_empty());
}

#[test]
fn a_person_and_the_rival_have_the_ratings_in_the_notes_or_else_that_of_the_other_seat() {
    for seat in ["human", "rival:2200"] {
        let mut recording = half_a_minute(&format!("{seat} skilled"));
        assert_eq!(percent(&recording, 0), [50, 50]);
        recording.notes.ratings = vec![Some(f64::NAN)];
        assert_eq!(percent(&recording, 0), [50, 50]);
        recording.notes.ratings = vec![Some(2200.0)];
        assert_eq!(percent(&recording, 0), [91, 9]);
    }
    let mut recording = half_a_minute("rival:1400 skilled");
    recording.notes.setup.seats = vec![SeatSetup::new("rival:1400")];
    assert_eq!(percent(&recording, 0), [9, 91]);
}

#[test]
fn a_seat_that_changes_hands_has_its_new_players_rating_from_then_on() {
    let (mut app, match_id) = begin("human skilled");
    app.run(Ticks::from_seconds(2.5));
    let (seat, game) = (
        app.seat(match_id, 0).unwrap(),
        app.catalogue().games()[0].clone(),
    );
    let expert: Occupant = game.occupant("expert", app.world().resource()).unwrap();
    sim::take_seat(app.world_mut(), seat, &expert, &Options::default()).unwrap();
    app.run(Ticks::from_seconds(1.0));
    let mut recording = app.world_mut().get_mut::<Recording>(match_id).unwrap();
    recording.notes.ratings = vec![Some(1400.0)];
    assert_eq!([2, 3].map(|second| percent(&recording, second)[0]), [9, 91]);
}

#[test]
fn its_highlights_are_in_the_games_own_words() {
    let reel = highlights(&half_a_minute("rookie rookie"));
    let told = reel
        .iter()
        .map(|it| (it.at.seconds(), it.seat.0, it.label.as_str()));
    assert!(
        told.eq([9.5, 19.5, 29.5].map(|at| (at, 1, "Goal"))),
        "{reel:?}"
    );
}

#[test]
fn its_shows_are_all_the_neighbours_from_both_sides() {
    let app = app(PLAIN);
    let game = app.catalogue().games()[0].clone();
    let mut seen = BTreeSet::new();
    for seed in 0..100 {
        let setup = show(&game, seed).unwrap();
        assert_eq!(show(&game, seed).as_ref(), Some(&setup));
        Launch::new(app.world(), &setup).unwrap();
        let ratings = [0, 1].map(|seat| game.rating(&setup.seats[seat].player).unwrap() as u32);
        assert_eq!(ratings[0].abs_diff(ratings[1]), 400);
        seen.insert(ratings);
    }
    assert_eq!(seen.len(), 8);
}

#[test]
fn a_show_takes_two_opponents_and_a_mode_for_two() {
    const ALONE: &[Mode] = &[Mode::new("solo", "", &[1])];
    for (modes, bots) in [(ALONE, PLAIN.bots), (PLAIN.modes, &PLAIN.bots[..1])] {
        let app = app(GameInfo {
            modes,
            bots,
            ..PLAIN
        });
        assert_eq!(show(&app.catalogue().games()[0], 1), None);
    }
}
