//! The first bags of well-known openers. Each is a board in `assets/openers`.

use std::sync::LazyLock;

use bevy::prelude::*;
use stacker::{Board, Location, Piece, Placement, Steering, WIDTH};

use super::marks::cells_of;

/// Where each piece goes.
pub(super) type Shape = Vec<(Piece, Vec<IVec2>)>;

#[derive(Clone, Copy)]
pub(super) enum Opener {
    Tki,
    Mko,
    PerfectClear,
}

/// In the order of [`Opener`], each as it is drawn and in a mirror.
static SHAPES: LazyLock<[[Shape; 2]; 3]> = LazyLock::new(|| {
    [
        include_str!("../../../../assets/openers/tki.txt"),
        include_str!("../../../../assets/openers/mko.txt"),
        include_str!("../../../../assets/openers/pco.txt"),
    ]
    .map(|text| [false, true].map(|is_mirrored| read(text, is_mirrored)))
});

/// Where each piece is in a drawing. Unlike a board, it may have full rows.
pub(super) fn read(text: &str, is_mirrored: bool) -> Shape {
    use Piece::{J, L, S, Z};
    let rows: Vec<_> = text.lines().rev().map(str::as_bytes).collect();
    let part = |piece: Piece| {
        let all = (0..WIDTH).flat_map(|x| (0..rows.len()).map(move |y| (x, y)));
        let drawn = |x| if is_mirrored { WIDTH - 1 - x } else { x };
        let own = all.filter(|&(x, y)| char::from(rows[y][drawn(x)]) == piece.letter());
        let mut twins = [(J, L), (L, J), (S, Z), (Z, S)].into_iter();
        let twin = twins.find(|it| is_mirrored && it.0 == piece);
        let cells: Vec<_> = own.map(|(x, y)| IVec2::new(x as i32, y as i32)).collect();
        (!cells.is_empty()).then(|| (twin.map_or(piece, |it| it.1), cells))
    };
    Piece::ALL.into_iter().filter_map(part).collect()
}

impl Opener {
    pub(super) fn shape(self, is_mirrored: bool) -> &'static Shape {
        &SHAPES[self as usize][usize::from(is_mirrored)]
    }
}

/// Whether a piece goes where some opener has it, on a board that is part of the same one.
pub(super) fn is_by_the_book(board: &Board, location: Location) -> bool {
    let part = (location.piece, cells_of(location));
    SHAPES
        .as_flattened()
        .iter()
        .filter(|shape| shape.contains(&part))
        .any(|shape| {
            let mut others = *board.columns();
            for cell in shape.iter().flat_map(|(_, cells)| cells) {
                others[cell.x as usize] &= !(1 << cell.y);
            }
            others == [0; WIDTH]
        })
}

/// The placements that build a shape from a queue, with hold, if any do. Only the last may clear
/// lines, and it has to be a spin.
pub(super) fn build(
    left: &Shape,
    board: Board,
    held: Option<Piece>,
    queue: &[Piece],
) -> Option<Vec<Placement>> {
    if left.is_empty() {
        return Some(Vec::new());
    }
    let (&current, later) = queue.split_first()?;
    let by_hold = match held {
        Some(held) => Some((held, later)),
        None => later.split_first().map(|(&next, rest)| (next, rest)),
    };
    let by_hold = by_hold.map(|(piece, rest)| (piece, Some(current), rest));
    [(current, held, later)]
        .into_iter()
        .chain(by_hold)
        .find_map(|(piece, held, rest)| {
            let index = left.iter().position(|it| it.0 == piece)?;
            let moves = Steering::default().moves_from_spawn(&board, piece);
            let there = moves
                .iter()
                .filter(|it| cells_of(it.location) == left[index].1);
            let placement = there.max_by_key(|it| it.spin)?;
            let (mut left, mut board) = (left.clone(), board);
            left.remove(index);
            let is_sound = board.lock(placement).lines() == 0
                || (left.is_empty() && placement.spin != default());
            let mut all = build(&left, board, held, rest).filter(|_| is_sound)?;
            all.insert(0, placement);
            Some(all)
        })
}
