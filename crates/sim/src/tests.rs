//! The smallest of games, to test what all games share.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};

use crate::*;

/// Seats gain what they ask for, by luck. The first to the goal wins.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Race {
    goal: u64,
}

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
    for (runner, mut thinker, mut dice, mut stride, game) in &mut bots {
        stride.0 = thinker.take_answer().unwrap_or(0) as i32;
        if thinker.question().is_none() {
            let due = matches.get(game.0).unwrap().0 + Ticks(5);
            thinker.ask(Ponder(dice.below(runner.stride)), due);
        }
    }
}

fn stride(
    mut matches: Query<(Entity, &Race, &Seats, &mut Dice)>,
    mut seats: Query<(&Seat, &Stride, &mut Score)>,
    mut commands: Commands,
) {
    for (game, race, own, mut dice) in &mut matches {
        for &seat in own.iter() {
            let (&seat, stride, mut score) = seats.get_mut(seat).unwrap();
            score.0 += stride.0 as u64 * u64::from(dice.below(2));
            if score.0 >= race.goal {
                commands.entity(game).insert(Outcome::finished(Some(seat)));
            }
        }
    }
}

const BOTS: &str = "race --seat slow --seat fast";

/// An app that runs from real time, with a match of `setup`.
fn real_time(setup: &str) -> (Headless, Entity) {
    let mut app = games().headless_with((TaskPoolPlugin::default(), TimePlugin, RealTimePlugin));
    app.update();
    let game = app.start(setup, 7).unwrap();
    (app, game)
}

fn frames(app: &mut App, count: u32, each: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(each));
    (0..count).for_each(|_| app.update());
}

fn elapsed(app: &App, game: Entity) -> u32 {
    app.world().get::<Elapsed>(game).unwrap().0.0
}

#[test]
fn a_match_is_a_function_of_its_rules_seed_and_intents() {
    check::all(&games(), BOTS, Ticks(2000));
}

#[test]
fn seeds_give_different_matches() {
    let mut app = games().headless();
    let [first, second] = [1, 2].map(|seed| {
        let game = app.start(BOTS, seed).unwrap();
        app.finish(game, Ticks(9000)).unwrap()
    });
    assert_eq!((first.end, first.winner), (End::Finished, Some(Seat(1))));
    assert_ne!(first.hash, second.hash);
}

#[test]
fn bots_that_think_on_threads_play_the_match_that_they_play_inline() {
    let mut inline = games().headless();
    let game = inline.start(BOTS, 7).unwrap();
    let expected = inline.finish(game, Ticks(9000));

    let (mut app, game) = real_time(BOTS);
    while app.world().get::<Outcome>(game).is_none() {
        frames(&mut app, 1, Duration::from_millis(100));
    }
    assert_eq!(Report::of(app.world(), game), expected);
}

#[test]
fn a_second_is_120_ticks_at_any_frame_rate_and_a_hitch_is_not_made_up() {
    for rate in [30, 60, 144] {
        let (mut app, game) = real_time("race --seat human --seat human");
        frames(&mut app, rate, Duration::from_secs(1) / rate);
        assert_eq!(elapsed(&app, game), 120);
        frames(&mut app, 1, Duration::from_secs(2));
        frames(&mut app, rate, Duration::from_secs(1) / rate);
        assert_eq!(elapsed(&app, game), 255);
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
    let game = app.start(BOTS, 7).unwrap();
    let before = app.finish(game, Ticks(100)).unwrap();
    let seat = app.seat(game, 1).unwrap();
    take_seat(app.world_mut(), seat, &Occupant::Human, &default()).unwrap();
    assert_eq!(Hash::of(app.world(), game), before.hash);

    let after = app.finish(game, Ticks(100)).unwrap();
    assert_eq!(after.seats[1].name, "human");
    assert_eq!(after.seats[1].score, before.seats[1].score);
    assert!(after.seats[0].score > before.seats[0].score);
}

#[test]
fn a_save_never_holds_an_outside_command() {
    let mut app = games().headless();
    let game = app
        .start("race --seat slow --seat 'exec:python3 bot.py'", 7)
        .unwrap();
    let resumed = Snapshot::take(app.world(), game).spawn(app.world_mut());
    let has_command = |game| {
        app.world()
            .get::<OutsideCommand>(app.seat(game, 1).unwrap())
            .is_some()
    };
    assert!(has_command(game) && !has_command(resumed));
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
        error.contains("Mine.TOML, line 3: unknown field `strid`"),
        "{error}"
    );
}
