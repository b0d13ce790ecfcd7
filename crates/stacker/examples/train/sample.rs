//! A position with what followed it, and the many examples that it makes.

use rand::RngExt;
use rand_pcg::Pcg32;
use stacker::{
    Bag, Board, Piece,
    search::{
        Goal, Weights,
        learning::{FORESIGHT, INPUTS, OUTLOOK, Position, Threat, outlook},
    },
};

use crate::common::RUBBLE;

/// About what the weighted terms take off for a row of a dig. The network leaves them that.
pub(crate) const ROW_BURDEN: f32 = 3.0;

pub(crate) struct Sample {
    pub(crate) position: Position,
    pub(crate) coming: [Piece; FORESIGHT],
    pub(crate) bag: Bag,
    pub(crate) threat: Threat,
    /// The garbage rows, in a dig.
    pub(crate) rubble: Option<u32>,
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
        let (mut goal, mut value) = (Goal::Versus, self.value);
        if let Some(rubble) = self.rubble {
            // Deep in a search there are fewer rows too, since none come.
            let rows = random.random_range(0..=RUBBLE + 3).min(rubble);
            let columns = position.board.columns().map(|it| it >> (rubble - rows));
            (position.board, goal) = (Board::from(columns), Goal::Dig { rows });
            value -= ROW_BURDEN * rows as f32;
        }
        let (inputs, weighted) = position.observe_for(goal, &Weights::for_goal(goal));
        Example {
            inputs: std::array::from_fn(|i| match inputs.get(i) {
                Some(&input) => input.into(),
                None => (facts >> (i - INPUTS) & 1) as f32,
            }),
            target: value - weighted,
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
