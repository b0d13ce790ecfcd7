//! Dropped connections, hidden tabs, restarts, and machines that disagree.

use bevy::prelude::*;
use net::Pause;
use net::simulation::{Party, Weather};
use sim::{Elapsed, End, Games, Phase, Score, Seat, Tick, Ticks};
use tape::ReplayRunner;

use super::party::{Room, games, seconds, tick};

const PONG: &str = "pong --goal 3 --seat skilled --seat remote";

#[test]
fn a_player_comes_back_into_the_match_within_a_minute_whatever_took_them_away() {
    let mut room = Room::playing(PONG, &["skilled"]);
    let ways: [fn(&mut Room, bool); 3] = [
        |room, is_away| room.guests[1].set_offline(is_away),
        |room, is_away| room.guests[1].is_hidden = is_away,
        |room, is_away| match is_away {
            true => room.guests[1].is_hidden = true,
            false => room.restart(1, Some("skilled")).unwrap(),
        },
    ];
    for go_away in ways {
        room.run_for(seconds(1));
        let left_at = tick(&room.guests[0]);
        go_away(&mut room, true);
        room.run_for(seconds(45));
        let host = &room.guests[0];
        assert!(tick(host) < left_at + 120 && host.client.pause() == Some(Pause::Waiting));
        assert!((10..20).contains(&host.client.room().members[1].held_seconds.unwrap()));

        go_away(&mut room, false);
        let counts_down = |it: &mut Party| {
            it.guests
                .iter()
                .all(|it| matches!(it.client.pause(), Some(Pause::Countdown(_))))
        };
        assert!(room.run_until(seconds(10), counts_down));
        assert!(room.run_until(seconds(6), |it| {
            it.guests.iter().all(|it| tick(it) > left_at + 240)
        }));
    }
    assert_eq!(room.finish(1).end, End::Finished);
}

#[test]
fn after_a_minute_one_of_two_forfeits_and_sees_that_on_coming_back() {
    let mut room = Room::playing(PONG, &["skilled"]);
    room.guests[1].is_hidden = true;
    room.run_for(seconds(58));
    assert!(room.guests[0].replays.is_empty());
    room.run_for(seconds(5));
    assert_eq!(room.guests[0].replays.len(), 1);
    room.guests[1].is_hidden = false;
    let report = room.finish(1);
    assert_eq!((report.end, report.winner), (End::Forfeit, Some(Seat(0))));
    assert_eq!(report.reason.unwrap(), "skilled left the match");
}

#[test]
fn in_a_royale_a_bot_takes_each_seat_of_a_host_who_gives_up() {
    let flags = "tetris --mode royale --seat rookie --seat remote --seat remote --seat rookie";
    let mut room = Room::playing(flags, &["casual", "rookie"]);
    room.run_for(seconds(5));
    room.guests[0].client.give_up();
    let report = room.finish(1);
    assert_eq!(report.end, End::Finished);
    // Left alone, a well clears no line.
    assert!(
        [0, 3]
            .iter()
            .all(|&seat| report.seats[seat].stats["lines"] > 4),
        "{report:?}"
    );
}

#[test]
fn when_the_server_stops_or_vanishes_the_replay_so_far_is_kept() {
    let mut room = Room::playing(PONG, &["skilled"]);
    room.run_for(seconds(4));
    room.guests[1].set_offline(true);
    room.stop_server();
    room.run_for(seconds(70));
    for guest in &room.guests {
        assert!(
            guest
                .troubles
                .last()
                .unwrap()
                .starts_with("the server has stopped")
        );
        let (_, report) = ReplayRunner::new(&games()).open(&guest.replays[0]).unwrap();
        assert!(report.end == End::Limit && report.seconds > 3.0);
    }
}

#[test]
fn when_the_hashes_part_both_sides_say_so_and_keep_both_states() {
    // Each world that plays the match gives the paddles another speed.
    let flawed = Games::new((pong::PongPlugin, Flaw));
    let folder = tempfile::tempdir().unwrap();
    let mut party = Party::open(&flawed, PONG, (Weather::ROUGH, 1), folder.path().into()).unwrap();
    party.join(Some("rookie")).unwrap();
    party.run_for(seconds(15));
    for (index, guest) in party.guests.iter().enumerate() {
        assert!(
            guest.troubles[0].contains("disagree about the match in second 3"),
            "{:?}",
            guest.troubles
        );
        let kept = sim::files::list(&folder.path().join(format!("{index}/desyncs")));
        let file: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&kept[0]).unwrap()).unwrap();
        let [one, other] = [0, 1].map(|it| &file["states"][it]["state"]["match"]["elapsed"]);
        assert!(
            one == 360 && other == 360 && file["states"][0]["state"] != file["states"][1]["state"]
        );
    }

    #[derive(Clone)]
    struct Flaw;

    impl Plugin for Flaw {
        fn build(&self, app: &mut App) {
            let flaw = |now: Single<&Elapsed>, seats: Query<&mut physics::Paddle, With<Score>>| {
                let off = (sim::fresh_seed() % 100_000) as f32 / 100_000.0;
                seats
                    .into_iter()
                    .filter(|_| now.0 == Ticks(300))
                    .for_each(|mut it| it.max_speed += off);
            };
            app.add_systems(Tick, flaw.in_set(Phase::Judge));
        }
    }
}
