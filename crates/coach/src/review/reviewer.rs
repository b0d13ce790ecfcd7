//! Plays a replay through, and has its game judge each move, a slice at a time.

use std::collections::VecDeque;

use sim::{Coaching, Games, Grading, Move, Report, Ticks};
use tape::{Playthrough, SeekableReplay};

use super::accuracy::Grade;
use super::findings::{Graded, Review, SeatReview};
use super::summary::summary;

/// What is played in one slice.
const STRETCH: Ticks = Ticks(30);

/// A review under way. A replay always gets the same, however the work is spread.
pub struct Reviewer {
    playthrough: Playthrough,
    length: Ticks,
    coaching: Coaching,
    report: Report,
    waiting: VecDeque<Move>,
    /// For each seat.
    graded: Vec<Vec<Graded>>,
}

impl Reviewer {
    /// For a replay with this report, unless its game has no coach.
    pub fn new(games: &Games, replay: &SeekableReplay, report: &Report) -> Option<Self> {
        Some(Self {
            coaching: *replay.recording().game().coaching()?,
            playthrough: graded(games, replay),
            length: replay.length(),
            report: report.clone(),
            waiting: VecDeque::new(),
            graded: vec![Vec::new(); report.seats.len()],
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.playthrough.now().seconds() / self.length.max(Ticks(1)).seconds()
    }

    /// Works for a millisecond or so, and gives the review if that was the last of it.
    pub fn advance(&mut self) -> Option<Review> {
        if let Some(next) = self.waiting.front_mut() {
            let (verdict, seat, from, at) = (next.advance()?, next.seat, next.from, next.at);
            let grade = Grade::of_fault(verdict.loss);
            self.graded[seat.index()].push(Graded {
                seat,
                from,
                at,
                grade,
                verdict,
            });
            self.waiting.pop_front();
        } else if self.playthrough.advance(STRETCH) {
            self.waiting.extend(take_moves(&mut self.playthrough));
        } else {
            let says = summary(&self.coaching, &self.report, &self.graded);
            let seats = self.report.seats.iter().zip(&self.graded);
            let seats = seats.map(|(seat, moves)| SeatReview::of(seat.name.clone(), moves));
            return Some(Review {
                says,
                seats: seats.collect(),
            });
        }
        None
    }

    /// Does all of the work.
    pub fn finish(mut self) -> Review {
        loop {
            if let Some(review) = self.advance() {
                return review;
            }
        }
    }
}

/// When each move of a replay began, in order, with none judged.
pub fn move_starts(games: &Games, replay: &SeekableReplay) -> Vec<Ticks> {
    let (mut playthrough, mut starts) = (graded(games, replay), Vec::new());
    while playthrough.advance(Ticks(1200)) {
        starts.extend(take_moves(&mut playthrough).iter().map(|it| it.from));
    }
    starts.sort();
    starts
}

fn graded(games: &Games, replay: &SeekableReplay) -> Playthrough {
    let mut playthrough = Playthrough::new(games, replay);
    playthrough.entity().insert(Grading::default());
    playthrough
}

fn take_moves(playthrough: &mut Playthrough) -> Vec<Move> {
    let mut entity = playthrough.entity();
    (entity.get_mut::<Grading>()).map_or(Vec::new(), |mut moves| std::mem::take(&mut **moves))
}
