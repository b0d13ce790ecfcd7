//! The question that a bot asks about each piece, and how it is answered in slices.

use std::time::Duration;

use bevy::platform::time::Instant;
use serde::{Deserialize, Serialize};
use sim::Question;
use stacker::four_rules::{Choice, FourRules};
use stacker::search::{Answer, Candidate, Hold, Reason, Request, Search, Variant};

use super::perfect::{perfect_clear, put_first};
use crate::rules::{THINK_MS, is_default};

/// Placements scored in one slice, and in a whole search at most.
const SLICE: u64 = 2000;
pub(super) const MOST_NODES: u64 = 20_000_000;
/// The share of the time left that a search against the clock counts on.
const SURE_SHARE: f64 = 0.9;
/// The four rules' points that are shown as one.
const POINTS_SHOWN: f32 = 10.0;

/// Where should this piece go?
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlacementQuestion {
    pub request: Request,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Variant,
    /// Whether a perfect clear that pays comes before the search's choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub perfect_clears: bool,
    pub four_rules: Option<FourRules>,
    /// Real time that takes the place of the request's budget.
    pub think_ms: Option<u32>,
}

impl Question for PlacementQuestion {
    /// With the real time that it took.
    type Answer = (Answer, Duration);

    fn search(self) -> impl FnMut() -> Option<Self::Answer> + Send + 'static {
        let (mut search, mut spent, mut searching) = (None, Duration::ZERO, Duration::ZERO);
        move || {
            let _span = tracing::debug_span!("search").entered();
            let start = Instant::now();
            if let Some(rules) = self.four_rules {
                return Some((
                    by_four_rules(&rules, &self.request, &self.variant),
                    start.elapsed(),
                ));
            }
            let (search, clear) = search.get_or_insert_with(|| {
                let search = Search::with_variant(self.request.clone(), self.variant);
                let clear = (self.perfect_clears && !search.builds_towers())
                    .then(|| perfect_clear(&self.request, &self.variant));
                (search, clear.flatten())
            });
            let slice = Instant::now();
            let is_over = search.run(SLICE);
            searching += slice.elapsed();
            spent += start.elapsed();
            if let Some(time) = self.think_ms {
                let left = f64::from(time) / 1000.0 - spent.as_secs_f64();
                let pace = search.nodes() as f64 / searching.as_secs_f64();
                search.expect(
                    search
                        .nodes()
                        .saturating_add((SURE_SHARE * left * pace) as u64),
                );
            }
            let is_late = self
                .think_ms
                .is_some_and(|time| spent.as_millis() >= time.into());
            (is_over || is_late).then(|| (put_first(clear.take(), search.answer()), spent))
        }
    }
}

impl PlacementQuestion {
    /// Whether it could have been asked, and will be answered soon.
    pub(super) fn is_sound(&self) -> bool {
        let request = &self.request;
        let ends = request.nodes.is_some_and(|nodes| nodes <= MOST_NODES)
            || self.think_ms.is_some_and(|time| THINK_MS.contains(&time));
        ends && request.board.fits(request.falling.location)
            && request.queue.len() <= 8
            && request.incoming.len() <= 1000
    }
}

fn by_four_rules(rules: &FourRules, request: &Request, variant: &Variant) -> Answer {
    let other = request
        .held
        .or(request.queue.first().copied())
        .filter(|_| request.hold == Hold::Ready);
    let choices = rules.rank_with(
        &request.board,
        request.falling,
        other,
        variant.steering(request),
    );
    let candidate = |choice: &Choice| Candidate {
        placement: choice.placement,
        hold: choice.hold,
        fatal: choice.fatal,
        score: choice.score as f32 / POINTS_SHOWN,
    };
    let mut reasons = Vec::new();
    if let [best, second, ..] = choices[..] {
        let gains = [
            ("holes", best.terms.holes - second.terms.holes),
            ("height", best.terms.height - second.terms.height),
            ("wells", best.terms.wells - second.terms.wells),
        ];
        let gains = gains.into_iter().filter(|&(_, gain)| gain != 0);
        reasons.extend(gains.map(|(words, gain)| Reason {
            words: words.into(),
            score: gain as f32 / POINTS_SHOWN,
        }));
    }
    Answer {
        ranked: choices.iter().map(candidate).collect(),
        plan: Vec::new(),
        reasons,
        depth: 1,
        nodes: choices.len() as u64,
    }
}
