//! Weighs the seats of a match against each other: by one mode's part of a judge, or by the score.

use std::collections::BTreeMap;

use crate::rounds::{Edge, Scoreline};
use crate::side::Side;
use crate::term::{Contender, Term};

/// No seat that is still in a round is further behind the best than this, in log-odds.
const HOPELESS: f32 = 7.0;
/// The most of an edge that a term sees, which keeps it near where it was fitted.
const MOST_EDGE: f32 = 3.0;
/// Without a judge: the log-odds for having all the points, and the points that are too few to go by.
const WHOLE_SCORE: f32 = 3.0;
const FEW_POINTS: f32 = 4.0;
/// More rounds than this are not told apart.
const MOST_ROUNDS: f32 = 1e6;

/// The fitted numbers of one mode.
#[derive(Clone, Debug)]
pub struct Scales {
    /// The log-odds of one round, for each unit of log-odds that the ratings give.
    pub edge: f32,
    /// How far the true log-odds of a round may be from that, as a standard deviation.
    pub doubt: f32,
    /// Each term as it is written, and its weight.
    pub weights: Vec<(String, f32)>,
    terms: Vec<Term>,
    roles: Roles,
}

/// Where a game has the signs whose names have a meaning of their own.
#[derive(Clone, Copy, Debug)]
struct Roles {
    out: Option<usize>,
    won: Option<usize>,
    goal: Option<usize>,
    margin: Option<usize>,
    between: Option<usize>,
}

impl Scales {
    pub(crate) fn new(
        (edge, doubt): (f32, f32),
        weights: BTreeMap<String, f32>,
        signs: &[&str],
    ) -> Result<Self, String> {
        let find = |name| signs.iter().position(|sign| *sign == name);
        let terms = weights.keys().map(|text| Term::parse(text, signs));
        Ok(Self {
            edge,
            doubt,
            terms: terms.collect::<Result<_, _>>()?,
            weights: weights.into_iter().collect(),
            roles: Roles {
                out: find("out"),
                won: find("won"),
                goal: find("goal"),
                margin: find("margin"),
                between: find("between"),
            },
        })
    }

    /// Each seat's chance of the match.
    pub fn chances(&self, sides: &[Side]) -> Vec<f32> {
        let Some((scoreline, edge)) = self.rounds(sides) else {
            return self.round_chances(sides);
        };
        let first = if self.is_between_rounds(sides) {
            scoreline.chance(edge)
        } else {
            let after =
                |(seat, chance)| f64::from(chance) * scoreline.and_one_for(seat).chance(edge);
            let round = self.round_chances(sides).into_iter();
            round.enumerate().map(after).sum()
        };
        let first = (first as f32).clamp(0.0, 1.0);
        vec![first, 1.0 - first]
    }

    /// The rounds that each of two seats has won, if it is a match of rounds.
    pub fn rounds_won(&self, sides: &[Side]) -> Option<[i32; 2]> {
        Some(self.rounds(sides)?.0.won)
    }

    /// The first seat's chance of a match of rounds, by the rounds won and the ratings alone.
    pub fn chance_by_rounds(&self, sides: &[Side]) -> Option<f64> {
        self.rounds(sides)
            .map(|(scoreline, edge)| scoreline.chance(edge))
    }

    /// Each seat that is still in the round in play, with the value of each term for it.
    pub fn term_values(&self, sides: &[Side]) -> Vec<(usize, Vec<f32>)> {
        if self.is_between_rounds(sides) {
            return Vec::new();
        }
        let all = self.contenders(sides);
        let values = |own| {
            self.terms
                .iter()
                .map(|term| term.value(own, &all))
                .collect()
        };
        all.iter().map(|own| (own.seat, values(own))).collect()
    }

    fn round_chances(&self, sides: &[Side]) -> Vec<f32> {
        let all = self.contenders(sides);
        let mut merits = vec![f32::NEG_INFINITY; sides.len()];
        for own in &all {
            let terms = self.terms.iter().zip(&self.weights);
            let weighed = terms.map(|(term, (_, weight))| weight * term.value(own, &all));
            merits[own.seat] = weighed.sum();
        }
        shares(merits)
    }

    fn contenders<'a>(&self, sides: &'a [Side<'a>]) -> Vec<Contender<'a>> {
        let is_in = |(_, side): &(usize, &Side)| side.sign(self.roles.out) == 0.0;
        let standing = sides.iter().enumerate().filter(is_in);
        let sum: f32 = standing.clone().map(|(_, side)| side.strength.mean).sum();
        let mean = sum / standing.clone().count() as f32;
        let shown =
            (self.rounds(sides)).map(|(scoreline, edge)| edge.after(scoreline.won).mean as f32);
        let contender = |(seat, side): (usize, &'a Side)| {
            let edge = match shown {
                Some(edge) => [edge, -edge][seat] / 2.0,
                None => self.edge * (side.strength.mean - mean),
            };
            let edge = edge.clamp(-MOST_EDGE, MOST_EDGE);
            Contender { seat, side, edge }
        };
        standing.map(contender).collect()
    }

    /// How a match of rounds stands, and the first seat's edge before it began.
    fn rounds(&self, sides: &[Side]) -> Option<(Scoreline, Edge)> {
        let [one, other] = sides else { return None };
        let count = |side: &Side, role| side.sign(role).clamp(0.0, MOST_ROUNDS) as i32;
        let scoreline = Scoreline {
            won: [one, other].map(|side| count(side, self.roles.won)),
            goal: count(one, self.roles.goal),
            margin: count(one, self.roles.margin).max(1),
        };
        let unknown = self.edge * libm::hypotf(one.strength.doubt, other.strength.doubt);
        let edge = Edge {
            mean: f64::from(self.edge * (one.strength.mean - other.strength.mean)),
            doubt: f64::from(libm::hypotf(self.doubt, unknown)),
        };
        (scoreline.goal > 0).then_some((scoreline, edge))
    }

    fn is_between_rounds(&self, sides: &[Side]) -> bool {
        (sides.iter()).any(|side| side.sign(self.roles.between) != 0.0)
    }
}

/// The chances without a judge: the ratings' odds, moved by each seat's share of the points.
pub(crate) fn by_score(sides: &[Side]) -> Vec<f32> {
    let all: f32 = sides.iter().map(|side| side.score as f32).sum();
    let two_seats = all * 2.0 / sides.len() as f32 + FEW_POINTS;
    let merit = |side: &Side| side.strength.mean + WHOLE_SCORE * side.score as f32 / two_seats;
    shares(sides.iter().map(merit).collect())
}

/// Turns log-odds into chances that sum to 1. A seat that is out has minus infinity; if all are
/// out, they share alike.
fn shares(mut merits: Vec<f32>) -> Vec<f32> {
    let best = merits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    for merit in &mut merits {
        *merit = if *merit == best || !best.is_finite() {
            1.0
        } else if *merit == f32::NEG_INFINITY {
            0.0
        } else {
            libm::expf((*merit - best).max(-HOPELESS))
        };
    }
    let sum: f32 = merits.iter().sum();
    merits.iter_mut().for_each(|share| *share /= sum);
    merits
}
