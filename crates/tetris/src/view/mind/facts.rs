//! What is true of a plan, found by playing it out on a copy of the stack.

use std::collections::VecDeque;

use stacker::{Board, Clear, Piece, Placement, Spin, Streak, WIDTH};
use stage::Third;

use crate::bots::Plan;

/// The pieces of a plan that are played out. Those further off seldom come as planned.
const HORIZON: usize = 4;
/// A stack of the first height is one to get down from, and one of the second is nothing to fear.
const HIGH_STACK: u32 = 14;
const LOW_STACK: u32 = 5;
/// The clears in a row that are worth calling a combo.
const COMBO: u32 = 3;
/// The rows that must be ready for an I before a gap is a well.
const SHALLOWEST_WELL: u32 = 2;

/// What anyone can see of a side while its piece falls.
pub(super) struct Seen<'a> {
    pub board: &'a Board,
    /// How many of its rows, at the bottom, are garbage.
    pub garbage_rows: u32,
    pub falling: Piece,
    pub previews: &'a VecDeque<Piece>,
    pub held: Option<Piece>,
    pub streak: Streak,
    /// The lines of garbage that are waiting to rise.
    pub coming: u32,
}

/// A clear that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feat {
    PerfectClear,
    Tetris,
    /// With its lines.
    TSpin(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Move {
    /// The falling piece is to go into hold, for this one.
    Swaps(Piece),
    /// This piece makes it, and whether that is back to back.
    Scores(Feat, bool),
    /// A later piece makes it, which is the one in hold.
    HoldsFor(Feat, Piece),
    /// This piece or a later one makes it.
    SetsUp(Feat),
    /// It has cleared with its last pieces, or will with its next, and this one is among them.
    Combos,
    /// Its stack is high, and its plan leaves that lower.
    Descends,
    /// Its plan clears rows of garbage.
    Digs,
    /// Its choice is not the move that it thinks best.
    PassesOverBest,
    /// It fills a cell that has a block over it.
    Tucks(Piece),
    Clears(u32),
    /// It leaves this column, from 0, as the only gap in so many rows.
    KeepsWell(usize, u32),
    /// It puts a block over an empty cell.
    Roofs(Piece, Third),
    /// It has a tetris or a spin behind it, and its plan has no plain clear to end that run.
    KeepsChain,
    /// It has an I or a T in hold, and its plan plays none.
    Saves(Piece),
    /// Its next piece adds no hole, to a stack that is low or not.
    Stacks {
        is_low: bool,
    },
    /// It has yet to choose.
    Looks(Piece),
}

/// An aim, and the garbage that is coming if that is to be told with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    pub aim: Move,
    pub coming: u32,
}

impl Feat {
    pub(super) fn of(clear: Clear) -> Option<Self> {
        match clear {
            Clear { perfect: true, .. } => Some(Self::PerfectClear),
            Clear { lines: 4.., .. } => Some(Self::Tetris),
            Clear {
                lines: 1..,
                spin: Spin::Full,
                ..
            } => Some(Self::TSpin(clear.lines)),
            _ => None,
        }
    }
}

fn third_of(placement: Placement) -> Third {
    let columns = placement.location.cells().map(|cell| cell.0 as f32 + 0.5);
    Third::of(columns.iter().sum::<f32>() / 2.0 / WIDTH as f32 - 1.0)
}

/// What some placements do, one after another.
struct Line {
    /// The first feat, the pieces before it, and the piece that makes it.
    feat: Option<(Feat, usize, Piece)>,
    first: Clear,
    /// The clears in a row that the first piece is in, with those already made.
    combo: u32,
    dug: u32,
    /// How many of them were played out, and the runs that they leave.
    length: usize,
    streak: Streak,
    /// The stack after the first piece, and after the last.
    next: Board,
    last: Board,
}

impl Line {
    /// It ends at a placement that does not rest on the stack, as after garbage has risen.
    fn of(seen: &Seen, placements: impl Iterator<Item = Placement>) -> Self {
        let (mut board, mut streak) = (*seen.board, seen.streak);
        let mut line = Self {
            feat: None,
            first: Clear::default(),
            combo: 0,
            dug: 0,
            length: 0,
            streak,
            next: board,
            last: board,
        };
        for (index, placement) in placements.take(HORIZON).enumerate() {
            let fits = board.fits(placement.location);
            if !fits || placement.dropped(&board).location != placement.location {
                break;
            }
            let lock = board.lock(placement);
            let clear = streak.advance(lock);
            if index == 0 {
                (line.first, line.next) = (clear, board);
            }
            if streak.combo as usize > index {
                line.combo = streak.combo;
            }
            let piece = placement.location.piece;
            let feat = Feat::of(clear)
                .filter(|feat| piece == Piece::T || !matches!(feat, Feat::TSpin(_)))
                .map(|feat| (feat, index, piece));
            line.feat = line.feat.or(feat);
            line.dug += (lock.rows & ((1 << (seen.garbage_rows - line.dug)) - 1)).count_ones();
            (line.last, line.length, line.streak) = (board, index + 1, streak);
        }
        line
    }
}

/// All that is true of a plan, the most telling first. Until a placement is `chosen`, the plan is
/// the last piece's, whose sequel still stands.
pub(super) fn facts(
    plan: &Plan,
    chosen: Option<Placement>,
    seen: &Seen,
) -> impl Iterator<Item = Fact> + use<> {
    let line = Line::of(seen, chosen.into_iter().chain(plan.sequel.iter().copied()));
    let piece = chosen.map_or(seen.falling, |chosen| chosen.location.piece);
    let swaps = piece != seen.falling;
    let held = if swaps { Some(seen.falling) } else { seen.held };
    let is_now = |index: usize| index == 0 && chosen.is_some();
    // The piece in hold is needed only if no other of its kind comes in time.
    let is_from_hold = |index: usize, by: Piece| {
        let shift = usize::from(swaps && seen.held.is_none());
        let mut dealt = seen.previews.iter().take(index + shift);
        held == Some(by) && piece != by && dealt.all(|&it| it != by)
    };
    let is_high = seen.board.height() >= HIGH_STACK;
    let aims = [
        swaps.then_some(Move::Swaps(piece)),
        (line.feat.filter(|&(_, index, _)| is_now(index)))
            .map(|(feat, ..)| Move::Scores(feat, line.first.back_to_back > 0)),
        (line.feat.filter(|&(_, index, by)| is_from_hold(index, by)))
            .map(|(feat, _, by)| Move::HoldsFor(feat, by)),
        line.feat.map(|(feat, ..)| Move::SetsUp(feat)),
        (line.combo >= COMBO).then_some(Move::Combos),
        (is_high && line.last.height() < seen.board.height()).then_some(Move::Descends),
        (line.dug > 0).then_some(Move::Digs),
    ];
    let of_piece = chosen.map(|chosen| of_choice(plan, chosen, seen.board, &line));
    // These hold from piece to piece, so they can be read beside a quick bot.
    let is_far_sighted = line.length > 1;
    let is_unplayed = |held: &Piece| plan.sequel.iter().all(|it| it.location.piece != *held);
    let chain = seen.streak.back_to_back;
    let is_low = line.next.height() <= LOW_STACK;
    let lasting = [
        (well(&line.next).filter(|_| line.length > 0)).map(|(x, rows)| Move::KeepsWell(x, rows)),
        (held.filter(|held| is_far_sighted && matches!(held, Piece::I | Piece::T)))
            .filter(is_unplayed)
            .map(Move::Saves),
        (is_far_sighted && chain > 0 && line.streak.back_to_back >= chain)
            .then_some(Move::KeepsChain),
        (line.length > 0 && holes(&line.next) <= holes(seen.board))
            .then_some(Move::Stacks { is_low }),
        chosen.is_none().then_some(Move::Looks(piece)),
    ];
    // Each is true with the garbage and without, so that a sentence outlasts a change of it.
    let coming = seen.coming;
    let aims = aims.into_iter().chain(of_piece.unwrap_or_default());
    let aims = aims.chain(lasting).flatten();
    aims.flat_map(move |aim| [coming, 0].map(|coming| Fact { aim, coming }))
}

fn of_choice(plan: &Plan, chosen: Placement, board: &Board, line: &Line) -> [Option<Move>; 4] {
    let (piece, heights) = (chosen.location.piece, board.heights());
    let is_roofed = |&(x, y): &(i32, i32)| (y as u32) < heights[x as usize];
    let lines = line.first.lines;
    [
        (plan.best.first().filter(|best| best.placement != chosen)).map(|_| Move::PassesOverBest),
        (chosen.location.cells().iter().any(is_roofed)).then_some(Move::Tucks(piece)),
        (lines > 0).then_some(Move::Clears(lines)),
        (holes(&line.next) > holes(board)).then_some(Move::Roofs(piece, third_of(chosen))),
    ]
}

/// Empty cells with a block somewhere over them.
fn holes(board: &Board) -> u32 {
    let filled: u32 = board.columns().iter().map(|it| it.count_ones()).sum();
    board.heights().iter().sum::<u32>() - filled
}

/// The lowest column, and the rows that an I dropped there would clear.
fn well(board: &Board) -> Option<(usize, u32)> {
    let heights = board.heights();
    let column = (0..WIDTH).min_by_key(|&x| heights[x])?;
    let others = (0..WIDTH).filter(|&x| x != column);
    let full = others.fold(u64::MAX, |full, x| full & board.columns()[x]);
    let rows = (full >> heights[column] & 0b1111).count_ones();
    (rows >= SHALLOWEST_WELL).then_some((column, rows))
}
