//! The coach of Tetris. A move is one placement.

mod advice;
mod drills;
mod effect;
mod habits;
mod keys;
mod marks;
mod openers;
mod task;
#[cfg(test)]
mod tests;
mod trial;
mod watch;
mod words;

use bevy::prelude::*;
use sim::{AddGame, Coaching, Grading, Phase, SeatSetup, Seats, Setup};

pub(crate) use advice::advice;

use crate::info::TETRIS;
use crate::position::to_fumen;
use crate::rules::{Matrix, PieceState, Queue, Tetris, Weightless};

pub(crate) const COACHING: Coaching = Coaching {
    move_name: "piece",
    habits: habits::ALL,
    drills: drills::DRILLS,
    hold_still: Some(hold_still),
    practise: Some(practise),
};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Grading, watch::Turns>()
        .game::<Tetris>()
        .systems(
            Phase::Decide,
            watch::open_turns.run_if(any_with_component::<Grading>),
        )
        .systems(
            Phase::Record,
            (
                watch::close_turns.run_if(any_with_component::<Grading>),
                task::mark_drills.run_if(any_with_component::<task::Task>),
            ),
        );
}

fn hold_still(world: &mut World, match_id: Entity) {
    for seat in Seats::of(world, match_id).to_vec() {
        world.entity_mut(seat).insert(Weightless);
    }
}

fn practise(world: &World, seat: Entity) -> Option<Setup> {
    let (matrix, queue) = (world.get::<Matrix>(seat)?, world.get::<Queue>(seat)?);
    let current = world
        .get::<PieceState>(seat)?
        .falling()
        .map(|it| it.placement.location.piece);
    let pieces = current.into_iter().chain(queue.previews.iter().copied());
    let mut setup = Setup {
        game: TETRIS.name.into(),
        mode: Coaching::PRACTICE.into(),
        seats: vec![SeatSetup::new("human")],
        ..default()
    };
    setup
        .options
        .set("board", to_fumen(matrix.rows(), queue.held, pieces));
    Some(setup)
}
