//! Plays on many times after a blunder and after the move that was suggested, with the same bots.
//! The two are compared by the chance of winning a while later, which the review does not use.

use coach::{Grade, Graded};
use sim::{BotDice, Dice, Grading, Occupant, Outcome, Script, Seat, Seats, Ticks, take_seat};
use tape::{Recording, ReplayRunner, SeekableReplay};

use crate::table::Table;
use crate::{Done, Task};

const BOT: &str = "skilled";
const PLAYOUTS: u64 = 40;
const SECONDS_AFTER: f32 = 15.0;

pub(crate) fn run(task: &Task, table: &mut Table) -> Done {
    let (mut runner, mut tried, mut better) = (ReplayRunner::new(&table.games), 0, 0);
    for seed in task.seed.. {
        // Arkanoid's race has no blunders.
        let flags = if task.game == "arkanoid" {
            "--mode duel"
        } else {
            ""
        };
        let match_id = table.start(BOT, flags, seed)?;
        let (replay, review) = table.review(match_id, 120.0)?;
        let is_blunder = |it: &&Graded| it.grade == Grade::Blunder && !it.verdict.answer.is_empty();
        let blunders: Vec<_> = review.seats[0].moments.iter().filter(is_blunder).collect();
        if blunders.is_empty() {
            continue;
        }
        let blunder = blunders[Dice::new(seed, 99).below(blunders.len() as u32) as usize];
        let mut means = [0.0; 2];
        let moves = [
            replay.script(Seat(0), [blunder.from, blunder.at]),
            blunder.verdict.answer.clone(),
        ];
        for (mean, script) in means.iter_mut().zip(moves) {
            for playout in 0..PLAYOUTS {
                *mean += play_out(table, &mut runner, (&replay, blunder), &script, playout)?
                    / PLAYOUTS as f32;
            }
        }
        (tried, better) = (tried + 1, better + usize::from(means[1] > means[0]));
        if task.each {
            println!(
                "seed {seed}: {means:.3?}, loss {:.2}. {}",
                blunder.verdict.loss, blunder.verdict.says
            );
        }
        if tried == task.count {
            break;
        }
    }
    println!("The suggestion does better than {better} of {tried} blunders");
    Ok(())
}

/// The first seat's chance at the end.
fn play_out(
    table: &mut Table,
    runner: &mut ReplayRunner,
    (replay, blunder): (&SeekableReplay, &Graded),
    script: &Script,
    playout: u64,
) -> Done<f32> {
    let world = table.app.world_mut();
    let match_id = world.spawn_empty().id();
    runner.show(replay, blunder.from, world, match_id);
    replay.play_on(world, match_id);
    world.entity_mut(match_id).insert(Grading::default());
    let seats = Seats::of(world, match_id).to_vec();
    world.entity_mut(seats[0]).insert(script.clone());
    world
        .entity_mut(seats[1])
        .insert(replay.script(Seat(1), [blunder.from, blunder.at]));
    // As in a second try, a capsule or another ball on the way does not end the move.
    let now = std::iter::from_fn(|| table.end_move(match_id, Seat(0)))
        .find(|&end| end >= blunder.verdict.settled_at)
        .unwrap_or(blunder.at);

    let world = table.app.world_mut();
    world.entity_mut(match_id).remove::<Grading>();
    let mut bot = table.game.occupant(BOT, world.resource())?;
    if let Occupant::Bot(profile) = &mut bot {
        // Or it would make up for a good attack by holding the next ones back.
        profile.values.remove("attack_per_minute");
    }
    for (stream, &seat) in (1..).zip(&seats) {
        take_seat(world, seat, &bot, &sim::Options::default())?;
        world
            .entity_mut(seat)
            .remove::<Script>()
            .entry::<BotDice>()
            .and_modify(|mut dice| **dice = Dice::new(playout, stream));
    }
    table.app.finish(
        match_id,
        blunder.at + Ticks::from_seconds(SECONDS_AFTER) - now,
    );
    let entity = table.app.world_mut().entity_mut(match_id);
    let recording = entity.get::<Recording>().ok_or("no recording")?;
    let chance = match entity.get::<Outcome>().and_then(|it| it.winner) {
        Some(winner) => f32::from(winner == Seat(0)),
        None => coach::chances(recording, recording.readings().len() - 1)[0],
    };
    entity.despawn();
    Ok(chance)
}
