//! The size of a half-hour replay, and the time to open it and to seek in it.

use std::error::Error;
use std::time::Instant;

use bevy::prelude::*;
use sim::{Dice, Games, Inputs, TICKS_PER_SECOND, Ticks};
use tape::{Recording, Replay, ReplayRunner, TapePlugin};

const LENGTH: u32 = 30 * 60 * TICKS_PER_SECOND;
const SEEKS: u32 = 200;

pub(crate) fn measure(games: &Games) -> Result<(), Box<dyn Error>> {
    let setups = [
        "pong --seat human --seat master --goal 100000",
        "arkanoid --seat human --seat master --levels random --goal 1000",
        "tetris --seat expert --seat expert --rounds 1000",
    ];
    for setup in setups {
        let file = tempfile::NamedTempFile::new()?;
        record(games, setup)?.write(file.path())?;
        let (mut runner, start) = (ReplayRunner::new(games), Instant::now());
        let (reel, report) = runner.open(&Replay::read(file.path())?)?;
        let opening = start.elapsed();

        let (mut app, mut dice) = (games.headless_with(TapePlugin), Dice::new(1, 0));
        let game = app.world_mut().spawn_empty().id();
        let seek = |_| {
            let start = Instant::now();
            runner.show(&reel, Ticks(dice.below(LENGTH)), app.world_mut(), game);
            start.elapsed()
        };
        let (slowest, kilobytes) = (
            (0..SEEKS).map(seek).max().unwrap_or_default(),
            file.path().metadata()?.len() / 1000,
        );
        println!(
            "{}, {} s: {kilobytes} kB, opens in {opening:.2?}, slowest seek {slowest:.1?}",
            report.game, report.seconds
        );
    }
    Ok(())
}

/// A person is simulated by a mouse that wanders, and is somewhere new at every tick.
fn record(games: &Games, setup: &str) -> Result<Replay, Box<dyn Error>> {
    let mut app = games.headless_with(TapePlugin);
    let game = app.start(setup, 1)?;
    Recording::begin(app.world_mut(), game);
    let (seat, mut dice) = (app.seat(game, 0).ok_or("no seat")?, Dice::new(1, 0));
    let (mut at, mut speed) = (0.0, 0.0);
    for _ in 0..LENGTH {
        speed = 0.95 * speed + dice.between(-2.0, 2.0) - at / 1000.0;
        at += speed;
        if let Some(mut inputs) = app.world_mut().get_mut::<Inputs>(seat) {
            inputs.pointer = Some(Vec2::new(at - 300.0, at));
        }
        app.run(Ticks(1));
    }
    Ok(Replay::of(app.world(), game).ok_or("no match")?)
}
