//! One seat's sentence: when it changes, and how it is written. Its time is real time.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use super::layout::Slot;
use super::thought::{Interest, Thought, Voice};
use super::wrap::{width_of, wrap};
use crate::theme::{DIM, TEXT};
use crate::{Canvas, Label};

/// A sentence stands this long, and longer for each of its letters.
const GLANCE_SECONDS: f32 = 0.9;
const LETTER_SECONDS: f32 = 0.028;
/// A plan may waver, or be made anew, for this long before its sentence begins to dim.
const GRACE_SECONDS: f32 = 0.25;
const DIMMING_SECONDS: f32 = 0.2;

#[derive(Default)]
pub(super) struct Caption(Option<Said>);

struct Said {
    thought: u64,
    words: String,
    /// The seconds until it has been read, and below 0 those since.
    unread: f32,
    /// The seconds since it was last true, unless it is.
    stale: Option<f32>,
    /// Those of them in which the bot had something else in mind. A shot that has been played is
    /// still the news while its bot only waits.
    superseded: f32,
    is_awaited: bool,
    /// Its lines and their width, and the room and the size that they were made for.
    lines: (Vec<Arc<str>>, f32),
    wrapped_for: (f32, f32),
}

/// How long a sentence that has been read, and is no longer true, waits for a better successor.
fn wait_for_better(than: Option<Interest>) -> f32 {
    match than {
        Some(Interest::Notable) => 0.0,
        Some(Interest::Plain) => 0.4,
        Some(Interest::Idle) | None => 0.8,
    }
}

fn key(thought: &impl Hash, voice: &Voice) -> u64 {
    FixedHasher.hash_one((thought, voice.is_hint))
}

impl Said {
    /// From 0 to 1.
    fn dimness(&self) -> f32 {
        ((self.superseded - GRACE_SECONDS) / DIMMING_SECONDS).clamp(0.0, 1.0)
    }
}

impl Caption {
    pub(super) fn sentence(&self) -> Option<(&str, bool)> {
        (self.0.as_ref()).map(|said| (said.words.as_str(), said.stale.is_none()))
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        if let Some(said) = &mut self.0 {
            said.unread -= seconds;
            said.stale = said.stale.map(|stale| stale + seconds);
            said.superseded = match said.stale {
                Some(_) if said.is_awaited && said.superseded <= GRACE_SECONDS => said.superseded,
                Some(_) => said.superseded + seconds,
                None => 0.0,
            };
        }
    }

    pub(super) fn offer<T: Thought>(
        &mut self,
        thoughts: impl IntoIterator<Item = T>,
        voice: &Voice,
    ) {
        let mut thoughts = thoughts.into_iter();
        let best = thoughts.next();
        let interest = best.as_ref().map(T::interest);
        if let Some(said) = &mut self.0 {
            let is_said = |thought: &T| key(thought, voice) == said.thought;
            let is_best = best.as_ref().is_some_and(is_said);
            let is_true = is_best || thoughts.any(|thought| is_said(&thought));
            said.stale = (!is_true).then(|| said.stale.unwrap_or(0.0));
            said.is_awaited = interest == Some(Interest::Idle);
            let gives_way = match said.stale {
                Some(stale) => stale.min(-said.unread) >= wait_for_better(interest),
                None => !is_best && said.unread <= 0.0 && interest > Some(Interest::Idle),
            };
            if !gives_way {
                return;
            }
        }
        self.0 = best.map(|thought| {
            let words = thought.words(voice);
            Said {
                thought: key(&thought, voice),
                unread: GLANCE_SECONDS + LETTER_SECONDS * words.chars().count() as f32,
                words,
                stale: None,
                superseded: 0.0,
                is_awaited: false,
                lines: default(),
                wrapped_for: default(),
            }
        });
    }

    pub(super) fn write(&mut self, canvas: &mut Canvas, slot: &Slot, colour: Color) {
        let Some(said) = &mut self.0 else {
            return;
        };
        let (room, size) = (slot.area.width(), slot.text_size);
        if said.wrapped_for != (room, size) {
            let lines = wrap(&said.words, room / size, slot.lines);
            let width = lines.iter().map(|line| width_of(line)).fold(0.0, f32::max);
            said.lines = (lines.into_iter().map(Arc::from).collect(), width * size);
            said.wrapped_for = (room, size);
        }
        let colour = (colour.mix(&TEXT, 0.3)).mix(&DIM.with_alpha(0.7), said.dimness());
        let (lines, width) = &said.lines;
        for (index, line) in lines.iter().enumerate() {
            let at = slot.place(index, lines.len(), *width);
            canvas.label(Label::shared(line, at, size).colour(colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(static WORDED: Cell<u32> = const { Cell::new(0) });

    /// One that ends in `!` is notable, and one that ends in `?` is idle.
    impl Thought for &str {
        fn interest(&self) -> Interest {
            match self.chars().last() {
                Some('!') => Interest::Notable,
                Some('?') => Interest::Idle,
                _ => Interest::Plain,
            }
        }

        fn words(&self, _: &Voice) -> String {
            WORDED.set(WORDED.get() + 1);
            self.to_string()
        }
    }

    impl Caption {
        /// Offers the same thoughts in each frame of so many seconds.
        fn after(&mut self, seconds: f32, thoughts: &[&str]) -> Option<(&str, bool)> {
            for _ in 0..(seconds * 100.0).round() as usize {
                self.offer(thoughts.iter().copied(), &default());
                self.pass(0.01);
            }
            self.sentence()
        }
    }

    #[test]
    fn a_sentence_stands_until_it_is_read_and_is_marked_once_it_is_untrue() {
        let mut caption = Caption::default();
        assert_eq!(caption.after(0.1, &["Left"]), Some(("Left", true)));
        assert_eq!(caption.after(0.8, &["Right!"]), Some(("Left", false)));
        assert_eq!(caption.after(0.2, &["Right!"]), Some(("Right!", true)));
    }

    #[test]
    fn a_sentence_dims_once_its_bot_has_something_else_in_mind() {
        let dimness = |next| {
            let mut caption = Caption::default();
            caption.after(0.1, &["Going for the corner!"]);
            caption.after(0.6, &[next]);
            caption.0.unwrap().dimness()
        };
        assert_eq!(["Waiting?", "Racing up"].map(dimness), [0.0, 1.0]);
    }

    #[test]
    fn a_longer_sentence_stands_longer() {
        let long = "Holding the I for a tetris; 6 lines are coming";
        let mut caption = Caption::default();
        caption.after(0.1, &[long]);
        assert_eq!(caption.after(2.0, &["Next!"]), Some((long, false)));
        assert_eq!(caption.after(0.2, &["Next!"]), Some(("Next!", true)));
    }

    #[test]
    fn an_untrue_sentence_goes_even_if_there_is_nothing_else_to_say() {
        let mut caption = Caption::default();
        caption.after(5.0, &["Left"]);
        assert_eq!(caption.after(0.7, &[]), Some(("Left", false)));
        assert_eq!(caption.after(0.2, &[]), None);
    }

    #[test]
    fn a_dull_thought_waits_for_a_better_one_and_a_true_one_gives_way_to_it() {
        let mut caption = Caption::default();
        caption.after(5.0, &["Left"]);
        assert_eq!(caption.after(0.5, &["Hm?"]), Some(("Left", false)));
        assert_eq!(caption.after(3.0, &["Up"]), Some(("Up", true)));
        assert_eq!(
            caption.after(0.1, &["Smash!", "Up"]),
            Some(("Smash!", true))
        );
    }

    #[test]
    fn words_are_made_only_when_the_sentence_changes() {
        let (mut caption, before) = (Caption::default(), WORDED.get());
        caption.after(10.0, &["Left", "Up"]);
        assert_eq!(WORDED.get() - before, 1);
    }
}
