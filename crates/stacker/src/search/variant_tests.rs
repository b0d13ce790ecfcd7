//! The search under rules beyond the guideline's.

use proptest::prelude::*;

use super::*;
use crate::{
    Board, Piece, Spin, Streak,
    lanes::on_every_instruction_set,
    parse_queue,
    testing::{board, boards, league, seeded, steerings},
};

fn request(board: Board, pieces: &str) -> Request {
    let pieces = parse_queue(pieces).unwrap();
    Request {
        queue: pieces[1..].to_vec(),
        hold: Hold::Never,
        depth: pieces.len() as u32,
        nodes: Some(3000),
        ..Request::new(board, league().spawn(&board, pieces[0], true).unwrap())
    }
}

fn think(request: Request, variant: Variant) -> Answer {
    let mut search = Search::with_variant(request, variant);
    search.run(u64::MAX);
    search.answer()
}

fn with_league_pieces() -> Variant {
    Variant {
        pieces: league(),
        ..Variant::default()
    }
}

#[test]
fn a_plan_keeps_its_chain_with_a_later_pieces_mini_spin() {
    let mut asked = request(
        board("......####\n..##..####\n..#..#####\n#.########"),
        "OS",
    );
    asked.streak.back_to_back = 1;
    let plan = think(asked, with_league_pieces()).plan;
    let spins: Vec<_> = plan.iter().map(|it| (it.location.piece, it.spin)).collect();
    assert_eq!(spins, [(Piece::O, Spin::None), (Piece::S, Spin::Mini)]);
}

#[test]
fn each_bonus_counts_in_the_best_moves_score() {
    let score = |text: &str, change: fn(&mut Variant)| {
        let mut asked = request(board(text), "I");
        asked.streak = Streak {
            combo: 0,
            back_to_back: 9,
        };
        let mut variant = Variant {
            garbage_rows: 1,
            ..with_league_pieces()
        };
        change(&mut variant);
        let best = think(asked, variant).ranked[0];
        (board(text).lines_with(best.placement.location), best.score)
    };
    let well = "#.........\n".to_owned() + &"#########.\n".repeat(4);
    let (_, usual) = score(&well, |_| {});
    assert_eq!(
        score(&well, |it| it.bonuses.garbage_clear = 1),
        (4, usual + 1.0)
    );
    assert_eq!(score(&well, |it| it.growth = 1.0), (4, usual + 5.0));

    let single = "##........\n#########.";
    let surge = |it: &mut Variant| (it.bonuses.surge_from, it.bonuses.surge_lines) = (5, 4);
    assert_eq!([score(single, |_| {}).0, score(single, surge).0], [0, 1]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_move_of_a_plan_is_legal_and_the_same_with_any_instructions(
        field in boards(), steering in steerings(), pieces in "[IOTLJSZ]{4}",
    ) {
        let first = parse_queue(&pieces).unwrap()[0];
        let Some(falling) = steering.spawn(&field, first) else { return Ok(()) };
        let mut asked = Request { board: field, falling, ..request(Board::default(), &pieces) };
        asked.rules.moveset = steering.moveset;
        let variant = Variant { pieces: steering.pieces, ..Variant::default() };
        let answers = on_every_instruction_set(|| think(asked.clone(), variant));
        prop_assert!(answers.iter().all(|it| *it == answers[0]));
        let (mut field, mut steering) = (field, steering);
        for &placement in &answers[0].plan {
            let moves = steering.moves_from_spawn(&field, placement.location.piece);
            prop_assert!(moves.contains(placement));
            steering.after_clear = field.lock(placement).lines() > 0;
        }
    }
}
