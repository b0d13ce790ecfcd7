//! Weighs a placement against the best that a short look finds.
//!
//! A short look keeps the advice within anyone's sight. A long one then has to agree, so that a deep
//! plan of the player's own is not held against them.

use bevy::prelude::*;
use sim::{Remark, Seat, Ticks, Verdict};
use stacker::Placement;
use stacker::search::{Candidate, Goal, Request, Search};

use super::effect::Turn;
use super::habits::FINESSE;
use super::keys::Typist;
use super::marks::outline;
use super::openers::is_by_the_book;
use super::words;

/// The pieces that a look takes in, and the placements that it scores.
const SHORT: (u32, u64) = (3, 2400);
const LONG: (u32, u64) = (7, 8000);
/// A long look guesses at the pieces past the previews. There are so many at most.
const GUESSES: usize = 4;
/// The lead by a long look counts for at most so many times that by the short one.
const HINDSIGHT: f32 = 1.5;
/// A difference of fewer lines than this is no fault.
const NEGLIGIBLE: f32 = 0.25;
/// The loss of one line. It grows with the root of the lines, since a large lead is the least sure.
const LOSS_OF_A_LINE: f32 = 0.07;
/// Against an opponent a loss grows only a third as fast past this, so a blunder takes a lead of nine
/// lines. The luck of the garbage often undoes a smaller one.
const SURE_LOSS: f32 = 0.12;
/// Where even the better move is worth less than this by a long look, the round is half lost. Scores
/// then swing with every guess, and a fault loses no more than is sure.
const PERIL: f32 = 0.0;
/// What it costs to press more keys than a placement needs.
const CLUMSINESS: f32 = 0.001;

/// One placement, and what has been found of it so far.
pub(super) struct Trial {
    pub turn: Turn,
    pub seat: Seat,
    /// When its turn began, and when it locked.
    pub times: [Ticks; 2],
    pub played: Placement,
    pub is_clumsy: bool,
    /// The short look's choice, and its lead over what was played.
    pub better: Option<(Placement, f32)>,
    /// Its lead by each long look.
    pub leads: Vec<f32>,
    /// How far its worth by them lies above [`PERIL`], in all.
    pub prospects: f32,
}

impl Trial {
    pub(super) fn advance(&mut self) -> Option<Verdict> {
        let Some((better, short_lead)) = self.better else {
            self.better = self.look_for_better();
            return self.better.is_none().then(|| self.verdict_of_sound());
        };
        let guess = self.leads.len() as u64;
        let [best, played] = [better, self.played].map(|it| self.worth(it, LONG, guess));
        self.prospects += best.unwrap_or(0.0) - PERIL;
        self.leads
            .push(best.zip(played).map_or(0.0, |(best, played)| best - played));
        let lead =
            (HINDSIGHT * short_lead).min(self.leads.iter().sum::<f32>() / self.leads.len() as f32);
        if lead <= NEGLIGIBLE {
            return Some(self.verdict_of_sound());
        }
        // The greater the charge, the surer it has to be.
        let guesses = (1 + lead.ceil() as usize).min(GUESSES);
        (self.leads.len() >= guesses).then(|| self.verdict_of_fault(better, lead))
    }

    fn request(&self, (depth, nodes): (u32, u64), seed: u64) -> Request {
        Request {
            depth,
            nodes: Some(nodes),
            seed,
            ..self.turn.request.clone()
        }
    }

    fn worth(&self, placement: Placement, look: (u32, u64), guess: u64) -> Option<f32> {
        let answer =
            Search::of_move(self.request(look, guess), self.turn.variant, placement).answer();
        Some(answer.ranked.first()?.score)
    }

    fn look_for_better(&self) -> Option<(Placement, f32)> {
        if is_by_the_book(&self.turn.request.board, self.played.location) {
            return None;
        }
        let ranked = Search::with_variant(self.request(SHORT, 0), self.turn.variant)
            .answer()
            .ranked;
        let best = ranked.first()?;
        // A move's score among the others is never above its score alone.
        let is_near = |it: &&Candidate| it.score + NEGLIGIBLE >= best.score;
        if ranked
            .iter()
            .take_while(is_near)
            .any(|it| it.placement == self.played.canonical())
        {
            return None;
        }
        let lead = best.score - self.worth(self.played, SHORT, 0)?;
        (lead > NEGLIGIBLE).then_some((best.placement, lead))
    }

    fn plain_verdict(&self) -> Verdict {
        let remark = Remark {
            seat: Some(self.seat),
            ..default()
        };
        Verdict {
            remark,
            shown_at: self.times[0],
            ..default()
        }
    }

    fn verdict_of_sound(&self) -> Verdict {
        let mut verdict = self.plain_verdict();
        verdict.remark.right.push(outline(self.played.location));
        (verdict.merit, verdict.says) = words::feat(&self.turn, &self.turn.effect(self.played));
        if self.is_clumsy {
            (verdict.loss, verdict.habit) = (CLUMSINESS, FINESSE.name);
        }
        verdict
    }

    fn verdict_of_fault(&self, better: Placement, lead: f32) -> Verdict {
        let (
            Turn {
                request, variant, ..
            },
            mut verdict,
        ) = (&self.turn, self.plain_verdict());
        let (habit, says) = words::fault(
            &self.turn,
            &self.turn.effect(self.played),
            &self.turn.effect(better),
        );
        let mut typist = Typist::new(self.times[0], Ticks(0));
        typist.place(
            &request.board,
            request.falling,
            better,
            variant.steering(request),
        );
        verdict.remark.wrong.push(outline(self.played.location));
        verdict.remark.right.push(outline(better.location));
        let loss = LOSS_OF_A_LINE * lead.sqrt();
        let growth = match request.goal {
            Goal::Versus if self.prospects < 0.0 => 0.0,
            Goal::Versus => 1.0 / 3.0,
            _ => 1.0,
        };
        let beyond = growth * (loss - SURE_LOSS).max(0.0);
        Verdict {
            loss: (loss.min(SURE_LOSS) + beyond).min(1.0),
            says,
            habit: habit.name,
            answer: typist.script,
            ..verdict
        }
    }
}
