//! A position with what followed it, and the many examples that it makes.

use rand::RngExt;
use rand_pcg::Pcg32;
use stacker::{
    Bag, Board, Piece,
    search::{
        Goal, Weights,
        learning::{FORESIGHT, OUTLOOK, Position, Size, Threat, outlook},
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
    /// The rival's height once their garbage has risen.
    pub(crate) rival_height: u32,
    /// The garbage rows, in a dig.
    pub(crate) rubble: Option<u32>,
    /// What the position turned out to be worth, in lines.
    pub(crate) value: f32,
}

pub(crate) struct Example {
    pub(crate) inputs: Vec<f32>,
    pub(crate) target: f32,
}

impl Sample {
    /// Mirrored half of the time, and with some previews hidden, as they are deep in a search.
    pub(crate) fn example(&self, size: Size, random: &mut Pcg32) -> Example {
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
            let mut draw = || random.random_range(0..=RUBBLE + 1);
            let rows = draw().max(draw()).min(rubble);
            let columns = position.board.columns().map(|it| it >> (rubble - rows));
            (position.board, goal) = (Board::from(columns), Goal::Dig { rows });
            value -= ROW_BURDEN * rows as f32;
        }
        let (inputs, weighted) =
            position.observe_for(goal, self.rival_height, &Weights::for_goal(goal));
        let inputs = inputs[..size.inputs()].iter().map(|&input| input.into());
        let facts = (0..OUTLOOK).map(|fact| (facts >> fact & 1) as f32);
        Example {
            inputs: inputs.chain(facts).collect(),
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
