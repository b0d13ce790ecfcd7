//! What only a long search does: the sieve and the trunk, duels and towers.

use proptest::prelude::*;

use super::{
    tests::{garbage, play, request, requests, think},
    *,
};
use crate::{
    Board, Moves,
    lanes::on_every_instruction_set,
    testing::{board, seeded},
};

const LONG: Option<u64> = Some(125_000);

fn rival(height: u32) -> Option<Rival> {
    Some(Rival {
        board: garbage(height),
        waiting: 0,
    })
}

fn alone(request: &mut Request, variant: &mut Variant) {
    (request.nodes, variant.alone) = (LONG, true);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_long_search_is_as_sound_and_as_repeatable(
        request in requests(), height in prop::option::of(0..20u32), slice in 1..9_000u64,
    ) {
        let Some(request) = request else { return Ok(()) };
        let request = Request { nodes: LONG, rival: height.and_then(rival), ..request };
        let mut search = Search::new(request.clone());
        while !search.run(slice) {}
        let (answer, mut board) = (search.answer(), request.board);
        prop_assert_eq!(&answer, &think(request.clone()));
        prop_assert!(answer.ranked.is_sorted_by(|a, b| a.score >= b.score && a.fatal <= b.fatal));
        board.lock(answer.plan[0]);
        for &next in &answer.plan[1..] {
            let moves = Moves::from_spawn(&board, next.location.piece, request.rules.moveset);
            prop_assert!(moves.contains(next));
            board.lock(next);
        }
    }
}

#[test]
fn duels_and_towers_are_the_same_with_any_instructions() {
    let towers = board(&("###....###\n".repeat(11) + "######.###"));
    for rival in [None, rival(15)] {
        let answers = on_every_instruction_set(|| {
            let asked = Request {
                nodes: LONG,
                rival,
                ..request(towers, "TIOLJS")
            };
            let variant = Variant {
                alone: rival.is_none(),
                ..Variant::default()
            };
            let mut search = Search::with_variant(asked, variant);
            search.run(u64::MAX);
            search.answer()
        });
        assert!(answers.iter().all(|it| *it == answers[0]));
    }
}

#[test]
fn in_a_duel_an_attack_is_worth_more_the_higher_the_rival_stands() {
    let field = board(&("#.........\n".to_owned() + &"#########.\n".repeat(4)));
    let worth = |height| {
        let asked = Request {
            depth: 1,
            nodes: LONG,
            rival: rival(height),
            ..request(field, "I")
        };
        let mut search = Search::new(asked);
        let mut ranked = search.ranking().ranked.into_iter();
        let tetris = ranked.find(|it| field.lines_with(it.placement.location) == 4);
        (search.earnings(tetris.unwrap()) * 10.0).round() / 10.0
    };
    // Half a line each, and a tenth for each row above 11 at which the middle of the attack lands.
    assert_eq!([2, 9, 14, 19].map(worth), [2.0, 2.0, 4.0, 6.0]);
}

#[test]
fn alone_it_builds_towers_and_sends_more_than_a_line_and_a_fifth_a_piece() {
    let (field, _, sent) = play(Board::default(), Goal::Versus, 24, alone);
    assert!(
        sent == 0 && field.heights()[3..7].iter().all(|&it| it <= 3),
        "{field}"
    );
    let (.., sent) = play(Board::default(), Goal::Versus, 260, alone);
    assert!(sent > 260 * 6 / 5, "{sent}");
}

#[test]
fn it_builds_no_towers_where_garbage_may_come_or_combos_pay_little() {
    let changes: [fn(&mut Request, &mut Variant); 3] = [
        |_, variant| variant.alone = false,
        |request, _| request.rules.attack.combo = vec![0, 0, 1, 1, 2],
        |request, _| request.weights.t_spin = 1.0,
    ];
    for change in changes {
        let (.., sent) = play(Board::default(), Goal::Versus, 24, |request, variant| {
            alone(request, variant);
            change(request, variant);
        });
        assert!(sent >= 10, "{sent}");
    }
}

#[test]
fn alone_it_digs_out_garbage_before_it_builds() {
    let (field, ..) = play(garbage(12), Goal::Versus, 70, alone);
    let holes = field.heights().iter().sum::<u32>()
        - field
            .columns()
            .iter()
            .map(|it| it.count_ones())
            .sum::<u32>();
    assert!(holes <= 6, "{field}");
}
