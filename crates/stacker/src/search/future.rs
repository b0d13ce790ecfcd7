//! One guess at what is to come: the pieces past the previews, and the holes of waiting garbage.

use rand::{RngExt, seq::IteratorRandom};
use rand_pcg::Pcg32;

use super::{
    Hold, MAX_DEPTH, Request, Rival,
    judge::{
        network::{Biases, Network},
        outlook::{Threat, outlook},
    },
};
use crate::{Bag, Board, Piece, PieceRules, WIDTH};

/// Waiting garbage past this is ignored; it would top out any stack.
const MOST_GARBAGE: u32 = 31;

/// What is the same for every line of play at one depth.
#[derive(Clone, Copy)]
pub(super) struct Ply {
    /// Pieces placed before this one.
    pub(super) index: usize,
    /// The piece that is dealt.
    pub(super) piece: Piece,
    /// The network's first biases, given what is known to follow it.
    pub(super) biases: Biases,
    /// The cells that the piece after it needs free to spawn.
    pub(super) spawn: [u32; WIDTH],
    /// Lines of waiting garbage that are ready by now, counted from the oldest.
    pub(super) due: u32,
}

pub(super) struct Future {
    pub(super) plies: Vec<Ply>,
    /// The waiting garbage, column by column, with the oldest row at bit 31.
    pub(super) garbage: [u32; WIDTH],
    pub(super) garbage_lines: u32,
}

impl Request {
    pub(super) fn plies(&self) -> usize {
        self.depth.clamp(1, MAX_DEPTH) as usize
    }

    /// An empty hold is searched as if it held the first preview: the same two pieces are on offer.
    fn skips_a_preview(&self) -> bool {
        self.held.is_none() && self.hold != Hold::Never && !self.queue.is_empty()
    }

    /// Plies whose piece is seen, not guessed.
    pub(super) fn known_plies(&self) -> usize {
        1 + self.queue.len() - usize::from(self.skips_a_preview())
    }

    fn threat(&self) -> Threat {
        match self.rival {
            None => Threat::None,
            Some(rival) if rival == Rival::default() => Threat::Unseen,
            Some(_) => Threat::Seen,
        }
    }

    /// Whether two guesses can differ.
    pub(super) fn is_uncertain(&self) -> bool {
        self.plies() > self.known_plies() || !self.incoming.is_empty()
    }
}

impl Future {
    pub(super) fn guess(
        request: &Request,
        pieces: PieceRules,
        network: &Network,
        random: &mut Pcg32,
    ) -> Self {
        let dealt = deal(request, random);
        let (mut garbage, mut garbage_lines) = ([0; WIDTH], 0);
        let mut ready = Vec::new();
        for attack in &request.incoming {
            let mut hole = random.random_range(0..WIDTH as u32);
            for _ in 0..attack.lines.min(MOST_GARBAGE - garbage_lines) {
                for (x, column) in (0..).zip(&mut garbage) {
                    *column |= u32::from(x != hole) << (31 - garbage_lines);
                }
                garbage_lines += 1;
                ready.push(attack.delay as usize);
                if random.random::<f32>() < request.rules.messiness {
                    hole = (hole + random.random_range(1..WIDTH as u32)) % WIDTH as u32;
                }
            }
        }
        let outlook = |index: usize| {
            let known = dealt.iter().take(request.known_plies()).skip(index + 1);
            outlook(known.map(|dealt| dealt.0), dealt[index].1, request.threat())
        };
        let ply = |index: usize| Ply {
            index,
            piece: dealt[index].0,
            biases: network.biases(outlook(index)),
            spawn: spawn_cells(dealt[index + 1].0, pieces),
            due: ready.iter().take_while(|&&delay| delay <= index).count() as u32,
        };
        Self {
            plies: (0..request.plies()).map(ply).collect(),
            garbage,
            garbage_lines,
        }
    }
}

/// A piece for each ply and one more, each with the bag that it leaves.
fn deal(request: &Request, random: &mut Pcg32) -> Vec<(Piece, Bag)> {
    let previews = &request.queue[usize::from(request.skips_a_preview())..];
    let mut dealt = Vec::new();
    let mut bag = request.bag;
    for &piece in previews
        .iter()
        .rev()
        .chain([&request.falling.location.piece])
    {
        dealt.push((piece, bag.unwrap_or_default()));
        bag = bag.map(|bag| bag.before(piece));
    }
    dealt.reverse();
    bag = request.bag;
    while dealt.len() <= request.plies() {
        let piece = bag
            .unwrap_or_default()
            .pieces()
            .choose(random)
            .expect("a bag is never empty");
        bag = bag.map(|bag| bag.after(piece));
        dealt.push((piece, bag.unwrap_or_default()));
    }
    dealt
}

fn spawn_cells(piece: Piece, pieces: PieceRules) -> [u32; WIDTH] {
    let mut board = Board::default();
    board.place(
        pieces
            .entry(&board, piece, false)
            .expect("the board is empty"),
    );
    board.columns().map(|column| column as u32)
}
