//! The practice room's advice: the best three moves, and whether a perfect clear is there.

use bevy::prelude::*;
use sim::{InMatch, Mark, Remark};
use stacker::perfect::Solver;
use stacker::search::{Hold, Search};

use super::marks::{cells_of, label, outline};
use crate::bots::{Side, position};
use crate::rules::Tetris;

const MOST_ROWS: u32 = 6;
/// A few milliseconds of search.
const MOST_POSITIONS: usize = 30_000;
/// Where the line on a perfect clear stands, in cells.
const HEADLINE: Vec2 = Vec2::new(5.0, 16.5);

/// For a seat that has a piece.
pub(crate) fn advice(world: &mut World, seat: Entity) -> Option<Remark> {
    let mut sides = world.query::<Side>();
    let side = sides.get(world, seat).ok()?;
    let (request, variant) = position(
        world.get::<Tetris>(world.get::<InMatch>(seat)?.0)?,
        &side,
        None,
    )?;
    let mut remark = Remark {
        seat: Some(*side.seat),
        ..default()
    };

    let mut queue = vec![request.falling.location.piece];
    queue.extend(request.held.iter().chain(&side.queue.previews));
    let mut solver = Solver::new(
        request.board,
        MOST_ROWS,
        variant.steering(&request),
        MOST_POSITIONS,
    );
    let clear = solver.solve(&queue);
    let headline = match &clear {
        Ok(Some(all)) if request.hold == Hold::Spent && all[0].location.piece != queue[0] => {
            "Perfect clear needs hold".into()
        }
        Ok(Some(all)) => format!("Perfect clear in {}", all.len()),
        Ok(None) => "No perfect clear in sight".into(),
        Err(_) => "No perfect clear found".into(),
    };
    remark.aside.push(Mark::Words(HEADLINE, headline));

    let ranked = Search::with_variant(request, variant).answer().ranked;
    let mut best: Vec<_> = ranked.iter().map(|it| it.placement).collect();
    if let Some(index) = clear
        .ok()
        .flatten()
        .and_then(|all| best.iter().position(|it| *it == all[0]))
    {
        best[..=index].rotate_right(1);
    }
    let mut labelled = Vec::new();
    for (rank, placement) in (1..=3).zip(best) {
        let cell = cells_of(placement.location)
            .into_iter()
            .find(|it| !labelled.contains(it));
        labelled.extend(cell);
        let marks = if rank == 1 {
            &mut remark.right
        } else {
            &mut remark.aside
        };
        marks.extend(
            [outline(placement.location)]
                .into_iter()
                .chain(cell.map(|it| label(it, rank))),
        );
    }
    Some(remark)
}
