use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{
    Bag, Board, Moves, Piece, Spin, Streak,
    lanes::on_every_instruction_set,
    parse_queue,
    testing::{bags, board, boards, movesets, seeded},
};

/// The first piece of `pieces` falls, and the rest are previews.
pub(super) fn request(board: Board, pieces: &str) -> Request {
    let pieces = parse_queue(pieces).unwrap();
    Request {
        queue: pieces[1..].to_vec(),
        nodes: Some(10_000),
        ..Request::new(board, board.spawn(pieces[0]).unwrap())
    }
}

pub(super) fn think(request: Request) -> Answer {
    let mut search = Search::new(request);
    search.run(u64::MAX);
    search.answer()
}

pub(super) fn garbage(lines: u32) -> Board {
    let mut board = Board::default();
    for row in 0..lines {
        assert!(board.raise(1, (row * 7 % 10) as usize));
    }
    board
}

/// Plays some pieces with five previews, and returns the board and the lines cleared and sent.
pub(super) fn play(
    mut board: Board,
    mut goal: Goal,
    pieces: usize,
    ask: impl Fn(&mut Request, &mut Variant),
) -> (Board, u32, u32) {
    let mut dealer = bags(5);
    let (mut queue, mut bag) = (Vec::new(), Bag::default());
    let (mut held, mut streak, mut lines, mut sent) = (None, Streak::default(), 0, 0);
    for seed in 0..pieces as u64 {
        for piece in dealer.by_ref().take(6 - queue.len()) {
            queue.push(piece);
            bag = bag.after(piece);
        }
        let falling = queue.remove(0);
        let mut request = Request {
            held,
            queue: queue.clone(),
            bag: Some(bag),
            streak,
            goal,
            weights: Weights::for_goal(goal),
            nodes: Some(10_000),
            seed,
            ..Request::new(board, board.spawn(falling).expect("it has not topped out"))
        };
        let mut variant = Variant::default();
        ask(&mut request, &mut variant);
        let attack = request.rules.attack.clone();
        let mut search = Search::with_variant(request, variant);
        search.run(u64::MAX);
        let best = search.ranking().ranked[0];
        if best.hold && held.replace(falling).is_none() {
            queue.remove(0);
        }
        let lock = board.lock(best.placement);
        if let Goal::Dig { rows } = &mut goal {
            *rows -= (lock.rows & ((1 << *rows) - 1)).count_ones();
        }
        let clear = streak.advance(lock);
        lines += clear.lines;
        sent += attack.lines(clear);
    }
    (board, lines, sent)
}

pub(super) fn requests() -> impl Strategy<Value = Option<Request>> {
    let goals = prop::sample::select(vec![
        Goal::Versus,
        Goal::Score,
        Goal::Survival,
        Goal::Sprint { lines: 3 },
        Goal::Dig { rows: u32::MAX },
    ]);
    let holds = prop::sample::select(vec![Hold::Ready, Hold::Spent, Hold::Never]);
    let incoming = prop::collection::vec((0..20u32, 0..4u32), 0..3);
    let pieces = (any::<u64>(), 0..7usize, any::<bool>());
    (
        boards(),
        pieces,
        holds,
        goals,
        movesets(),
        incoming,
        0..12u32,
    )
        .prop_map(
            |(board, (seed, previews, holding), hold, goal, moveset, incoming, depth)| {
                let mut dealer = bags(seed);
                let falling = board.spawn(dealer.next()?)?;
                Some(Request {
                    held: dealer.next().filter(|_| holding),
                    hold,
                    queue: dealer.take(previews).collect(),
                    incoming: incoming
                        .into_iter()
                        .map(|(lines, delay)| Incoming { lines, delay })
                        .collect(),
                    rules: Rules {
                        moveset,
                        ..Rules::default()
                    },
                    goal,
                    weights: Weights::for_goal(goal),
                    depth,
                    nodes: Some(3_000),
                    seed,
                    ..Request::new(board, falling)
                })
            },
        )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_legal_move_is_ranked_once_and_the_plan_can_be_played(request in requests()) {
        let Some(request) = request else { return Ok(()) };
        let (mut board, moveset) = (request.board, request.rules.moveset);
        let mut legal: BTreeSet<_> = Moves::new(&board, request.falling, moveset).iter().collect();
        if let Some(other) = request.reserve().filter(|_| request.hold == Hold::Ready) {
            legal.extend(Moves::from_spawn(&board, other, moveset).iter());
        }
        let answer = think(request);
        prop_assert_eq!(answer.ranked.len(), legal.len());
        prop_assert_eq!(BTreeSet::from_iter(answer.ranked.iter().map(|c| c.placement)), legal);
        prop_assert!(answer.ranked.is_sorted_by(|a, b| a.score >= b.score && a.fatal <= b.fatal));
        prop_assert_eq!(answer.plan[0], answer.ranked[0].placement);
        board.lock(answer.plan[0]);
        for &next in &answer.plan[1..] {
            prop_assert!(Moves::from_spawn(&board, next.location.piece, moveset).contains(next));
            board.lock(next);
        }
    }

    #[test]
    fn slices_saving_and_the_processor_change_no_answer(request in requests(), slice in 1..900u64) {
        let Some(request) = request else { return Ok(()) };
        let saved = serde_json::to_string(&request).unwrap();
        let mut search = Search::new(serde_json::from_str(&saved).unwrap());
        while !search.run(slice) {}
        let sliced = search.answer();
        for whole in on_every_instruction_set(|| think(request.clone())) {
            prop_assert_eq!(&whole, &sliced);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_heaviest_network_overflows_no_processors_sums(
        request in requests(), rows in 0..20u32, is_wide: bool,
    ) {
        let Some(request) = request else { return Ok(()) };
        let size = if is_wide { learning::Size::Wide } else { learning::Size::Narrow };
        let mut parameters = vec![0.001_f32; size.parameters()];
        parameters[..size.inputs() * size.first()].fill(1.0);
        // The biases bring the sums back under the units' ceiling, where a wrong one would show.
        parameters[(size.inputs() + learning::OUTLOOK) * size.first()..][..size.first()]
            .iter_mut()
            .zip(0..)
            .for_each(|(bias, unit)| *bias = -20.0 * unit as f32);
        let bytes: Vec<_> = parameters.into_iter().flat_map(f32::to_le_bytes).collect();
        let network = std::sync::Arc::new(learning::Network::from_bytes(&bytes).unwrap());
        for goal in [Goal::Versus, Goal::Dig { rows }] {
            let request = Request { goal, depth: 1, weights: Weights::default(), ..request.clone() };
            let answer = || Search::with_network(request.clone(), network.clone()).answer();
            let answers = on_every_instruction_set(answer);
            prop_assert!(answers.iter().all(|it| *it == answers[0]));
        }
    }
}

#[test]
fn a_search_with_no_budget_reaches_its_depth_again_within_what_it_expects() {
    let start = || {
        let mut search = Search::new(Request {
            nodes: None,
            ..request(garbage(4), "TIOLJS")
        });
        search.expect(60_000);
        search
    };
    let (quick, mut search) = (start().answer(), start());
    assert!(!search.run(100_000));
    let answer = search.answer();
    assert_eq!((quick.depth, answer.depth), (10, 10));
    assert!(quick.nodes < 6_000 && answer.nodes <= 60_000);
    // Only a pass that has ended changes a score.
    assert_ne!(answer.ranked[0].score, quick.ranked[0].score);
}

#[test]
fn it_spins_a_triple_and_says_why() {
    let field = board(
        "##........
         #.........
         #.########
         #..#######
         #.########",
    );
    let answer = think(Request {
        depth: 1,
        ..request(field, "T")
    });
    let best = answer.ranked[0].placement;
    assert_eq!(
        (best.spin, field.lines_with(best.location)),
        (Spin::Full, 3)
    );
    assert!(
        answer
            .reasons
            .iter()
            .any(|reason| reason.words == "lines sent")
    );
}

#[test]
fn it_finds_a_perfect_clear_three_pieces_away() {
    let mut field = board("####......\n####......");
    for placement in &think(request(field, "OLLSZS")).plan[..3] {
        field.lock(*placement);
    }
    assert!(field.is_empty());
}

#[test]
fn it_cancels_garbage_that_would_top_it_out() {
    let field = board(&"#########.\n".repeat(14));
    let answer = think(Request {
        held: Some(Piece::I),
        incoming: vec![Incoming { lines: 8, delay: 0 }],
        ..request(field, "SZOSZO")
    });
    assert_eq!(field.lines_with(answer.ranked[0].placement.location), 4);
}

#[test]
fn it_digs_down_from_row_18() {
    for goal in [
        Goal::Versus,
        Goal::Score,
        Goal::Survival,
        Goal::Dig { rows: 18 },
    ] {
        let (field, ..) = play(garbage(18), goal, 120, |_, _| {});
        assert!(field.height() <= 14, "{goal:?}\n{field}");
    }
}

#[test]
fn it_sends_more_than_tetrises_alone_could() {
    let (.., sent) = play(Board::default(), Goal::Versus, 500, |_, _| {});
    assert!(sent > 500 * 5 / 10, "{sent}");
}

#[test]
fn it_survives_instant_gravity() {
    let instant =
        |request: &mut Request, _: &mut Variant| request.rules.moveset.instant_gravity = true;
    for goal in [Goal::Score, Goal::Survival] {
        let (_, lines, _) = play(Board::default(), goal, 500, instant);
        assert!(lines > 185, "{goal:?}: {lines}");
    }
}

#[test]
fn a_search_keeps_near_its_budget() {
    for budget in [5_000, 50_000, 500_000] {
        let nodes = think(Request {
            nodes: Some(budget),
            ..request(garbage(4), "TIOLJS")
        })
        .nodes;
        assert!(
            (budget / 2..budget * 3 / 2).contains(&nodes),
            "{nodes} of {budget}"
        );
    }
}

#[test]
fn a_search_of_one_move_scores_that_move_alone() {
    let asked = request(board(&"#########.\n".repeat(4)), "IOLJSZ");
    let ranked = think(asked.clone()).ranked;
    let score = |placement| {
        let answer = Search::of_move(asked.clone(), Variant::default(), placement).answer();
        assert_eq!(answer.ranked.len(), 1);
        answer.ranked[0].score
    };
    assert!(score(ranked[0].placement) > score(ranked[ranked.len() - 1].placement));

    let not_on_offer = asked.board.spawn(Piece::Z).unwrap();
    let answer = Search::of_move(asked.clone(), Variant::default(), not_on_offer).answer();
    assert_eq!(answer.ranked, []);
}

#[test]
fn a_moves_earnings_leave_out_the_position() {
    let field = board(&("#.........\n".to_owned() + &"#########.\n".repeat(4)));
    let mut search = Search::new(Request {
        depth: 1,
        ..request(field, "I")
    });
    for candidate in search.ranking().ranked {
        let is_tetris = field.lines_with(candidate.placement.location) == 4;
        assert_eq!(
            search.earnings(candidate),
            if is_tetris { 4.0 } else { 0.0 }
        );
    }
}

#[test]
fn a_dig_of_any_height_takes_under_three_pieces_a_row() {
    for rows in 4..=18 {
        let (field, ..) = play(
            garbage(rows),
            Goal::Dig { rows },
            3 * rows as usize,
            |_, _| {},
        );
        assert_ne!(field.rows()[0], garbage(rows).rows()[0], "{rows}\n{field}");
    }
}
