//! The lines and labels with which an outside bot shows its thinking.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sim::ActionMark;

/// What is past these is left out.
const MOST_LINES: usize = 64;
const MOST_POINTS: usize = 64;
const MOST_LABELS: usize = 16;
const MOST_LETTERS: usize = 80;
const FARTHEST: Vec2 = Vec2::splat(2000.0);
/// A place is kept to a hundredth of a unit, which keeps a replay small.
const STEPS_PER_UNIT: f32 = 100.0;

/// On the seat of an outside bot: the drawing in its latest answer.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    lines: Vec<Vec<Vec2>>,
    labels: Vec<Caption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Caption {
    at: Vec2,
    text: String,
}

impl Sketch {
    /// The sketch in an answer. A field of another shape is the bot's own, and is left alone.
    pub(crate) fn of(answer: &Value) -> Self {
        let whole = Self {
            lines: Vec::deserialize(&answer["lines"]).unwrap_or_default(),
            labels: Vec::deserialize(&answer["labels"]).unwrap_or_default(),
        };
        whole.trimmed()
    }

    /// A model's actions, each with its share of the odds.
    pub(crate) fn of_odds(actions: impl Iterator<Item = (ActionMark, f32)>) -> Self {
        let mut whole = Self::default();
        for (ActionMark { label, at, lines }, share) in actions {
            let text = format!("{label} {:.0}%", 100.0 * share).trim_start().into();
            whole.labels.push(Caption { at, text });
            whole.lines.extend(lines);
        }
        whole.trimmed()
    }

    /// Whether it is within the limits, as one from a file need not be.
    pub(crate) fn is_sound(&self) -> bool {
        let places = self.lines.iter().flatten();
        let mut places = places.chain(self.labels.iter().map(|label| &label.at));
        self.lines.len() <= MOST_LINES
            && self.labels.len() <= MOST_LABELS
            && self.lines.iter().all(|line| line.len() <= MOST_POINTS)
            && (self.labels.iter()).all(|label| label.text.chars().count() <= MOST_LETTERS)
            && places.all(|place| place.abs().cmple(FARTHEST).all())
    }

    fn trimmed(&self) -> Self {
        let place =
            |at: &Vec2| (at.clamp(-FARTHEST, FARTHEST) * STEPS_PER_UNIT).round() / STEPS_PER_UNIT;
        let line = |line: &Vec<Vec2>| line.iter().take(MOST_POINTS).map(place).collect();
        let label = |Caption { at, text }: &Caption| Caption {
            at: place(at),
            text: (text.chars().filter(|letter| !letter.is_control()))
                .take(MOST_LETTERS)
                .collect(),
        };
        Self {
            lines: self.lines.iter().take(MOST_LINES).map(line).collect(),
            labels: self.labels.iter().take(MOST_LABELS).map(label).collect(),
        }
    }

    /// Draws it. `unit` is the length of one of the bot's own units.
    #[cfg(feature = "view")]
    pub fn draw(&self, canvas: &mut stage::Canvas, unit: f32) {
        use stage::{Label, theme::GOLD};

        let place = |point: &Vec2| (*point * unit).clamp(-FARTHEST, FARTHEST);
        for line in &self.lines {
            canvas.path(line.iter().map(place), 1.6, GOLD.with_alpha(0.7));
        }
        for Caption { at, text } in &self.labels {
            let label = Label::text(text, place(at), 16.0);
            canvas.label(label.at_most(300.0).colour(GOLD));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_sketch_past_the_limits_is_trimmed_from_a_bot_and_refused_from_a_file() {
        let label = json!({"at": [0, 0], "text": "mine"});
        for answer in [
            json!({"lines": vec![[[0, 0]]; 65], "labels": []}),
            json!({"lines": [vec![[0, 0]; 65]], "labels": []}),
            json!({"lines": [[[1e39, 0]]], "labels": []}),
            json!({"lines": [], "labels": vec![label; 17]}),
            json!({"lines": [], "labels": [{"at": [0, 0], "text": "é".repeat(81)}]}),
        ] {
            assert!(!Sketch::deserialize(&answer).unwrap().is_sound());
            let trimmed = Sketch::of(&answer);
            assert!(trimmed.is_sound() && trimmed != Sketch::default());
        }
    }
}
