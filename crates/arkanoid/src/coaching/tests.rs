use bevy::prelude::*;
use physics::PaddleIntent;
use sim::{Games, Grading, Script, Ticks, Verdict};

use crate::ArkanoidPlugin;

/// The moves of a minute on the first level, in which each script takes over at its tick.
fn moves(player: &str, scripts: &[(Ticks, Script)]) -> Vec<(Ticks, Verdict)> {
    let mut app = Games::new(ArkanoidPlugin).headless();
    let match_id = app.start(&format!("arkanoid --seat {player}"), 1).unwrap();
    let (seat, mut now) = (app.seat(match_id, 0).unwrap(), Ticks(0));
    app.world_mut()
        .entity_mut(match_id)
        .insert(Grading::default());
    for (from, script) in scripts.iter().cloned() {
        app.finish(match_id, from - std::mem::replace(&mut now, from));
        app.world_mut().entity_mut(seat).insert(script);
    }
    app.finish(match_id, Ticks::from_seconds(60.0));
    let moves = std::mem::take(&mut **app.world_mut().get_mut::<Grading>(match_id).unwrap());
    moves
        .into_iter()
        .map(|it| (it.from, it.verdict()))
        .collect()
}

#[test]
fn a_lost_ball_is_a_blunder_and_its_answer_returns_it() {
    let mut parked = Script::default();
    parked.push(Ticks(0), &PaddleIntent::toward(0.0));
    let mut scripts = vec![(Ticks::from_seconds(5.0), parked)];
    let first = moves("master", &scripts);
    let miss = first.iter().position(|it| it.1.loss > 0.3).unwrap();
    scripts.push((first[miss].0, first[miss].1.answer.clone()));
    let again = &moves("master", &scripts)[miss];
    assert!(again.1.loss < 0.15, "{again:?}");
}

#[test]
fn aimed_returns_lose_less_than_those_of_a_follower() {
    let mean_loss = |bot| {
        let all = moves(bot, &[]);
        all.iter().map(|it| it.1.loss).sum::<f32>() / all.len() as f32
    };
    assert!(2.0 * mean_loss("master") < mean_loss("follower"));
}

#[test]
fn every_drill_is_passed_by_its_answer() {
    sim::check::drills(&Games::new(ArkanoidPlugin), "arkanoid", 6);
}

#[test]
fn a_lost_duel_is_put_down_to_the_ball_that_went_through_the_fort() {
    let mut app = Games::new(ArkanoidPlugin).headless();
    // In the last, one ball gets out just as another passes the paddle.
    let casual = (1..=6).map(|seed| ("casual", seed));
    for (bot, seed) in casual.chain([("skilled", 101)]) {
        let setup = format!("arkanoid --mode duel --seat {bot} --seat {bot}");
        let match_id = app.start(&setup, seed).unwrap();
        app.world_mut()
            .entity_mut(match_id)
            .insert(Grading::default());
        app.finish(match_id, Ticks::from_seconds(90.0));
        let moves = std::mem::take(&mut **app.world_mut().get_mut::<Grading>(match_id).unwrap());
        let judged = moves.into_iter().map(|it| (it.at, it.verdict()));
        let misses: Vec<_> = judged.filter(|(_, it)| it.loss > 0.1).collect();
        assert!(!misses.is_empty(), "{seed}");
        // A miss is settled 30 ticks before its ball is due, and the fort is several more across.
        assert!(
            misses
                .iter()
                .all(|(at, it)| it.settled_at + Ticks(35) <= *at),
            "{misses:?}"
        );
    }
}
