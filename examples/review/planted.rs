//! A master leaves its seat for one move. The move is bad by the rules, and not by the review's say:
//! a ball is missed, or a piece covers a cell.

use bevy::prelude::*;
use sim::{Dice, Grading, Inputs, Occupant, Report, Seat, Ticks, run_ticks, take_seat};
use tape::change_seat;

use crate::table::Table;
use crate::{Done, Task};

const BOT: &str = "master";
const SECONDS_AFTER: f32 = 30.0;

pub(crate) fn run(task: &Task, table: &mut Table) -> Done {
    let (mut planted, mut found) = (0, 0);
    for seed in task.seed.. {
        let match_id = table.start(BOT, "", seed)?;
        let Some(at) = plant(table, match_id, &mut Dice::new(seed, 99)) else {
            table.app.world_mut().despawn(match_id);
            continue;
        };
        let (_, review) = table.review(match_id, SECONDS_AFTER)?;
        let mut faults = review.seats[0]
            .moments
            .iter()
            .filter(|it| it.grade != coach::Grade::Best);
        let place = faults.position(|it| it.at == at);
        (planted, found) = (
            planted + 1,
            found + usize::from(place.is_some_and(|it| it < 3)),
        );
        if task.each {
            let losses: Vec<_> = review.seats[0]
                .moments
                .iter()
                .map(|it| (it.verdict.habit, it.verdict.loss))
                .collect();
            println!("seed {seed}, {}: {place:?} of {losses:.2?}", at.to_clock());
        }
        if planted == task.count {
            break;
        }
    }
    println!("{found} of {planted} planted moves are among the top three moments");
    Ok(())
}

/// Gives the end of the move, if it turned out bad.
fn plant(table: &mut Table, match_id: Entity, dice: &mut Dice) -> Option<Ticks> {
    table
        .app
        .finish(match_id, Ticks::from_seconds(dice.between(10.0, 40.0)));
    table
        .app
        .world_mut()
        .entity_mut(match_id)
        .insert(Grading::default());
    table.end_move(match_id, Seat(0))?;
    let (seat, before) = (table.app.seat(match_id, 0)?, harm(table, match_id)?);
    let (bot, world) = (
        Occupant::of(table.app.world(), seat)?,
        table.app.world_mut(),
    );
    give(world, seat, &Occupant::Human)?;
    if table.game.name == "tetris" {
        let turns = ["turn_right"].repeat(dice.below(4) as usize);
        let steps = [["left", "right"][dice.below(2) as usize]].repeat(dice.below(5) as usize);
        for action in turns.into_iter().chain(steps).chain(["hard_drop"]) {
            run_ticks(world, match_id, Ticks(4));
            let mut inputs = world.get_mut::<Inputs>(seat)?;
            inputs.set(action, true);
            inputs.set(action, false);
        }
    }
    let at = table.end_move(match_id, Seat(0))?;
    give(table.app.world_mut(), seat, &bot)?;
    (harm(table, match_id)? > before).then_some(at)
}

fn give(world: &mut World, seat: Entity, to: &Occupant) -> Option<()> {
    change_seat(world, seat, |world| take_seat(world, seat, to, &default())).ok()
}

/// Points given away, balls lost, or rows with a covered cell that are not garbage.
fn harm(table: &Table, match_id: Entity) -> Option<f32> {
    let (world, game) = (table.app.world(), &table.game);
    let seats = Report::of(world, match_id)?.seats;
    match game.name {
        "pong" => Some(seats[1].score as f32),
        "arkanoid" => Some(seats[0].figure("balls_lost") as f32),
        _ => {
            let signs = &game.read(world, match_id)[0].signs;
            let sign = |name| Some(signs[game.judge()?.signs.iter().position(|it| *it == name)?]);
            Some(sign("broken")? - sign("garbage")?)
        }
    }
}
