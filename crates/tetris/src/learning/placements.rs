//! Acting by placements: which number stands for which, and the way from a number to an aim.

use bevy::prelude::*;
use sim::{
    ActionMark, Controls, Elapsed, InMatch, Learner, Outcome, TICKS_PER_SECOND, Ticks, Turn, Turns,
};
use stacker::{Location, Orientation, Placement, Spin, WIDTH};

use crate::bots::{Aim, Side, SideItem, Target};
use crate::rules::{PieceState, Round, Tetris, Totals};

/// Its place among the game's controls.
const INDEX: usize = 0;
/// An action is an index into an array of this shape: hold, spin, depth, orientation and column.
const SHAPE: [usize; 5] = [2, 2, DEPTHS, 4, WIDTH];
/// Of the placements that differ only in height, so many of the highest have a number.
const DEPTHS: usize = 4;
const PER_PIECE: usize = SHAPE[1] * SHAPE[2] * SHAPE[3] * SHAPE[4];

pub(super) const CONTROLS: Controls = Controls {
    name: "placements",
    actions: SHAPE[0] * PER_PIECE,
    // Alone nothing waits for a player. Among others it has an outside bot's pace.
    steps: [Ticks(1), Ticks(TICKS_PER_SECOND / 2)],
    turns: Some(Turns { turn, mask }),
    mark,
};

/// Each legal action of the falling piece, or of the one that `hold` brings, with its placement.
fn each_action(
    rules: &Tetris,
    side: &SideItem,
    hold: bool,
    mut visit: impl FnMut(usize, Placement),
) -> Option<()> {
    let (board, steering) = (side.matrix.board(), side.steering(rules));
    let mut from = side.piece_state.falling()?.placement;
    if hold {
        from = steering.spawn(board, side.queue.reserve()?)?;
    }
    // For each spin, orientation and column, a bit for each row: first of full spins or none, then of minis.
    let mut rows = [[[0_u64; 2]; 4 * WIDTH]; 2];
    (steering.moves(board, from).iter()).for_each(|Placement { location, spin }| {
        let column = location.orientation as usize * WIDTH + location.x as usize;
        rows[usize::from(spin != Spin::None)][column][usize::from(spin == Spin::Mini)] |=
            1 << location.y;
    });
    for (spun, columns) in rows.into_iter().enumerate() {
        for (column, mut rows) in columns.into_iter().enumerate() {
            for depth in 0..DEPTHS {
                let Some(y) = (rows[0] | rows[1]).checked_ilog2() else {
                    break;
                };
                let is_mini = rows[0] >> y == 0;
                rows[usize::from(is_mini)] ^= 1 << y;
                let location = Location {
                    piece: from.location.piece,
                    orientation: Orientation::ALL[column / WIDTH],
                    x: (column % WIDTH) as i8,
                    y: y as i8,
                };
                let spin = match is_mini {
                    true => Spin::Mini,
                    false => [Spin::None, Spin::Full][spun],
                };
                let action = usize::from(hold) * PER_PIECE + (spun * DEPTHS + depth) * 4 * WIDTH;
                visit(action + column, Placement { location, spin });
            }
        }
    }
    Some(())
}

/// The placement that an action stands for, if it is legal.
pub(super) fn placement_of(rules: &Tetris, side: &SideItem, action: usize) -> Option<Placement> {
    let mut found = None;
    each_action(rules, side, action >= PER_PIECE, |other, placement| {
        if other == action {
            found = Some(placement);
        }
    });
    found
}

pub(super) fn side_of(world: &World, seat: Entity) -> Option<(&Tetris, SideItem<'_, 'static>)> {
    let side = world.get_entity(seat).ok()?.get_components::<Side>().ok()?;
    Some((world.get(side.owner.0)?, side))
}

fn mask(world: &World, seat: Entity, mask: &mut [bool]) {
    let mut is_any_legal = false;
    if let Some((rules, side)) = side_of(world, seat) {
        for hold in [false, true] {
            each_action(rules, &side, hold, |action, _| {
                (mask[action], is_any_legal) = (true, true)
            });
        }
    }
    // With no piece, the first action stands for doing nothing.
    mask[0] |= !is_any_legal;
}

fn turn(world: &World, seat: Entity) -> Turn {
    let next_round = || {
        let whole = world.entity(world.get::<InMatch>(seat)?.0);
        whole
            .get::<Round>()?
            .interval
            .filter(|_| !whole.contains::<Outcome>())
    };
    let is_aiming = || {
        let (target, pieces) = (
            world.get::<Aim>(seat)?.0?,
            world.get::<Totals>(seat)?.pieces,
        );
        Some(target.is_for(pieces))
    };
    match world.get(seat) {
        Some(PieceState::Falling(_)) if is_aiming() == Some(true) => Turn::Wait(Ticks(1)),
        Some(PieceState::Falling(_)) => Turn::Ready,
        Some(&PieceState::Waiting(left)) => Turn::Wait(left.max(Ticks(1))),
        _ => next_round().map_or(Turn::Out, |left| Turn::Wait(left + Ticks(1))),
    }
}

/// Turns a learner's action into an aim. One that is not legal drops the piece where it is.
pub(super) fn aim_pieces(
    matches: Query<(&Tetris, &Elapsed)>,
    mut seats: Query<(Side, &mut Learner, &mut Aim)>,
) {
    for (side, mut learner, mut aim) in &mut seats {
        aim.forget_if_stale(&side);
        if learner.controls == INDEX
            && let Some(action) = learner.chosen.take().map(usize::from)
            && let Some(falling) = side.piece_state.falling()
            && let Ok((rules, &Elapsed(now))) = matches.get(side.owner.0)
        {
            let (placement, hold) = match placement_of(rules, &side, action) {
                Some(placement) => (placement, action >= PER_PIECE),
                None => (falling.placement.dropped(side.matrix.board()), false),
            };
            let start = now + side.time_to_look(rules, learner.reaction.ticks());
            let lock_at = start.max(now + learner.step - Ticks(1));
            aim.0 = Some(Target::new(placement, hold, &side, lock_at).in_one_go_at(start));
        }
    }
}

fn mark(world: &World, seat: Entity, action: usize, _: f32) -> Option<ActionMark> {
    let (rules, side) = side_of(world, seat)?;
    let cells = placement_of(rules, &side, action)?.location.cells();
    let corners = cells.map(|(x, y)| IVec2::new(x, y));
    let mut lines = Vec::new();
    for corner in corners {
        for out in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let (middle, along) = (
                corner.as_vec2() + 0.5 + out.as_vec2() / 2.0,
                out.perp().as_vec2() / 2.0,
            );
            lines.extend(
                (!corners.contains(&(corner + out))).then(|| vec![middle - along, middle + along]),
            );
        }
    }
    // On one of its own cells, which its depth and orientation choose, so that two seldom share one.
    let at = corners[action / WIDTH % 4].as_vec2() + 0.5;
    Some(ActionMark {
        label: "",
        at,
        lines,
    })
}
