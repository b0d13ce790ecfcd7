//! Thinking again, with a game whose bot rolls its dice and asks a question for each move.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{
    AddGame, BotDice, Elapsed, Error, GameInfo, Games, InMatch, Intent, Mode, NewMatch, Phase,
    Plans, Question, Rules, Score, Seat, Setup, Thinker, Ticks, take_seat,
};

use super::rethinker::{Rethinker, Source};
use crate::{Recording, Replay, ReplayRunner, SeekableReplay, TapePlugin, change_seat};

#[derive(Component, Clone, Serialize, Deserialize)]
struct Roll;

#[derive(Component, Default)]
struct Call(i32);

#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Mind, Thinker<Ponder>)]
struct Roller {
    sides: u32,
    slices: u64,
}

/// What it will call next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Mind(u32);

/// A search of so many slices.
#[derive(Clone, Serialize, Deserialize)]
struct Ponder(u64);

impl Question for Ponder {
    type Answer = ();

    fn search(mut self) -> impl FnMut() -> Option<()> + Send + 'static {
        move || {
            self.0 -= 1;
            (self.0 == 0).then_some(())
        }
    }
}

impl Intent for Call {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.push(self.0);
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        numbers.first().copied().map(Self)
    }
}

impl Rules for Roll {
    type Intent = Call;
    type Profile = Roller;

    fn from_setup(_: &Setup) -> Result<Self, Error> {
        Ok(Self)
    }

    fn begin(&self, _: &mut NewMatch) {}
}

const ROLL: GameInfo = GameInfo {
    name: "roll",
    modes: &[Mode::new("alone", "", &[1])],
    bots: &[
        ("low", "sides = 1000\nslices = 3"),
        ("high", "sides = 9000\nslices = 3"),
    ],
    ..GameInfo::EMPTY
};

fn decide(
    mut bots: Query<(
        &Roller,
        &mut Thinker<Ponder>,
        &mut BotDice,
        &mut Mind,
        &mut Call,
        &InMatch,
    )>,
    matches: Query<&Elapsed>,
) {
    for (roller, mut thinker, mut dice, mut mind, mut call, owner) in &mut bots {
        if thinker.take_answer().is_some() {
            call.0 = std::mem::replace(&mut mind.0, dice.below(roller.sides)) as i32;
        } else if thinker.question().is_none() {
            thinker.ask(
                Ponder(roller.slices),
                matches.get(owner.0).unwrap().0 + Ticks(30),
            );
        }
    }
}

fn games() -> Games {
    let score = |mut seats: Query<(&Call, &mut Score)>| {
        (seats.iter_mut()).for_each(|(call, mut score)| score.0 += call.0 as u64);
    };
    Games::new(move |app: &mut App| {
        Plans::register::<Mind>(app, "roll.mind", |_| true);
        app.add_game::<Roll>(ROLL)
            .memory::<Mind>("roll.mind")
            .thinker::<Ponder>("roll.thinker")
            .systems(Phase::Decide, decide)
            .systems(Phase::Act, score);
    })
}

/// Forty seconds of `low`, with its mind after each tick. `meddle` is called before each.
fn record(mut meddle: impl FnMut(&mut World, Entity, u32)) -> (Replay, SeekableReplay, Vec<Mind>) {
    let mut app = games().headless_with(TapePlugin);
    let match_id = app.start("roll --seat low", 1).unwrap();
    Recording::begin(app.world_mut(), match_id).unwrap();
    let (seat, mut minds) = (app.seat(match_id, 0).unwrap(), vec![Mind(0)]);
    for tick in 0..4830 {
        meddle(app.world_mut(), seat, tick);
        sim::run_ticks(app.world_mut(), match_id, Ticks(1));
        minds.push(*app.world().get(seat).unwrap());
    }
    let live = SeekableReplay::of(app.world(), match_id).unwrap();
    (Replay::of(app.world(), match_id).unwrap(), live, minds)
}

struct Viewer {
    source: Source,
    rethinker: Rethinker,
    /// The slices of work that the last seek took.
    work: usize,
}

impl Viewer {
    fn of_file(replay: &Replay) -> Self {
        Self::of(&ReplayRunner::new(&games()).open(replay).unwrap().0)
    }

    fn of(seekable: &SeekableReplay) -> Self {
        let source = Source::new(&games(), &seekable.playing, &seekable.recording.index);
        let rethinker = Rethinker::new(source.clone()).unwrap();
        Self {
            source,
            rethinker,
            work: 0,
        }
    }

    /// The mind that is shown after a tick, once all is thought that will be.
    fn mind(&mut self, tick: u32) -> Option<Mind> {
        self.source.shelf().want(Ticks(tick));
        self.work = std::iter::from_fn(|| self.rethinker.work().then_some(())).count();
        self.source
            .shelf()
            .plans(Seat(0), Ticks(tick))?
            .get()
            .copied()
    }
}

#[test]
fn a_file_shows_the_mind_that_its_bot_had_at_any_moment_in_any_order() {
    let (replay, _, minds) = record(|_, _, _| {});
    let mut viewer = Viewer::of_file(&replay);
    for tick in [3000, 1, 4830, 600, 601, 4799, 45]
        .into_iter()
        .chain(1190..1260)
    {
        assert_eq!(viewer.mind(tick), Some(minds[tick as usize]), "{tick}");
    }
}

#[test]
fn a_match_that_was_just_played_is_thought_again_from_its_own_keyframes() {
    let (replay, live, minds) = record(|_, _, _| {});
    let [mut file, mut live] = [Viewer::of_file(&replay), Viewer::of(&live)];
    assert_eq!([file.mind(4700), live.mind(4700)], [Some(minds[4700]); 2]);
    assert!(live.work * 5 < file.work, "{} and {}", live.work, file.work);
}

#[test]
fn a_bot_that_takes_the_seat_later_is_found_by_its_name() {
    let (replay, _, minds) = record(|world, seat, tick| {
        let name = match tick {
            1200 => "high",
            2345 => "low",
            _ => return,
        };
        let game = world.resource::<sim::Catalogue>().game("roll").unwrap();
        let bot = game.occupant(name, world.resource()).unwrap();
        change_seat(world, seat, |world| {
            take_seat(world, seat, &bot, &default())
        })
        .unwrap();
    });
    let mut viewer = Viewer::of_file(&replay);
    for tick in [4000, 1100, 1300, 2400] {
        assert_eq!(viewer.mind(tick), Some(minds[tick as usize]), "{tick}");
    }
}

#[test]
fn a_plan_that_the_seat_did_not_follow_is_never_shown() {
    let (replay, _, minds) = record(|world, seat, tick| {
        if tick == 2400 {
            world.entity_mut(seat).insert(Mind(7777));
        }
    });
    let mut viewer = Viewer::of_file(&replay);
    assert_eq!([2100, 2400, 2410].map(|tick| viewer.mind(tick)), [None; 3]);
    for tick in [1900, 2700] {
        assert_eq!(viewer.mind(tick), Some(minds[tick as usize]), "{tick}");
    }
}

#[test]
fn a_file_that_asks_for_endless_thinking_plays_without_its_minds() {
    let (mut replay, ..) = record(|_, _, _| {});
    let mut start = serde_json::json!(replay.tape.start);
    start["members"][0]["roll.profile"]["slices"] = u64::MAX.into();
    replay.tape.start = serde_json::from_value(start).unwrap();
    let mut viewer = Viewer::of_file(&replay);
    assert_eq!([100, 4000].map(|tick| viewer.mind(tick)), [None; 2]);
    assert_eq!(viewer.work, 0);
}
