//! Sets of queues, as players write them: `T,*p4` or `[^SZ]!`.

use std::{iter::Peekable, str::FromStr};

use super::pieces::MOST_PIECES;
use crate::Piece;

const MOST_QUEUES: u64 = 5_000_000;

/// A set of queues of one length.
///
/// A letter is that piece, `*` is any piece, `[SZ]` one of those and `[^SZ]` any other. After one of
/// them, `p4` draws four different pieces in every order, and `!` draws all. Commas are optional.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Draw>);

/// So many pieces from a set, in every order.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Draw {
    from: Vec<Piece>,
    count: usize,
}

/// Why a text is not a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// A character that has no meaning there.
    #[error("{0:?} is not a piece; write a queue such as TIOL, or a pattern such as T,*p4")]
    Character(char),
    /// A bracket with no end, or no piece.
    #[error("a set of pieces is written as [SZO], or as [^T] for all but those")]
    Set,
    /// A draw of no piece, or of more than its set has.
    #[error("after p comes a number from 1 to {0}, the size of its set")]
    Draw(usize),
    /// No piece, or too many.
    #[error("a queue to solve has 1 to {MOST_PIECES} pieces")]
    Length,
    /// Too many queues.
    #[error("a pattern stands for {MOST_QUEUES} queues at most")]
    Queues,
}

impl Pattern {
    /// How many queues it stands for.
    pub fn count(&self) -> u64 {
        let choices = self.0.iter().flat_map(Draw::choices);
        choices.fold(1, |count, choices| count.saturating_mul(choices as u64))
    }

    /// Each of them.
    pub fn queues(&self) -> impl Iterator<Item = Vec<Piece>> {
        let count = self.count();
        (0..count).map(move |number| {
            // The number has a digit for each piece, and the first piece changes most slowly.
            let (mut queue, mut unit) = (Vec::new(), count);
            for draw in &self.0 {
                let mut left = draw.from.clone();
                for choices in draw.choices() {
                    unit /= choices as u64;
                    queue.push(left.remove((number / unit) as usize % choices));
                }
            }
            queue
        })
    }
}

impl Draw {
    /// For each of its pieces, how many are left to choose from.
    fn choices(&self) -> impl Iterator<Item = usize> {
        (1..=self.from.len()).rev().take(self.count)
    }

    fn read(
        first: char,
        symbols: &mut Peekable<impl Iterator<Item = char>>,
    ) -> Result<Self, PatternError> {
        let from = match first {
            '*' => Piece::ALL.into(),
            '[' => read_set(symbols)?,
            letter => vec![read_piece(letter)?],
        };
        let count = match symbols.next_if(|symbol| matches!(symbol, 'p' | 'P' | '!')) {
            None => 1,
            Some('!') => from.len(),
            Some(_) => {
                let digits = std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit));
                let count = digits.collect::<String>().parse().ok();
                count
                    .filter(|count| (1..=from.len()).contains(count))
                    .ok_or(PatternError::Draw(from.len()))?
            }
        };
        Ok(Self { from, count })
    }
}

fn read_piece(letter: char) -> Result<Piece, PatternError> {
    Piece::from_letter(letter).ok_or(PatternError::Character(letter))
}

/// What follows an opening bracket.
fn read_set(
    symbols: &mut Peekable<impl Iterator<Item = char>>,
) -> Result<Vec<Piece>, PatternError> {
    let is_inverted = symbols.next_if_eq(&'^').is_some();
    let letters = std::iter::from_fn(|| symbols.next_if(|&symbol| symbol != ']'));
    let named = letters.map(read_piece).collect::<Result<Vec<_>, _>>()?;
    let mut set = Vec::from(Piece::ALL);
    set.retain(|piece| named.contains(piece) != is_inverted);
    let is_whole = symbols.next().is_some() && !set.is_empty();
    is_whole.then_some(set).ok_or(PatternError::Set)
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let mut symbols = (text.chars())
            .filter(|&symbol| symbol != ',' && !symbol.is_whitespace())
            .peekable();
        let mut pattern = Self(Vec::new());
        while let Some(first) = symbols.next() {
            pattern.0.push(Draw::read(first, &mut symbols)?);
        }
        let length: usize = pattern.0.iter().map(|draw| draw.count).sum();
        if !(1..=MOST_PIECES).contains(&length) {
            Err(PatternError::Length)
        } else if pattern.count() > MOST_QUEUES {
            Err(PatternError::Queues)
        } else {
            Ok(pattern)
        }
    }
}
