//! Keeping replays, and the limits of a recording, with the smallest of games.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{
    AddGame, Elapsed, Error, GameInfo, Games, Hash, Headless, Intent, Mode, NewMatch, Occupant,
    Phase, Rules, Score, Setup, Ticks, files, take_seat,
};

use crate::{Recording, Replay, ReplayRunner, TapePlugin, change_seat};

/// A lone seat gains what it asks for, for ever.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Walk;

#[derive(Component, Default)]
struct Step(i32);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Walker {
    step: i32,
}

impl Intent for Step {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.push(self.0);
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        numbers.first().copied().map(Self)
    }
}

impl Rules for Walk {
    type Intent = Step;
    type Profile = Walker;

    fn from_setup(_: &Setup) -> Result<Self, Error> {
        Ok(Self)
    }

    fn begin(&self, _: &mut NewMatch) {}
}

const WALK: GameInfo = GameInfo {
    name: "walk",
    modes: &[Mode::new("alone", "", &[1])],
    bots: &[
        ("slow", "step = 1"),
        ("fast", "step = 2"),
        ("twin", "step = 1"),
    ],
    ..GameInfo::EMPTY
};

fn games() -> Games {
    let decide = |mut bots: Query<(&Walker, &mut Step)>| {
        bots.iter_mut()
            .for_each(|(walker, mut step)| step.0 = walker.step);
    };
    let walk = |mut seats: Query<(&Step, &mut Score)>| {
        seats
            .iter_mut()
            .for_each(|(step, mut score)| score.0 += step.0 as u64);
    };
    Games::new(move |app: &mut App| {
        app.add_game::<Walk>(WALK)
            .systems(Phase::Decide, decide)
            .systems(Phase::Act, walk);
    })
}

/// A match that is being recorded.
struct Recorded {
    app: Headless,
    match_id: Entity,
}

impl Recorded {
    fn new(seed: u64) -> Self {
        let mut app = games().headless_with(TapePlugin);
        let match_id = app.start("walk --seat slow", seed).unwrap();
        Recording::begin(app.world_mut(), match_id).unwrap();
        Self { app, match_id }
    }

    fn play(&mut self, ticks: u32) -> &mut Self {
        self.app.finish(self.match_id, Ticks(ticks));
        self
    }

    fn seat(&mut self, player: &str) -> &mut Self {
        let game = self.app.catalogue().game("walk").unwrap();
        let occupant: Occupant = game.occupant(player, self.app.world().resource()).unwrap();
        let seat = self.app.seat(self.match_id, 0).unwrap();
        let take = |world: &mut World| take_seat(world, seat, &occupant, &default());
        change_seat(self.app.world_mut(), seat, take).unwrap();
        self
    }

    fn replay(&self) -> Replay {
        Replay::of(self.app.world(), self.match_id).unwrap()
    }

    fn stopped_at(&self) -> Option<&str> {
        self.app
            .world()
            .get::<Recording>(self.match_id)
            .unwrap()
            .stopped_at()
    }

    /// Plays on past the limit, and checks that a save holds the match as it was at the limit.
    fn assert_kept_up_to_here(&mut self) {
        let world = self.app.world();
        let (hash, now) = (
            Hash::of(world, self.match_id),
            world.get::<Elapsed>(self.match_id).unwrap().0,
        );
        self.play(500).seat("fast").play(500);
        assert_ne!(Hash::of(self.app.world(), self.match_id), hash);

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("long.save");
        let save = Replay::save_of(self.app.world(), self.match_id).unwrap();
        save.write(&path).unwrap();
        let read = Replay::read(&path).unwrap();
        assert_eq!((read.head.ticks, read.head.report.hash), (now, hash));
        assert_eq!(self.replay().head, read.head);

        let (seekable, snapshot) = ReplayRunner::new(&games()).resume(&read).unwrap();
        let resumed = snapshot.spawn(self.app.world_mut());
        assert_eq!(
            (seekable.length(), Hash::of(self.app.world(), resumed)),
            (now, hash)
        );
    }
}

#[test]
fn a_kept_replay_replaces_only_an_earlier_part_of_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.replay");
    let mut recorded = Recorded::new(1);
    for ticks in [200, 0, 300] {
        assert_eq!(recorded.play(ticks).replay().keep(&path).unwrap(), path);
    }
    assert_eq!(Replay::read(&path).unwrap().head.ticks, Ticks(500));
    assert_eq!(files::list(folder.path()), [path]);
}

#[test]
fn a_kept_replay_never_overwrites_a_different_one() {
    let first = Recorded::new(1).play(100).seat("twin").play(100).replay();
    for (difference, other) in [
        (
            "seed",
            Recorded::new(2).play(100).seat("twin").play(200).replay(),
        ),
        (
            "moves",
            Recorded::new(1)
                .play(100)
                .seat("twin")
                .play(50)
                .seat("fast")
                .play(150)
                .replay(),
        ),
        ("players", Recorded::new(1).play(300).replay()),
        (
            "shorter",
            Recorded::new(1).play(100).seat("twin").play(50).replay(),
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = first.keep(&folder.path().join("walk.replay")).unwrap();
        let before = std::fs::read(&path).unwrap();
        // The second time, it finds itself.
        for _ in 0..2 {
            let kept = other.keep(&path).unwrap();
            assert_eq!(kept, folder.path().join("walk-2.replay"), "{difference}");
            assert_eq!(Replay::read(&kept).unwrap().head, other.head);
        }
        assert_eq!(std::fs::read(&path).unwrap(), before, "{difference}");
    }
}

#[test]
fn a_kept_replay_never_overwrites_a_file_that_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, third] =
        ["walk", "walk-2", "walk-3"].map(|name| folder.path().join(format!("{name}.replay")));
    files::write(&first, b"a letter").unwrap();
    files::write(&second, b"").unwrap();
    assert_eq!(
        Recorded::new(1).play(10).replay().keep(&first).unwrap(),
        third
    );
    assert_eq!(std::fs::read(&first).unwrap(), b"a letter");
}

#[test]
fn a_recording_stops_at_six_hours_and_what_it_holds_is_kept() {
    let mut recorded = Recorded::new(1);
    assert_eq!(recorded.play(6 * 3600 * 120 - 1).stopped_at(), None);
    assert_eq!(recorded.play(1).stopped_at(), Some("6 hours"));
    recorded.assert_kept_up_to_here();
}

#[test]
fn a_recording_stops_at_5000_changes_of_seat_and_what_it_holds_is_kept() {
    let mut recorded = Recorded::new(1);
    for player in ["fast", "slow"].into_iter().cycle().take(5000) {
        assert_eq!(recorded.stopped_at(), None);
        recorded.play(1).seat(player);
    }
    assert_eq!(recorded.stopped_at(), Some("5000 changes of seat"));
    recorded.assert_kept_up_to_here();
}
