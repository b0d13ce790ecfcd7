//! A fumen's quiz comment, `#Q=[hold](piece)queue`, followed from page to page.

use std::collections::VecDeque;
use std::fmt;

use stacker::Piece;

/// The pieces that a page offers.
#[derive(Clone, Debug, Default)]
pub(super) struct Quiz {
    pub held: Option<Piece>,
    /// The current piece first.
    pub queue: VecDeque<Piece>,
    /// The comment that takes over when the pieces run out.
    pub sequel: String,
}

impl Quiz {
    /// The quiz of a comment, which has no pieces if the comment is anything else.
    pub(super) fn of(comment: &str) -> Self {
        Self::parse(&comment.replace(char::is_whitespace, "")).unwrap_or_default()
    }

    fn parse(comment: &str) -> Option<Self> {
        let (comment, sequel) = comment.split_once(';').unwrap_or((comment, ""));
        let (held, rest) = comment.strip_prefix("#Q=[")?.split_once("](")?;
        let (current, next) = rest.split_once(')')?;
        let one_or_none = |text: &str| stacker::parse_queue(text).ok().filter(|it| it.len() < 2);
        let next = next
            .chars()
            .map_while(|letter| stacker::parse_queue(&letter.to_string()).ok());
        Some(Self {
            held: one_or_none(held)?.pop(),
            queue: (one_or_none(current)?.into_iter().chain(next.flatten())).collect(),
            sequel: sequel.into(),
        })
    }

    /// Uses up a piece, through hold if need be. One that is not on offer changes nothing.
    pub(super) fn play(&mut self, piece: Piece) {
        if self.queue.front() == Some(&piece) {
            self.queue.pop_front();
        } else if self.held == Some(piece) {
            self.held = self.queue.pop_front();
        } else if self.held.is_none() && self.queue.get(1) == Some(&piece) {
            self.held = self.queue.pop_front();
            self.queue.pop_front();
        }
        if self.queue.is_empty() {
            match self.held.take() {
                Some(last) => self.queue.push_back(last),
                None => *self = Self::of(&self.sequel),
            }
        }
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut letters = self.queue.iter().map(|piece| piece.letter());
        let held = String::from_iter(self.held.map(Piece::letter));
        let current = String::from_iter(letters.next());
        write!(out, "#Q=[{held}]({current}){}", String::from_iter(letters))
    }
}
