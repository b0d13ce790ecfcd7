use bevy::prelude::*;
use physics::PaddleIntent;
use sim::{Games, Grading, Headless, Script, Seat, Ticks, Verdict};

use crate::PongPlugin;

/// The first seat's verdicts in the first seconds of a match in which it follows a script.
fn verdicts(seed: u64, script: Script) -> Vec<Verdict> {
    let mut app: Headless = Games::new(PongPlugin).headless();
    let match_id = app.start("pong --seat human --seat master", seed).unwrap();
    let seat = app.seat(match_id, 0).unwrap();
    app.world_mut().entity_mut(seat).insert(script);
    app.world_mut()
        .entity_mut(match_id)
        .insert(Grading::default());
    app.run(Ticks::from_seconds(8.0));
    let moves = std::mem::take(&mut **app.world_mut().get_mut::<Grading>(match_id).unwrap());
    let own = moves.into_iter().filter(|it| it.seat == Seat(0));
    own.map(sim::Move::verdict).collect()
}

#[test]
fn a_missed_ball_is_a_blunder_and_its_answer_returns_it() {
    let mut parked = Script::default();
    parked.push(Ticks(0), &PaddleIntent::toward(0.0));
    let mut misses = 0;
    for seed in 0..8 {
        let first = verdicts(seed, parked.clone()).remove(0);
        if first.loss > 0.3 {
            misses += 1;
            let again = verdicts(seed, first.answer).remove(0);
            assert!(again.loss < 0.12 && again.habit != "late", "{again:?}");
        }
    }
    assert!(misses > 4);
}

#[test]
fn every_drill_is_passed_by_its_answer() {
    sim::check::drills(&Games::new(PongPlugin), "pong", 10);
}
