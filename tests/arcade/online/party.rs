//! A simulated room, and what the tests ask of it.

use std::time::Duration;

use bevy::prelude::*;
use net::simulation::{Guest, Party, Weather};
use serde_json::Value;
use sim::{Elapsed, Games, Inputs, Report, Seats, Snapshot};
use tape::ReplayRunner;
use tempfile::TempDir;

pub(super) fn games() -> Games {
    Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ))
}

pub(super) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[derive(Deref, DerefMut)]
pub(super) struct Room {
    #[deref]
    party: Party,
    _folder: TempDir,
}

impl Room {
    /// In its first match, over rough links, with a guest for each of the `players`.
    pub(super) fn playing(flags: &str, players: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let party = Party::open(
            &games(),
            &format!("{flags} --seed 7"),
            (Weather::ROUGH, 7),
            folder.path().into(),
        );
        let mut room = Self {
            party: party.unwrap(),
            _folder: folder,
        };
        players
            .iter()
            .for_each(|player| room.join(Some(player)).unwrap());
        room.begin_match();
        room
    }

    pub(super) fn begin_match(&mut self) {
        self.run_for(seconds(3));
        for guest in self.guests.iter_mut().filter(|it| !it.client.has_match()) {
            guest.client.set_ready(true);
        }
        let has_begun = |it: &mut Party| {
            it.guests
                .iter()
                .all(|it| it.client.has_match() && tick(it) > 0)
        };
        assert!(self.run_until(seconds(10), has_begun));
    }

    /// Plays until everyone has so many replays. Their last ones have to agree, and to verify.
    pub(super) fn finish(&mut self, matches: usize) -> Report {
        let is_over = self.run_until(seconds(900), |it| {
            it.guests.iter().all(|it| it.replays.len() == matches)
        });
        assert!(
            is_over,
            "{:?}",
            self.guests
                .iter()
                .map(|it| (tick(it), &it.troubles))
                .collect::<Vec<_>>()
        );
        let report = self.guests[0].replays[matches - 1].head.report.clone();
        for guest in &self.guests {
            let (_, verified) = ReplayRunner::new(&games())
                .open(&guest.replays[matches - 1])
                .unwrap();
            assert_eq!(verified, report);
            let shown = guest.shown.and_then(|it| Report::of(guest.app.world(), it));
            assert!(shown.is_none_or(|it| (it.hash, it.winner) == (report.hash, report.winner)));
        }
        report
    }
}

/// The tick that is on show.
pub(super) fn tick(guest: &Guest) -> u32 {
    let now = guest
        .shown
        .and_then(|it| guest.app.world().get::<Elapsed>(it));
    now.map_or(0, |it| it.0.0)
}

/// The state that is on show of a seat.
pub(super) fn seat_state(guest: &Guest, seat: usize) -> Value {
    let state = Snapshot::take(guest.app.world(), guest.shown.unwrap()).store();
    serde_json::to_value(state).unwrap()["members"][seat].take()
}

pub(super) fn press(guest: &mut Guest, seat: usize, action: &'static str, down: bool) {
    let seat = Seats::of(guest.app.world(), guest.shown.unwrap())[seat];
    guest
        .app
        .world_mut()
        .get_mut::<Inputs>(seat)
        .unwrap()
        .set(action, down);
}
