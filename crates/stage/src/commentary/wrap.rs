//! Breaks a sentence into lines.

use crate::theme::Typeface;

/// The width of some words, in text that is one unit tall.
pub(super) fn width_of(words: &str) -> f32 {
    words.chars().map(Typeface::Text.ruler()).sum()
}

/// At most `most` letters, of which the last is an ellipsis if there were more.
pub(super) fn ellipsis(letters: impl Iterator<Item = char>, most: usize) -> String {
    let mut kept: Vec<_> = letters.take(most + 1).collect();
    if kept.len() > most {
        kept.truncate(most - 1);
        kept.push('…');
    }
    kept.into_iter().collect()
}

/// At most `most` lines that are no wider than `room`, in text that is one unit tall.
pub(super) fn wrap(sentence: &str, room: f32, most: usize) -> Vec<String> {
    let whole = width_of(sentence);
    let clauses = || sentence.split_inclusive([';', ',']).map(str::trim);
    let needed = (whole / room).ceil() as usize;
    if clauses().count() == needed && needed <= most && clauses().all(|it| width_of(it) <= room) {
        return clauses().map(String::from).collect();
    }
    let even = whole / needed.max(1) as f32;
    // Lines of even length read better than a long one and a lone word.
    let tries = [even * 1.1, even * 1.3].map(|width| fill(sentence, width.min(room)));
    let mut lines = fill(sentence, room);
    if let Some(evener) = tries.into_iter().find(|it| it.len() == lines.len()) {
        lines = evener;
    }
    if lines.len() > most {
        let rest = lines.split_off(most - 1).join(" ");
        lines.push(rest);
    }
    for line in &mut lines {
        while width_of(line) > room && line.chars().count() > 1 {
            *line = ellipsis(line.chars(), line.chars().count() - 1);
        }
    }
    lines
}

fn fill(sentence: &str, room: f32) -> Vec<String> {
    let (mut lines, mut used, space) = (Vec::<String>::new(), 0.0, width_of(" "));
    for word in sentence.split_whitespace() {
        let width = width_of(word);
        match lines.last_mut() {
            Some(line) if used + space + width <= room => {
                line.extend([" ", word]);
                used += space + width;
            }
            _ => {
                lines.push(word.into());
                used = width;
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    const SENTENCE: &str = "Holding the I for a tetris; 6 lines are coming";

    #[test]
    fn a_sentence_breaks_between_its_clauses_or_else_into_even_lines() {
        assert_eq!(wrap(SENTENCE, 40.0, 2), [SENTENCE]);
        let lines = wrap(SENTENCE, width_of(SENTENCE) - 1.0, 2);
        assert_eq!(lines, ["Holding the I for a tetris;", "6 lines are coming"]);
        let plain = "Zigzagging it off both walls into the top corner";
        let lines = wrap(plain, width_of(plain) - 1.0, 2);
        assert!(lines.len() == 2 && lines.iter().all(|line| line.len() > 15));
    }

    #[test]
    fn no_line_is_too_wide_and_none_is_one_too_many() {
        for room in [2.0, 5.0, 9.0] {
            let lines = wrap(SENTENCE, room, 2);
            assert!(lines.len() == 2 && lines[1].ends_with('…'), "{lines:?}");
            assert!(lines.iter().all(|line| width_of(line) <= room));
        }
    }
}
