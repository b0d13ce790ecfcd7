//! A position with what followed it, and the many examples that it makes.

use rand::RngExt;
use rand_pcg::Pcg32;
use stacker::{
    Bag, Board, Piece,
    search::{
        Weights,
        learning::{FORESIGHT, INPUTS, OUTLOOK, Position, Threat, outlook},
    },
};

pub(crate) struct Sample {
    pub(crate) position: Position,
    pub(crate) coming: [Piece; FORESIGHT],
    pub(crate) bag: Bag,
    pub(crate) threat: Threat,
    /// What the position turned out to be worth, in lines.
    pub(crate) value: f32,
}

pub(crate) struct Example {
    pub(crate) inputs: [f32; INPUTS + OUTLOOK],
    pub(crate) target: f32,
}

impl Sample {
    /// Mirrored half of the time, and with some previews hidden, as they are deep in a search.
    pub(crate) fn example(&self, random: &mut Pcg32) -> Example {
        let (mut position, mut coming, mut bag) = (self.position, self.coming, self.bag);
        if random.random() {
            let mut columns = *position.board.columns();
            columns.reverse();
            (position.board, position.held) = (Board::from(columns), mirror(position.held));
            (coming, bag) = (coming.map(mirror), bag.pieces().map(mirror).collect());
        }
        let seen = random.random_range(0..=FORESIGHT + 1).saturating_sub(1);
        let facts = outlook(coming.into_iter().take(seen), bag, self.threat);
        let (inputs, weighted) = position.observe(&Weights::default());
        Example {
            inputs: std::array::from_fn(|i| match inputs.get(i) {
                Some(&input) => input.into(),
                None => (facts >> (i - INPUTS) & 1) as f32,
            }),
            target: self.value - weighted,
        }
    }
}

fn mirror(piece: Piece) -> Piece {
    match piece {
        Piece::S => Piece::Z,
        Piece::Z => Piece::S,
        Piece::J => Piece::L,
        Piece::L => Piece::J,
        _ => piece,
    }
}
