//! The facts of a plan, on drawn stacks and against what bots go on to do.

use std::collections::HashSet;

use bevy::prelude::*;
use sim::{Games, Ticks};
use stacker::{Board, Clear, Location, Orientation, Piece, Placement, Spin, Streak};
use stage::{Thought, Voice};

use super::facts::{Fact, Feat, Move, Seen, facts};
use crate::TetrisPlugin;
use crate::bots::{Aim, Plan};
use crate::rules::{Garbage, Matrix, PieceState, Queue, Totals};
use Orientation::{East, North, South};

const WELL_ON_THE_RIGHT: &str = "
    XXXXXXX...
    XXXXXXX...
    XXXXXXXXX.
    XXXXXXXXX.
    XXXX.XXXXX";
const T_SLOT: &str = "
    XX........
    X...XXXXXX
    XX.XXXXXXX";

fn at(piece: Piece, orientation: Orientation, x: i8, y: i8) -> Placement {
    Location {
        piece,
        orientation,
        x,
        y,
    }
    .into()
}

/// What is said first of these placements, with the first of their pieces falling.
fn said(board: &str, line: &[Placement], change: impl FnOnce(&mut Seen, &mut Voice)) -> String {
    let board: Board = board.parse().unwrap();
    let (mut plan, mut voice) = (Plan::default(), Voice::default());
    plan.sequel = line[1..].to_vec();
    let mut seen = Seen {
        board: &board,
        garbage_rows: 0,
        falling: line[0].location.piece,
        previews: &[Piece::S, Piece::Z].into(),
        held: None,
        streak: Streak::default(),
        coming: 0,
    };
    change(&mut seen, &mut voice);
    let first = facts(&plan, Some(line[0]), &seen).next();
    first.unwrap().words(&voice)
}

#[test]
fn a_tetris_is_told_with_the_piece_in_hold_and_the_garbage_that_is_coming() {
    let line = [at(Piece::O, North, 7, 3), at(Piece::I, East, 9, 3)];
    assert_eq!(
        said(WELL_ON_THE_RIGHT, &line, |_, _| {}),
        "Setting up a tetris"
    );
    assert_eq!(
        said(WELL_ON_THE_RIGHT, &line, |seen, _| (
            seen.held,
            seen.coming
        ) = (Some(Piece::I), 6)),
        "Holding the I for a tetris; 6 lines are coming"
    );
    assert_eq!(
        said(WELL_ON_THE_RIGHT, &line[..1], |_, _| {}),
        "Keeping the right edge open, with 4 rows ready for an I"
    );
}

#[test]
fn a_sequel_that_no_longer_rests_on_the_stack_is_not_told() {
    let line = [at(Piece::O, North, 0, 5), at(Piece::I, East, 9, 9)];
    assert!(said(WELL_ON_THE_RIGHT, &line, |_, _| {}).contains("2 rows ready"));
}

#[test]
fn a_t_spin_is_told_only_of_a_piece_that_is_spun() {
    let flat = at(Piece::T, South, 2, 1);
    let spun = [Placement {
        spin: Spin::Full,
        ..flat
    }];
    assert_eq!(said(T_SLOT, &spun, |_, _| {}), "Firing a T-spin double");
    assert_eq!(
        said(T_SLOT, &spun, |seen, _| seen.streak.back_to_back = 1),
        "Firing a back-to-back T-spin double"
    );
    assert_eq!(
        said(T_SLOT, &[flat], |_, _| {}),
        "Tucking the T under an overhang"
    );
}

#[test]
fn a_plain_move_is_told_by_what_it_does_to_the_stack() {
    let [flat, gap] = [at(Piece::O, North, 8, 0), at(Piece::S, North, 1, 0)];
    assert_eq!(said("", &[flat], |_, _| {}), "Keeping the stack low");
    assert_eq!(
        said("", &[gap], |_, _| {}),
        "Leaving a gap under the S, on the left"
    );
    assert_eq!(said("XXXXXXXX..", &[flat], |_, _| {}), "Clearing a line");
    let garbage = |seen: &mut Seen, _: &mut Voice| seen.garbage_rows = 1;
    assert_eq!(
        said("XXXXXXXX..", &[flat], garbage),
        "Digging into the garbage"
    );
}

#[test]
fn what_a_plan_keeps_is_told_only_if_none_of_its_pieces_spends_it() {
    let [square, bar] = [at(Piece::O, North, 8, 0), at(Piece::I, North, 1, 0)];
    let (first, holding) = (
        at(Piece::O, North, 6, 0),
        |seen: &mut Seen, _: &mut Voice| seen.held = Some(Piece::I),
    );
    assert_eq!(
        said("", &[first, square], holding),
        "Keeping the I in hold for later"
    );
    assert_eq!(said("", &[first, bar], holding), "Keeping the stack low");
    let chained = |seen: &mut Seen, _: &mut Voice| seen.streak.back_to_back = 1;
    assert_eq!(
        said("", &[first, square], chained),
        "Keeping the back-to-back alive"
    );
    assert_eq!(
        said("XXXXXX....", &[first, square], chained),
        "Keeping the stack low"
    );
}

#[test]
fn a_hint_says_when_to_use_hold() {
    let hint =
        |seen: &mut Seen, voice: &mut Voice| (seen.falling, voice.is_hint) = (Piece::Z, true);
    assert_eq!(
        said("", &[at(Piece::O, North, 8, 0)], hint),
        "Use hold, to play the O"
    );
}

/// For each piece of the first seat: what was said just before it locked, and what it did.
fn pieces(setup: &str, seconds: u32) -> Vec<(Vec<Fact>, Clear, u32)> {
    let mut app = Games::new(TetrisPlugin).headless();
    let match_id = app.start(setup, 1).unwrap();
    let seat = app.seat(match_id, 0).unwrap();
    let (mut all, mut said) = (Vec::new(), Vec::new());
    for _ in 0..seconds * 120 {
        let before = *app.world().get::<Totals>(seat).unwrap();
        app.run(Ticks(1));
        let side = app.world().entity(seat);
        let (totals, matrix) = (side.get::<Totals>().unwrap(), side.get::<Matrix>().unwrap());
        if totals.pieces > before.pieces {
            let lines = totals.lines - before.lines;
            let is_difficult = totals.streak.back_to_back > before.streak.back_to_back;
            let clear = Clear {
                lines,
                spin: if is_difficult { Spin::Full } else { Spin::None },
                perfect: matrix.board().height() == 0,
                ..default()
            };
            all.push((std::mem::take(&mut said), clear, totals.dug - before.dug));
        } else if let Some(falling) = side.get::<PieceState>().unwrap().falling() {
            let seen = Seen {
                board: matrix.board(),
                garbage_rows: matrix.garbage_rows(),
                falling: falling.placement.location.piece,
                previews: &side.get::<Queue>().unwrap().previews,
                held: side.get::<Queue>().unwrap().held,
                streak: totals.streak,
                coming: side.get::<Garbage>().unwrap().lines(),
            };
            let chosen = side.get::<Aim>().unwrap().0.map(|it| it.placement);
            said = facts(side.get().unwrap(), chosen, &seen).collect();
        }
    }
    all
}

#[test]
fn a_bot_does_what_it_says_of_this_piece_and_mostly_what_it_says_of_the_next() {
    let all = pieces("tetris --seat expert --seat expert --rounds 9", 90);
    let (mut claims, mut kept, mut feats) = (0, 0, 0);
    for (index, (said, clear, _)) in all.iter().enumerate() {
        let soon = all[index..].iter().take(7);
        let aims: HashSet<_> = said.iter().map(|fact| fact.aim).collect();
        assert_eq!(aims.contains(&Move::Clears(clear.lines)), clear.lines > 0);
        for aim in aims {
            let is_kept = match aim {
                Move::Scores(feat, _) => {
                    assert_eq!(Feat::of(*clear), Some(feat));
                    feats += 1;
                    continue;
                }
                Move::SetsUp(feat) => soon.clone().any(|it| Feat::of(it.1) == Some(feat)),
                Move::Digs => soon.clone().any(|it| it.2 > 0),
                _ => continue,
            };
            (claims, kept) = (claims + 1, kept + u32::from(is_kept));
        }
    }
    assert!(feats >= 10, "{feats}");
    assert!(
        claims > 50 && kept * 100 >= claims * 75,
        "{kept} of {claims}"
    );

    let first = all.iter().filter_map(|(said, ..)| said.first());
    let sentences: HashSet<_> = first.map(|fact| fact.words(&default())).collect();
    assert!(sentences.len() >= 20, "{sentences:?}");
    assert!(sentences.iter().all(|it| it.len() <= 60), "{sentences:?}");
}
