//! The facts of a plan, on drawn levels and against what bots go on to do.

use std::collections::HashSet;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use physics::{Ball, Position};
use sim::{Games, Happened, Headless, Launch, MembersWith, SeatSetup, Setup, Ticks};
use stage::Thought;

use super::facts::{Fact, Seen, facts, is_fetching, third_at};
use crate::ArkanoidPlugin;
use crate::bots::Plan;
use crate::levels::Bonus;
use crate::rules::{BallState, Capsule, Incident, LEVEL_TEXT, What};
use stage::Third;

/// For each tick of `master` alone: its facts, and then what happened.
fn watch(level: Option<&str>, seed: u64, seconds: u32) -> Vec<(Vec<Fact>, Vec<Incident>)> {
    let mut app = Games::new(ArkanoidPlugin).headless();
    let mut setup = Setup {
        game: "arkanoid".into(),
        mode: "campaign".into(),
        seats: vec![SeatSetup::new("master")],
        ..default()
    };
    level.inspect(|level| setup.options.set(LEVEL_TEXT, *level));
    let launch = Launch::new(app.world(), &setup).unwrap();
    let match_id = launch.start(app.world_mut(), seed).unwrap();
    let mut cursor = MessageCursor::<Happened<Incident>>::default();
    let tick = |_| {
        let said = facts_of(&app, match_id);
        app.run(Ticks(1));
        (
            said,
            cursor
                .read(app.world().resource())
                .map(|it| it.incident)
                .collect(),
        )
    };
    (0..seconds * 120).map(tick).collect()
}

fn facts_of(app: &Headless, match_id: Entity) -> Vec<Fact> {
    let world = app.world();
    let seat = world.entity(app.seat(match_id, 0).unwrap());
    let plan = seat.get::<Plan>().unwrap();
    let balls = MembersWith::<Ball>::of(world, match_id);
    let is_held = |ball: &&Entity| world.get::<BallState>(**ball).unwrap().hold.is_some();
    let held = balls.iter().filter(is_held).count();
    let fetched = (MembersWith::<Capsule>::of(world, match_id).iter())
        .find(|&&it| is_fetching(plan, world.get::<Position>(it).unwrap().0));
    let seen = Seen {
        paddle: seat.get().unwrap(),
        boosts: seat.get().unwrap(),
        rival: None,
        fetched: fetched.map(|&it| world.get::<Capsule>(it).unwrap().bonus),
        flying: balls.len() - held,
        holds_ball: held > 0,
    };
    facts(plan, &seen).collect()
}

fn said_on(level: &str) -> HashSet<Fact> {
    let ticks = watch(Some(&format!("drops: 0\n{level}")), 1, 20);
    ticks.into_iter().flat_map(|(said, _)| said).collect()
}

#[test]
fn the_last_brick_is_told_by_its_side_and_as_the_end_of_the_level() {
    let said = said_on("1.........");
    assert!(said.contains(&Fact::Finishes), "{said:?}");
    assert!(said.contains(&Fact::Hits(1, Third::Left)), "{said:?}");
    assert!(
        !said
            .iter()
            .any(|it| matches!(it, Fact::Hits(_, Third::Right)))
    );
}

#[test]
fn a_gap_in_the_wall_is_a_way_over_the_top() {
    let said = said_on(
        "..........\n\
         ..........\n\
         ..........\n\
         99999999..\n\
         99999999..",
    );
    assert!(
        said.iter().any(|it| matches!(it, Fact::GetsBehind(_))),
        "{said:?}"
    );
    assert!(!said.contains(&Fact::Finishes));
}

#[test]
fn a_shot_hits_about_as_many_bricks_as_was_said_and_starts_where_it_was_said() {
    let level = format!("drops: 0\n..........\n{}", "1111111111\n".repeat(6));
    let is_return = |it: &Incident| matches!(it.what, What::Returned(_));
    let (mut claims, mut kept) = (0, 0);
    for seed in 1..=2 {
        let ticks = watch(Some(&level), seed, 40);
        let returns = (0..ticks.len()).filter(|&at| ticks[at].1.iter().any(is_return));
        let returns: Vec<_> = returns.collect();
        for pair in returns.windows(2) {
            // Its hand acts on what it meant a reaction time ago.
            let said = ticks[pair[0] - 20].0.iter().find_map(|fact| match *fact {
                Fact::Hits(count, third) => Some((usize::from(count), third)),
                _ => None,
            });
            let Some((count, third)) = said else { continue };
            let hits: Vec<_> = (ticks[pair[0]..pair[1]].iter().flat_map(|tick| &tick.1))
                .filter(|it| matches!(it.what, What::Broke(..)))
                .collect();
            let is_near = |x: f32| [-35.0, 35.0].iter().any(|by| third_at(x + by) == third);
            let starts_there = hits.first().is_some_and(|first| is_near(first.at.x));
            claims += 1;
            kept += u32::from(starts_there && hits.len().abs_diff(count) <= count / 4);
        }
    }
    assert!(
        claims >= 10 && kept * 100 >= claims * 80,
        "{kept} of {claims}"
    );
}

#[test]
fn a_campaign_has_many_short_sentences_and_the_capsules_in_them_are_caught() {
    let ticks = watch(None, 1, 60);
    let first = ticks.iter().filter_map(|(said, _)| said.first());
    let sentences: HashSet<_> = first.map(|fact| fact.words(&default())).collect();
    assert!(sentences.len() >= 15, "{sentences:?}");
    assert!(sentences.iter().all(|it| it.len() <= 60), "{sentences:?}");

    let wanted = |at: usize| -> Option<Bonus> {
        ticks[at].0.iter().find_map(|fact| match *fact {
            Fact::Fetches(bonus) => Some(bonus),
            _ => None,
        })
    };
    let (mut claims, mut kept) = (0, 0);
    for at in (0..ticks.len() - 600).step_by(30) {
        let Some(bonus) = wanted(at) else { continue };
        let mut later = ticks[at..at + 600].iter().flat_map(|tick| &tick.1);
        claims += 1;
        kept += u32::from(later.any(|it| matches!(it.what, What::Gained(_, got) if got == bonus)));
    }
    assert!(
        claims >= 10 && kept * 100 >= claims * 70,
        "{kept} of {claims}"
    );
}
