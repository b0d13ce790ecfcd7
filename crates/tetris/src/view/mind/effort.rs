//! The small print beside a well: why a bot's best move is its best, and how hard it looked.

use std::hash::BuildHasher;
use std::sync::Arc;

use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use stage::theme::DIM;
use stage::{Align, Canvas, Label};

use super::super::layout::WELL;
use super::super::panels::{RIGHT, short};
use crate::bots::Plan;

/// What fits beside a well.
const LONGEST_LINE: usize = 25;

/// The small print of this frame and of the last, by its hash, so that none is made twice.
#[derive(Default)]
pub(crate) struct Efforts([Vec<(u64, Vec<Arc<str>>)>; 2]);

impl Efforts {
    pub(super) fn begin_frame(&mut self) {
        self.0.swap(0, 1);
        self.0[0].clear();
    }

    pub(super) fn write(&mut self, canvas: &mut Canvas, plan: &Plan) {
        let reason = plan.reasons.first().filter(|reason| reason.score > 0.0);
        let reason = reason.map(|reason| reason.words.as_str());
        let figures = [plan.depth.into(), plan.nodes, plan.nodes_per_second as u64];
        let key = FixedHasher.hash_one((reason, figures));
        let [now, before] = &mut self.0;
        let known = before.iter().position(|&(known, _)| known == key);
        let lines = known.map_or_else(|| lines(reason, figures), |at| before.swap_remove(at).1);
        for (row, line) in lines.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let at = Vec2::new(RIGHT, WELL.min.y + 93.0 - 17.0 * row as f32);
            canvas.label(Label::shared(line, at, 14.0).colour(DIM).align(Align::Left));
        }
        now.push((key, lines));
    }
}

/// Each has its own row. An outside bot gives only the figures that it likes.
fn lines(reason: Option<&str>, [depth, nodes, rate]: [u64; 3]) -> Vec<Arc<str>> {
    let figure = |number: u64| short(number.min(99_999_000_000));
    let letters = reason.map(|words| words.chars().filter(|letter| !letter.is_control()));
    let all: [Option<String>; 6] = [
        reason.map(|_| "A's edge over B:".into()),
        letters.map(|letters| letters.take(LONGEST_LINE).collect()),
        None,
        match depth {
            0 => None,
            1 => Some("Sees one piece".into()),
            _ => Some(format!("Sees {} pieces", depth.min(99))),
        },
        (nodes > 0).then(|| format!("{} positions", figure(nodes))),
        (rate > 0).then(|| format!("{} a second", figure(rate))),
    ];
    all.map(|line| line.unwrap_or_default().into()).into()
}
