//! The lines and labels with which an outside bot shows its thinking.

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default)]
pub(crate) struct Sketch {
    lines: Vec<Vec<Vec2>>,
    labels: Vec<Caption>,
}

impl Sketch {
    /// The sketch in an answer. A field of another shape is the bot's own, and is left alone.
    pub(crate) fn of(answer: &Value) -> Self {
        Self {
            lines: Vec::deserialize(&answer["lines"]).unwrap_or_default(),
            labels: Vec::deserialize(&answer["labels"]).unwrap_or_default(),
        }
    }
}

#[derive(Deserialize)]
struct Caption {
    at: Vec2,
    text: String,
}

#[cfg(feature = "view")]
impl Sketch {
    pub(crate) fn draw(&self, canvas: &mut stage::Canvas, unit: f32) {
        use stage::{Label, theme::GOLD};

        /// What is past these is not drawn.
        const MOST_LINES: usize = 64;
        const MOST_POINTS: usize = 64;
        const MOST_LABELS: usize = 16;
        const FARTHEST: Vec2 = Vec2::splat(2000.0);

        let place = |point: &Vec2| (*point * unit).clamp(-FARTHEST, FARTHEST);
        for line in self.lines.iter().take(MOST_LINES) {
            canvas.path(
                line.iter().take(MOST_POINTS).map(place),
                1.6,
                GOLD.with_alpha(0.7),
            );
        }
        for Caption { at, text } in self.labels.iter().take(MOST_LABELS) {
            canvas.label(
                Label::text(text, place(at), 16.0)
                    .at_most(300.0)
                    .colour(GOLD),
            );
        }
    }
}
