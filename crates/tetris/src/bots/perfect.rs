//! Perfect clears among the pieces that a bot sees, and whether they pay.

use stacker::Placement;
use stacker::perfect::Solver;
use stacker::search::{Answer, Goal, Hold, Reason, Request, Variant};

/// Seven pieces are on show, and they seldom fill more rows.
const ROWS: u32 = 6;
/// A few milliseconds of search.
const MOST_POSITIONS: usize = 20_000;
/// About what a piece sends when the search places it.
const USUAL_LINES_PER_PIECE: f32 = 1.0;

/// The way to a perfect clear, and the lines that it sends beyond the usual.
pub(super) struct PerfectClear {
    placements: Vec<Placement>,
    gain: f32,
}

/// One that no garbage can spoil, and that sends at least what its pieces usually would.
pub(super) fn perfect_clear(request: &Request, variant: &Variant) -> Option<PerfectClear> {
    if request.hold == Hold::Never || !matches!(request.goal, Goal::Versus | Goal::Score) {
        return None;
    }
    let mut queue = vec![request.falling.location.piece];
    queue.extend(request.held.iter().chain(&request.queue));
    let mut solver = Solver::new(
        request.board,
        ROWS,
        variant.steering(request),
        MOST_POSITIONS,
    );
    let placements = solver.solve(&queue).ok()??;

    let (mut board, mut streak) = (request.board, request.streak);
    let lines = placements.iter().map(|&placement| {
        let (attack, lock) = (&request.rules.attack, board.lock(placement));
        let strike =
            (variant.bonuses).strike(attack, &mut streak, lock, false, 1.0 + variant.growth);
        strike.lines() as f32
    });
    let gain = lines.sum::<f32>() - USUAL_LINES_PER_PIECE * placements.len() as f32;
    // The last piece clears, so nothing rises after it.
    let is_safe = (request.incoming.iter()).all(|it| it.delay as usize >= placements.len() - 1);
    (is_safe && gain >= 0.0).then_some(PerfectClear { placements, gain })
}

/// An answer that plans the clear, if its first move can still be made.
pub(super) fn put_first(clear: Option<PerfectClear>, mut answer: Answer) -> Answer {
    if let Some(PerfectClear { placements, gain }) = clear
        && let Some(rank) = (answer.ranked.iter()).position(|it| it.placement == placements[0])
    {
        answer.ranked[rank].score = answer.ranked[0].score;
        answer.ranked[..=rank].rotate_right(1);
        answer.plan = placements;
        answer.reasons = vec![Reason {
            words: "perfect clears".into(),
            score: gain,
        }];
    }
    answer
}
