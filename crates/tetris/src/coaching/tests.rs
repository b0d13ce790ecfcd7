use bevy::prelude::*;
use sim::{Games, Seat, Ticks, Verdict};
use stacker::search::{Incoming, Request};
use stacker::{Board, Placement, Steering, parse_queue, parse_rows};

use super::effect::Turn;
use super::marks::cells_of;
use super::openers::{Opener, build, is_by_the_book, read};
use super::trial::Trial;
use super::words::fault;
use crate::TetrisPlugin;

/// A drawn position, in which `#` is the stack and a piece's letters are where it is placed.
fn drawn(picture: &str) -> (Board, Placement) {
    let (placed, cells) = read(picture, false).remove(0);
    let board = Board::from_rows(&parse_rows(&picture.replace(placed.letter(), ".")).unwrap());
    let moves = Steering::default().moves_from_spawn(&board, placed);
    let there = moves.iter().filter(|it| cells_of(it.location) == cells);
    (
        board,
        there.max_by_key(|it| it.spin).expect("it can get there"),
    )
}

fn turn(board: Board, pieces: &str, waiting: u32) -> Turn {
    let pieces = parse_queue(pieces).unwrap();
    let request = Request {
        queue: pieces[1..].to_vec(),
        incoming: Vec::from_iter((waiting > 0).then_some(Incoming {
            lines: waiting,
            delay: 0,
        })),
        ..Request::new(board, board.spawn(pieces[0]).unwrap())
    };
    Turn {
        request,
        variant: default(),
        is_fight: true,
    }
}

fn verdict(picture: &str, pieces: &str) -> Verdict {
    let (board, played) = drawn(picture);
    let mut trial = Trial {
        turn: turn(board, pieces, 0),
        seat: Seat(0),
        times: [Ticks(0); 2],
        played,
        is_clumsy: false,
        better: None,
        leads: Vec::new(),
        prospects: 0.0,
    };
    std::iter::repeat_with(|| trial.advance())
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn each_sentence_is_true_of_its_two_placements() {
    let well = "#########.\n".repeat(4);
    let tetris = "#########I\n".repeat(4) + "########.#";
    for (played, better, (pieces, waiting), says) in [
        (
            format!("........OO\n........OO\n{well}"),
            format!("OO........\nOO........\n{well}"),
            ("OS", 6),
            "This O covered your well with 6 lines waiting.",
        ),
        (
            format!("IIII......\n{well}########.#"),
            tetris,
            ("IS", 3),
            "A tetris with the I would have cancelled 3 waiting lines.",
        ),
        (
            "...OO.....\n...OO.....\n####..####".into(),
            "....OO....\n####OO####".into(),
            ("OS", 0),
            "This O landed one column too far left, and covered 1 empty cell.",
        ),
        (
            ".......T..\n##....TTT.\n#...######\n##.#######".into(),
            "##........\n#TTT######\n##T#######".into(),
            ("TS", 0),
            "You spent this T while a T-spin double was there to take.",
        ),
    ] {
        let ((board, played), (_, better)) = (drawn(&played), drawn(&better));
        let turn = turn(board, pieces, waiting);
        assert_eq!(
            fault(&turn, &turn.effect(played), &turn.effect(better)).1,
            says
        );
    }
}

#[test]
fn a_hole_that_hold_would_have_spared_names_the_other_piece() {
    let ((board, played), (_, better)) = (drawn(".SS.......\nSS........"), drawn("IIII......"));
    let turn = turn(board, "SI", 0);
    let says = "This S covered 1 empty cell. The I, by way of hold, would have covered none.";
    assert_eq!(
        fault(&turn, &turn.effect(played), &turn.effect(better)).1,
        says
    );
}

#[test]
fn a_covered_well_is_a_fault_and_the_tetris_has_merit() {
    let well = "#########.\n".repeat(8);
    let covered = verdict(&format!("......IIII\n{well}"), "IOLJSZ");
    assert!(
        covered.loss > 0.05 && !covered.answer.is_empty(),
        "{covered:?}"
    );
    let tetris = verdict(
        &("#########.\n".repeat(4) + &"#########I\n".repeat(4)),
        "IOLJSZ",
    );
    assert_eq!(
        (tetris.loss, tetris.says.as_str()),
        (0.0, "This tetris sent 4 lines.")
    );
}

#[test]
fn no_placement_of_a_known_opener_is_scolded() {
    for opener in [Opener::Tki, Opener::Mko, Opener::PerfectClear] {
        for is_mirrored in [false, true] {
            let orders = ["IOLZSJTT", "IOJSZLTT", "IJOLZTSI", "ILOJSTZI", "IJLOZSTT"]
                .map(|it| parse_queue(it).unwrap());
            let built = orders
                .iter()
                .find_map(|queue| build(opener.shape(is_mirrored), Board::default(), None, queue));
            let mut board = Board::default();
            for placement in built.unwrap() {
                assert!(is_by_the_book(&board, placement.location));
                board.lock(placement);
            }
        }
    }
    let overhang = verdict("...ZZ.....\n....ZZ....\n...####...", "ZOLJST");
    assert_eq!(overhang.loss, 0.0);
}

#[test]
fn every_drill_is_passed_by_its_answer() {
    sim::check::drills(&Games::new(TetrisPlugin), "tetris", 3);
}
