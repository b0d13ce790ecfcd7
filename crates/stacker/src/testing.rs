//! Boards, pieces and property-test strategies that the crate's tests share.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    Board, Kicks, Location, Moveset, Orientation, Piece, PieceRules, Placement, Spins, Steering,
};

pub(crate) fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub(crate) fn at(piece: Piece, orientation: Orientation, x: i8, y: i8) -> Placement {
    Location {
        piece,
        orientation,
        x,
        y,
    }
    .into()
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Stacks of any height, from airy to dense, full of overhangs.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    let tallest = prop_oneof![4 => 0..12u32, 3 => 12..24u32, 1 => 24..=40u32];
    (tallest, 0..3usize, any::<[[u64; 4]; 10]>()).prop_map(|(tallest, density, noise)| {
        let mut board = Board::from(noise.map(|[a, b, c, dip]| {
            let height = tallest.saturating_sub((dip % 6) as u32);
            [a & b & c, a & b, a][density] & ((1 << height) - 1)
        }));
        board.clear_rows();
        board
    })
}

/// Any piece, and the T most often, since it has spins.
pub(crate) fn pieces() -> impl Strategy<Value = Piece> {
    prop_oneof![1 => Just(Piece::T), 2 => prop::sample::select(&Piece::ALL[..])]
}

pub(crate) fn movesets() -> impl Strategy<Value = Moveset> {
    any::<(bool, bool)>().prop_map(|(half_turn, instant_gravity)| Moveset {
        half_turn,
        instant_gravity,
    })
}

/// The pieces of TETR.IO's league.
pub(crate) fn league() -> PieceRules {
    PieceRules {
        kicks: Kicks::SrsPlus,
        spins: Spins::AllMini,
        high_spawn: true,
        clutch: true,
        lock_out: false,
    }
}

/// Every mixture of the rules for pieces.
pub(crate) fn steerings() -> impl Strategy<Value = Steering> {
    let spins = prop::sample::select(vec![Spins::T, Spins::AllMini, Spins::Stuck]);
    (movesets(), spins, any::<[bool; 4]>()).prop_map(
        |(moveset, spins, [plus, high_spawn, clutch, after_clear])| {
            let pieces = PieceRules {
                kicks: if plus { Kicks::SrsPlus } else { Kicks::Srs },
                spins,
                high_spawn,
                clutch,
                ..league()
            };
            Steering::new(moveset, pieces, after_clear)
        },
    )
}

/// An endless run of shuffled bags.
pub(crate) fn bags(seed: u64) -> impl Iterator<Item = Piece> {
    let mut state = seed;
    std::iter::repeat_with(move || {
        let mut bag = Piece::ALL;
        for i in 1..bag.len() {
            state = state
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            bag.swap(i, (state >> 33) as usize % (i + 1));
        }
        bag
    })
    .flatten()
}
