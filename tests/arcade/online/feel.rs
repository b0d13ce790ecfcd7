//! How a match goes over a poor link.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use physics::{Position, Previous};
use sim::{End, Highlight, Outcome, Seats, TICKS_PER_SECOND};

use super::party::{Room, press, seat_state, seconds, tick};

#[test]
fn every_mode_for_two_ends_alike_for_both_players_and_a_late_watcher() {
    for mode in [
        "pong --mode versus --goal 2",
        "pong --mode classic --goal 1",
        "pong --mode power --goal 2",
        "arkanoid --mode duel --goal 1",
        "arkanoid --mode race --goal 1",
        "tetris --mode versus --rules league",
        "tetris --mode sprint --goal 6",
        "tetris --mode dig --goal 3",
    ] {
        let mut room = Room::playing(&format!("{mode} --seat skilled --seat remote"), &["rookie"]);
        room.run_for(seconds(1));
        room.join(None).unwrap();
        let report = room.finish(1);
        assert_eq!(
            (report.end, &*report.seats[1].name),
            (End::Finished, "rookie"),
            "{mode}"
        );
        assert!(
            room.guests.iter().all(|it| it.troubles.is_empty()),
            "{mode}"
        );
    }
}

#[test]
fn real_time_is_kept_through_the_stalls() {
    let mut room = Room::playing("pong --seat expert --seat remote", &["expert"]);
    let before: Vec<_> = room.guests.iter().map(tick).collect();
    room.run_for(seconds(60));
    for (guest, before) in room.guests.iter().zip(before) {
        let share = f64::from(tick(guest) - before) / f64::from(60 * TICKS_PER_SECOND);
        assert!((0.97..1.03).contains(&share), "{share}");
    }
}

#[test]
fn your_paddle_answers_in_the_same_frame_and_theirs_never_jumps() {
    let mut room = Room::playing("pong --seat human --seat remote", &["human"]);
    // Where the second paddle is, and where it is drawn.
    let paddle = |room: &Room, guest: usize| {
        let (world, shown) = (
            room.guests[guest].app.world(),
            room.guests[guest].shown.unwrap(),
        );
        let paddle = world.entity(Seats::of(world, shown)[1]);
        let position = paddle.get::<Position>().unwrap();
        vec2(
            position.y,
            paddle.get::<Previous>().unwrap().toward(position, 1.0).y,
        )
    };
    press(&mut room.guests[1], 1, "up", true);
    room.frame();
    assert!(paddle(&room, 1).min_element() > 0.0 && paddle(&room, 0) == Vec2::ZERO);

    // The host guesses that the key stays down, and is wrong.
    room.run_for(Duration::from_millis(200));
    press(&mut room.guests[1], 1, "up", false);
    let mut longest_steps = Vec2::ZERO;
    for _ in 0..120 {
        let before = paddle(&room, 0);
        room.frame();
        longest_steps = longest_steps.max((paddle(&room, 0) - before).abs());
    }
    assert!(paddle(&room, 0).distance(paddle(&room, 1)) < 1.0);
    assert!(longest_steps.y < longest_steps.x / 2.0, "{longest_steps}");
}

#[test]
fn a_held_drop_key_drops_one_piece_however_often_the_match_is_rolled_back() {
    let mut room = Room::playing("tetris --seat skilled --seat remote", &["human"]);
    room.run_for(seconds(3));
    press(&mut room.guests[1], 1, "hard_drop", true);
    room.run_for(seconds(5));
    assert!(
        room.guests
            .iter()
            .all(|it| seat_state(it, 1)["tetris.tally"]["pieces"] == 1)
    );
}

#[test]
fn your_own_well_is_never_rolled_back() {
    let mut room = Room::playing(
        "tetris --rules league --seat skilled --seat remote",
        &["skilled"],
    );
    let mut seen = BTreeMap::new();
    while room.guests[1].replays.is_empty() {
        seen.insert(
            tick(&room.guests[1]),
            seat_state(&room.guests[1], 1)["tetris.matrix"].take(),
        );
        room.frame();
    }
    let report = room.finish(1);
    assert!(report.seats[0].stats["attack"] > 10);

    let (replay, games) = (&room.guests[1].replays[0], super::party::games());
    let (seekable, _) = tape::ReplayRunner::new(&games).open(replay).unwrap();
    let mut truth = tape::Playthrough::new(&games, &seekable);
    for (&at, matrix) in seen.range(..replay.head.ticks.0) {
        truth.advance(sim::Ticks(at) - truth.now());
        let entity = truth.entity();
        let state =
            serde_json::to_value(sim::Snapshot::take(entity.world(), entity.id()).store()).unwrap();
        assert!(
            !matrix.is_null() && state["members"][1]["tetris.matrix"] == *matrix,
            "at tick {at}"
        );
    }
}

#[test]
fn each_attack_is_told_once_and_no_outcome_is_shown_before_it_is_true() {
    let mut room = Room::playing("tetris --seat expert --seat remote", &["skilled"]);
    let mut told = 0;
    while room.guests[1].replays.is_empty() {
        let guest = &mut room.guests[1];
        assert!(
            guest
                .app
                .world()
                .get::<Outcome>(guest.shown.unwrap())
                .is_none()
        );
        room.frame();
        told += room.guests[1]
            .app
            .world_mut()
            .resource_mut::<Messages<Highlight>>()
            .drain()
            .count();
    }
    let guest = &room.guests[1];
    let recording = guest
        .app
        .world()
        .get::<tape::Recording>(guest.shown.unwrap())
        .unwrap();
    // The last few ticks that were played may never have counted.
    let true_count = recording.feats().count();
    assert!(
        true_count > 5 && (true_count..=true_count + 1).contains(&told),
        "{told} of {true_count}"
    );
}

#[test]
fn a_room_keeps_the_score_over_a_rematch_and_another_game() {
    let mut room = Room::playing("pong --goal 1 --seat master --seat remote", &["rookie"]);
    let mut winners = vec![room.finish(1).winner];
    room.begin_match();
    winners.push(room.finish(2).winner);

    let mut setup = sim::Setup {
        game: "tetris".into(),
        mode: "sprint".into(),
        ..default()
    };
    setup.seats = ["skilled", "remote"].map(sim::SeatSetup::new).into();
    setup.options.set("goal", "2");
    let host = &mut room.guests[0];
    host.client.offer(host.app.world(), &setup).unwrap();
    room.begin_match();
    let report = room.finish(3);
    assert_eq!(report.game, "tetris");
    winners.push(report.winner);

    room.run_for(seconds(2));
    let wins: Vec<_> = room.guests[1]
        .client
        .room()
        .members
        .iter()
        .map(|it| usize::from(it.wins))
        .collect();
    assert_eq!(
        wins,
        [0, 1].map(|seat| winners
            .iter()
            .filter(|&&it| it == Some(sim::Seat(seat)))
            .count())
    );
}
