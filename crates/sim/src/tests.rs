//! The smallest of games, to test what all games share.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};
use tracing::span;

use crate::*;

/// Seats gain what they ask for, by luck. The first to the goal wins.
#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Log<Stumble>)]
struct Race {
    goal: u64,
}

/// A seat asked for something, and got nothing.
#[derive(Clone, Copy)]
struct Stumble(Seat);

impl Incident for Stumble {
    type Place = WholeMatch;

    fn highlight(&self, _: WholeMatch) -> Option<(Seat, &'static str)> {
        Some((self.0, "stumble"))
    }
}

/// A member that no rule touches.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Flag(u8);

#[derive(Component, Default)]
struct Stride(i32);

#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[require(Thinker<Ponder>)]
struct Runner {
    stride: u32,
}

/// Takes several slices to say what it was given.
#[derive(Clone, Serialize, Deserialize)]
struct Ponder(u32);

impl Question for Ponder {
    type Answer = u32;

    fn search(self) -> impl FnMut() -> Option<u32> + Send + 'static {
        let mut slices = 0;
        move || {
            slices += 1;
            (slices == 50).then_some(self.0)
        }
    }
}

impl Intent for Stride {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.push(self.0);
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        numbers.first().copied().map(Self)
    }
}

impl Rules for Race {
    type Intent = Stride;
    type Profile = Runner;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        let goal = setup.options.number("goal", 1..=1_000_000)?.unwrap_or(200);
        Ok(Self { goal })
    }

    fn begin(&self, _: &mut NewMatch) {}

    fn bot_kind(runner: &Runner) -> BotKind {
        if runner.stride > 5 {
            BotKind::Planner
        } else {
            BotKind::Textbook
        }
    }
}

const RACE: GameInfo = GameInfo {
    name: "race",
    title: "Race",
    modes: &[Mode::new("pair", "", &[2])],
    settings: &[Setting::flag("goal", "N", "")],
    bots: &[("slow", "# Slow.\nstride = 3"), ("fast", "stride = 9")],
    ..GameInfo::EMPTY
};

fn games() -> Games {
    Games::new(|app: &mut App| {
        app.add_game::<Race>(RACE)
            .thinker::<Ponder>("race.ponder")
            .state::<Flag>("race.flag")
            .members::<Flag>()
            .incidents::<Stumble>()
            .systems(Phase::Decide, decide)
            .systems(Phase::Act, stride);
    })
}

fn decide(
    mut bots: Query<(
        &Runner,
        &mut Thinker<Ponder>,
        &mut BotDice,
        &mut Stride,
        &InMatch,
    )>,
    matches: Query<&Elapsed>,
) {
    for (runner, mut thinker, mut dice, mut stride, owner) in &mut bots {
        stride.0 = thinker.take_answer().unwrap_or(0) as i32;
        if thinker.question().is_none() {
            let due = matches.get(owner.0).unwrap().0 + Ticks(5);
            thinker.ask(Ponder(dice.below(runner.stride)), due);
        }
    }
}

fn stride(
    mut matches: Query<(Entity, &Race, &Seats, &mut Dice, &mut Log<Stumble>)>,
    mut seats: Query<(&Seat, &Stride, &mut Score)>,
    mut commands: Commands,
) {
    for (match_id, race, own, mut dice, mut log) in &mut matches {
        for &seat in own.iter() {
            let (&seat, stride, mut score) = seats.get_mut(seat).unwrap();
            let gain = stride.0 as u64 * u64::from(dice.below(2));
            log.extend((gain < stride.0 as u64).then_some(Stumble(seat)));
            score.0 += gain;
            if score.0 >= race.goal {
                commands
                    .entity(match_id)
                    .insert(Outcome::finished(Some(seat)));
            }
        }
    }
}

const BOTS: &str = "race --seat slow --seat fast";

/// An app that runs from real time, with a match of `setup`.
fn real_time(setup: &str) -> (Headless, Entity) {
    let mut app = games().headless_with((TaskPoolPlugin::default(), TimePlugin, RealTimePlugin));
    app.update();
    let match_id = app.start(setup, 7).unwrap();
    (app, match_id)
}

fn frames(app: &mut App, count: u32, each: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(each));
    (0..count).for_each(|_| app.update());
}

fn elapsed(app: &App, match_id: Entity) -> u32 {
    app.world().get::<Elapsed>(match_id).unwrap().0.0
}

#[test]
fn a_match_is_a_function_of_its_rules_seed_and_intents() {
    check::all(&games(), BOTS, Ticks(2000));
}

#[test]
fn seeds_give_different_matches() {
    let mut app = games().headless();
    let [first, second] = [1, 2].map(|seed| {
        let match_id = app.start(BOTS, seed).unwrap();
        app.finish(match_id, Ticks(9000)).unwrap()
    });
    assert_eq!((first.end, first.winner), (End::Finished, Some(Seat(1))));
    assert_ne!(first.hash, second.hash);
}

#[test]
fn bots_that_think_on_threads_play_the_match_that_they_play_inline() {
    let mut inline = games().headless();
    let match_id = inline.start(BOTS, 7).unwrap();
    let expected = inline.finish(match_id, Ticks(9000));

    let (mut app, match_id) = real_time(BOTS);
    while app.world().get::<Outcome>(match_id).is_none() {
        frames(&mut app, 1, Duration::from_millis(100));
    }
    assert_eq!(Report::of(app.world(), match_id), expected);
}

#[test]
fn a_second_is_120_ticks_at_any_frame_rate_and_a_hitch_is_not_made_up() {
    for rate in [30, 60, 144] {
        let (mut app, match_id) = real_time("race --seat human --seat human");
        frames(&mut app, rate, Duration::from_secs(1) / rate);
        assert_eq!(elapsed(&app, match_id), 120);
        frames(&mut app, 1, Duration::from_secs(2));
        frames(&mut app, rate, Duration::from_secs(1) / rate);
        assert_eq!(elapsed(&app, match_id), 255);
    }
}

#[test]
fn a_paused_match_stands_still_beside_a_running_one_and_steps_by_one_tick() {
    let people = "race --seat human --seat human";
    let (mut app, paused) = real_time(people);
    let running = app.start(people, 8).unwrap();
    app.world_mut().get_mut::<Clock>(paused).unwrap().step();
    frames(&mut app, 10, Duration::from_millis(100));
    assert_eq!((elapsed(&app, paused), elapsed(&app, running)), (1, 120));
}

#[test]
fn taking_a_seat_swaps_its_controller_and_leaves_the_hash() {
    let mut app = games().headless();
    let match_id = app.start(BOTS, 7).unwrap();
    let before = app.finish(match_id, Ticks(100)).unwrap();
    let seat = app.seat(match_id, 1).unwrap();
    take_seat(app.world_mut(), seat, &Occupant::Human, &default()).unwrap();
    assert_eq!(Hash::of(app.world(), match_id), before.hash);

    let after = app.finish(match_id, Ticks(100)).unwrap();
    assert_eq!(after.seats[1].name, "human");
    assert_eq!(after.seats[1].score, before.seats[1].score);
    assert!(after.seats[0].score > before.seats[0].score);
}

#[test]
fn a_save_never_holds_an_outside_command() {
    let mut app = games().headless();
    let match_id = app
        .start("race --seat slow --seat 'exec:python3 bot.py'", 7)
        .unwrap();
    let resumed = Snapshot::take(app.world(), match_id).spawn(app.world_mut());
    let has_command = |match_id| {
        app.world()
            .get::<OutsideCommand>(app.seat(match_id, 1).unwrap())
            .is_some()
    };
    assert!(has_command(match_id) && !has_command(resumed));
}

#[test]
fn an_unknown_name_lists_the_valid_ones() {
    let app = games().headless();
    let error = |setup| app.launch(setup).err().unwrap().to_string();
    assert_eq!(
        error("golf --seat slow"),
        "unknown game 'golf'; choose from race"
    );
    assert_eq!(
        error("race --seat slow --mode x"),
        "unknown mode 'x'; choose from pair"
    );
    assert!(
        error("race --seat slow --seat \u{1b}x").contains(r"'\u{1b}x'; choose from slow, fast")
    );
    assert_eq!(
        error("race --seat slow --mode PAIR"),
        "pair takes 2 seats, not 1"
    );
}

#[test]
fn a_profile_reads_as_windows_saves_it_and_an_error_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder(folder.path().into());
    let race = games().headless().catalogue().game("race").unwrap();
    let path = folder.path().join("bots/race/Mine.TOML");

    files::write(
        &path,
        "\u{feff}\r\n# Mine.\r\n\r\nstride = 4 \r\n".as_bytes(),
    )
    .unwrap();
    assert_eq!(race.bot_names(&data), ["slow", "fast", "Mine"]);
    let Ok(Occupant::Bot(profile)) = race.occupant("mine", &data) else {
        panic!("not read");
    };
    assert_eq!(
        (&*profile.about, &profile.values["stride"]),
        ("Mine.", &4.into())
    );

    files::write(&path, b"stride = 4\n\nstrid = 5").unwrap();
    let error = race.occupant("mine", &data).unwrap_err().to_string();
    assert!(
        error.contains("Mine.TOML, line 3: unknown key `strid`"),
        "{error}"
    );
}

#[test]
fn an_incident_is_told_once_with_its_own_match_and_tick() {
    let mut app = games().headless();
    let early = app.start(BOTS, 7).unwrap();
    app.finish(early, Ticks(40));
    let late = app.start(BOTS, 7).unwrap();
    let mut happened = app
        .world()
        .resource::<Messages<Happened<Stumble>>>()
        .get_cursor_current();
    let mut highlights = app
        .world()
        .resource::<Messages<Highlight>>()
        .get_cursor_current();
    app.run_each(|match_id| Ticks(if match_id == early { 60 } else { 100 }));

    let all: Vec<_> = happened.read(app.world().resource()).collect();
    let of = |match_id| {
        all.iter()
            .filter(move |it| it.match_id == match_id)
            .map(|it| (it.tick, it.incident.0))
    };
    let expected: Vec<_> = of(late).filter(|&(tick, _)| tick > Ticks(40)).collect();
    assert!(!expected.is_empty() && expected.len() < of(late).count());
    assert_eq!(of(early).collect::<Vec<_>>(), expected);
    let told = highlights
        .read(app.world().resource())
        .map(|it| (it.game, it.seat));
    assert!(told.eq(all.iter().map(|it| (it.match_id, it.incident.0))));
}

#[test]
fn members_of_a_type_are_listed_oldest_first_as_they_come_go_and_are_restored() {
    let mut app = games().headless();
    let [match_id, other] = [1, 2].map(|seed| app.start(BOTS, seed).unwrap());
    let world = app.world_mut();
    let flags = |world: &World, match_id| -> Vec<u8> {
        let listed = world.get::<MembersWith<Flag>>(match_id).unwrap().iter();
        listed
            .map(|&flag| world.get::<Flag>(flag).unwrap().0)
            .collect()
    };
    let oldest = world.spawn(InMatch(match_id)).id();
    let [_, second, third] = [1, 2, 3].map(|n| world.spawn((InMatch(match_id), Flag(n))).id());
    assert_eq!(flags(world, match_id), [1, 2, 3]);
    world.entity_mut(oldest).insert(Flag(0));
    assert_eq!(flags(world, match_id), [0, 1, 2, 3]);

    let snapshot = Snapshot::take(world, match_id);
    world.despawn(second);
    world.entity_mut(third).remove::<Flag>();
    assert_eq!(flags(world, match_id), [0, 1]);
    snapshot.restore(world, match_id);
    let copy = snapshot.spawn(world);
    assert_eq!(
        [flags(world, match_id), flags(world, copy)],
        [[0, 1, 2, 3]; 2]
    );
    assert!(flags(world, other).is_empty());
}

#[test]
fn a_seat_has_the_kind_of_its_bot_until_someone_else_takes_it() {
    let mut app = games().headless();
    let first = app.start(BOTS, 7).unwrap();
    let match_id = Snapshot::take(app.world(), first).spawn(app.world_mut());
    let seats = [0, 1].map(|index| app.seat(match_id, index).unwrap());
    let kinds = |app: &Headless| seats.map(|seat| app.world().get::<BotKind>(seat).copied());
    assert_eq!(
        kinds(&app),
        [Some(BotKind::Textbook), Some(BotKind::Planner)]
    );

    let fast = Occupant::of(app.world(), seats[1]).unwrap();
    take_seat(app.world_mut(), seats[0], &fast, &default()).unwrap();
    take_seat(app.world_mut(), seats[1], &Occupant::Human, &default()).unwrap();
    assert_eq!(kinds(&app), [Some(BotKind::Planner), None]);
}

#[test]
fn a_reaction_delays_a_sight_and_an_answer_alike() {
    let (reaction, mut waiting) = (Reaction(25.0), Delay::default());
    let seen: Vec<_> = (0..5)
        .map(|tick| reaction.delay(&mut waiting, tick))
        .collect();
    assert_eq!(seen, [None, None, None, Some(0), Some(1)]);
    let due = [9, 2, 0].map(|at_most| reaction.due(Ticks(10), Ticks(at_most)).0);
    assert_eq!(due, [13, 12, 11]);
}

#[test]
fn of_two_matches_in_one_world_only_the_one_in_real_time_searches_on_a_thread() {
    let (mut app, timed) = real_time(BOTS);
    let stepped = app.start(BOTS, 7).unwrap();
    app.world_mut().get_mut::<Clock>(stepped).unwrap().real_time = false;
    let on_threads = [timed, stepped].map(|match_id| {
        run_ticks(app.world_mut(), match_id, Ticks(2));
        let seat = app.seat(match_id, 0).unwrap();
        app.world().get::<Thinker<Ponder>>(seat).unwrap().has_job()
    });
    assert_eq!(on_threads, [true, false]);
}

/// The name of each span, and a line for each time that one was entered or left.
#[derive(Default)]
struct SpanLog(Mutex<(Vec<&'static str>, Vec<String>)>);

impl SpanLog {
    fn note(&self, sign: char, id: &span::Id) {
        let (names, lines) = &mut *self.0.lock().unwrap();
        lines.push(format!("{sign}{}", names[id.into_u64() as usize - 1]));
    }
}

impl tracing::Subscriber for SpanLog {
    fn enabled(&self, about: &tracing::Metadata) -> bool {
        about.target().starts_with("sim")
    }

    fn new_span(&self, span: &span::Attributes) -> span::Id {
        let names = &mut self.0.lock().unwrap().0;
        names.push(span.metadata().name());
        span::Id::from_u64(names.len() as u64)
    }

    fn enter(&self, id: &span::Id) {
        self.note('+', id);
    }

    fn exit(&self, id: &span::Id) {
        self.note('-', id);
    }

    fn record(&self, _: &span::Id, _: &span::Record) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn event(&self, _: &tracing::Event) {}
}

#[test]
fn each_phase_runs_in_a_span_of_its_own_inside_the_ticks() {
    // While there is one subscriber, a span that another test's thread meets first is off for all.
    let _second = tracing::Dispatch::new(SpanLog::default());
    let log = Arc::new(SpanLog::default());
    tracing::subscriber::with_default(log.clone(), || {
        let mut app = games().headless();
        let work = || drop(tracing::debug_span!("work").entered());
        app.game::<Race>().systems(Phase::Judge, work);
        app.start(BOTS, 7).unwrap();
        app.run(Ticks(1));
    });
    assert_eq!(
        log.0.lock().unwrap().1.join(" "),
        "+tick +prepare -prepare +decide -decide +act -act +move -move \
         +judge +work -work -judge +record -record +tidy -tidy -tick"
    );
}
