//! The test that a game makes of each of its modes.

use bevy::prelude::*;

use crate::coaching::{Drill, Exercise, Marked};
use crate::daily::Challenge;
use crate::games::Games;
use crate::headless::Headless;
use crate::passes::run_ticks;
use crate::phase::{Phase, Tick};
use crate::report::Report;
use crate::seat::{Seat, Seats};
use crate::seating::vacate_seats;
use crate::snapshot::{Hash, Snapshot, StoredSnapshot};
use crate::ticks::Ticks;

const SEED: u64 = 7;

/// Plays a set-up, as the command line has it, for at most `limit` ticks.
///
/// # Panics
///
/// If the match ends otherwise after a save, among other matches or from its intents alone.
pub fn all(games: &Games, setup: &str, limit: Ticks) {
    resumes_from_any_save(games, setup, limit);
    ends_the_same_among_others(games, setup, limit);
    follows_from_its_intents(games, setup, limit);
}

/// Checks a game's tour, and plays `days` of its daily challenges, from the start of 2027.
///
/// # Panics
///
/// If the opponents are out of order or lack a rung, if a feat reads a figure that the game does not
/// have, or if a challenge has no par that a second playing repeats.
pub fn tour(games: &Games, game: &str, days: i32) {
    const FIRST_DAY: i32 = 20_819;
    let mut app = games.headless();
    let game = app.catalogue().game(game).expect("the game is there");
    let tour = game.tour();
    assert!((tour.opponents).is_sorted_by(|low, high| low.rating < high.rating));
    for (rung, rating) in game.ladder().zip([1000.0, 1400.0, 1800.0, 2200.0, 2600.0]) {
        assert_eq!(game.rating(rung), Some(rating), "{rung}");
    }

    for opponent in &tour.opponents {
        let setup = format!("{} --seat {1} --seat {1}", game.name, opponent.bot);
        let match_id = app.start(&setup, SEED).expect(&setup);
        let report = Report::of(app.world(), match_id).expect("it has begun");
        app.world_mut().despawn(match_id);
        let facts = report.facts(Seat(0));
        let feats = opponent.feats.iter().map(|feat| &feat.needs);
        let trophies = tour.trophies.iter().map(|trophy| &trophy.needs);
        for figure in feats.chain(trophies).flat_map(|needs| needs.figures()) {
            let is_known = facts.0.contains_key(figure) || figure == "wins_in_a_row";
            assert!(is_known, "{} has no figure `{figure}`", game.name);
        }
    }

    for day in FIRST_DAY..FIRST_DAY + days {
        let challenge = Challenge::of(&game, day).expect("every day has one");
        let name = format!("day {day}, {}", challenge.twist.name);
        let par = challenge.par_run().finish(app.world_mut()).expect(&name);
        if day - FIRST_DAY < tour.twists.len() as i32 {
            let again = challenge.par_run().finish(games.headless().world_mut());
            assert_eq!(again.ok(), Some(par), "{name}");
        }
        app.update();
    }
}

/// Saves the match as JSON at many ticks. Each save, loaded in a new world, ends as it did.
/// Sets each of a game's drills at every level, for so many `seeds`.
///
/// # Panics
///
/// If an exercise cannot be set, if its own answer does not pass it, or if a habit has no drill.
pub fn drills(games: &Games, game: &str, seeds: u64) {
    let mut app = games.headless();
    let game = app.catalogue().game(game).expect("the game is there");
    let coaching = game.coaching().expect("it has a coach");
    for habit in coaching.habits {
        assert!(coaching.drill(habit.drill).is_some(), "{}", habit.name);
    }
    for drill in coaching.drills {
        for (level, seed) in
            (0..Drill::LEVELS).flat_map(|level| (0..seeds).map(move |seed| (level, seed)))
        {
            let name = format!("{}, level {level}, seed {seed}", drill.name);
            let Exercise {
                match_id, answer, ..
            } = (drill.set)(app.world_mut(), level, seed).expect(&name);
            let (seat, end) = (app.seat(match_id, 0).expect(&name), answer.end());
            app.world_mut().entity_mut(seat).insert(answer);
            app.finish(match_id, end + Ticks::from_seconds(8.0));
            let marked = app.world().get::<Marked>(match_id);
            assert!(marked.is_some_and(|it| it.has_passed), "{name}: {marked:?}");
            app.world_mut().despawn(match_id);
        }
    }
}

fn resumes_from_any_save(games: &Games, setup: &str, limit: Ticks) {
    const SAVES: u32 = 12;
    let unbroken = alone(games, setup, limit);
    let length = Ticks::from_seconds(unbroken.seconds as f32);
    let (mut first, match_id) = start(games, setup);
    let mut now = Ticks(0);
    for save in 0..SAVES {
        let json = serde_json::to_string(&Snapshot::take(first.world(), match_id).store());
        let stored: StoredSnapshot = json
            .and_then(|json| serde_json::from_str(&json))
            .expect("a save is JSON");
        let mut second = games.headless();
        let loaded = stored.load(second.world_mut());
        let loaded = loaded.unwrap_or_else(|cause| panic!("{setup}: saved at {now:?}: {cause}"));
        let resumed = loaded.spawn(second.world_mut());
        let report = second.finish(resumed, limit - now);
        assert_eq!(
            report.as_ref(),
            Some(&unbroken),
            "{setup}: saved at {now:?}"
        );

        // Uneven steps, so that the saves do not all fall on one beat of the game.
        let step = Ticks(length.0 / SAVES + save);
        let step = step.min(limit - now);
        first.finish(match_id, step);
        now = now + step;
    }
}

/// The match ends the same while others start, rest and are despawned around it.
fn ends_the_same_among_others(games: &Games, setup: &str, limit: Ticks) {
    const STRETCH: Ticks = Ticks(257);
    let mut crowd = games.headless();
    let launch = crowd.launch(setup).expect("the set-up is valid");
    let start = |crowd: &mut Headless, seed| launch.start(crowd.world_mut(), seed).expect(setup);
    let mut others = vec![start(&mut crowd, 100), start(&mut crowd, 101)];
    crowd.run(STRETCH);
    let match_id = start(&mut crowd, SEED);
    for round in 0..limit.0.div_ceil(STRETCH.0) {
        if round % 5 == 1 {
            crowd.world_mut().despawn(others.remove(0));
            others.push(start(&mut crowd, u64::from(round) + 102));
        }
        let own = STRETCH.min(limit - Ticks(round * STRETCH.0));
        crowd.run_each(|other| if other == others[0] { Ticks(100) } else { own });
    }
    let report = Report::of(crowd.world(), match_id);
    assert_eq!(report, Some(alone(games, setup, limit)), "{setup}");
}

/// The bots' intents, played back with no bot in the seats, give the same hash.
fn follows_from_its_intents(games: &Games, setup: &str, limit: Ticks) {
    #[derive(Resource, Default)]
    struct Intents(std::collections::VecDeque<Vec<i32>>);

    let (mut played, match_id) = start(games, setup);
    let name = &Report::of(played.world(), match_id).expect(setup).game;
    let game = played.catalogue().game(name).expect(setup);
    let seats = |world: &World, match_id| world.get::<Seats>(match_id).expect("a match").to_vec();
    let (recorded, writer) = (seats(played.world(), match_id), game.clone());
    let record = move |world: &mut World| {
        for &seat in &recorded {
            let mut numbers = Vec::new();
            writer.write_intent(world.entity(seat), &mut numbers);
            world.resource_mut::<Intents>().0.push_back(numbers);
        }
    };
    let beginning = Snapshot::take(played.world(), match_id);
    played
        .init_resource::<Intents>()
        .add_systems(Tick, record.in_set(Phase::Record));
    let report = played.finish(match_id, limit).expect(setup);
    let intents = played.world_mut().remove_resource::<Intents>();
    let mut intents = intents.unwrap_or_default().0;

    let mut again = games.headless();
    let world = again.world_mut();
    let match_id = beginning.spawn(world);
    vacate_seats(world, match_id);
    while !intents.is_empty() {
        for seat in seats(world, match_id) {
            let numbers = intents.pop_front().unwrap_or_default();
            assert!(
                game.read_intent(&mut world.entity_mut(seat), &numbers),
                "{numbers:?}"
            );
        }
        run_ticks(world, match_id, Ticks(1));
    }
    assert_eq!(Hash::of(world, match_id), report.hash, "{setup}");
}

fn start(games: &Games, setup: &str) -> (Headless, Entity) {
    let mut app = games.headless();
    let match_id = app.start(setup, SEED);
    (
        app,
        match_id.unwrap_or_else(|error| panic!("{setup}: {error}")),
    )
}

fn alone(games: &Games, setup: &str, limit: Ticks) -> Report {
    let (mut app, match_id) = start(games, setup);
    app.finish(match_id, limit).expect(setup)
}
