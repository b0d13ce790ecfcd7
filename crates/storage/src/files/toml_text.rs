//! Reads TOML that a person wrote, and says what is wrong in their terms.

use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Error;

/// How much of a wrong value is quoted, in characters.
const EXCERPT: usize = 40;

/// Parses the TOML `text` of the file at `path`. An error names the line and the key, and says
/// what is allowed there.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    parse_toml_with(path, text, |text| toml::from_str(text))
}

/// As [`parse_toml`], for a text that `parse` reads in a way of its own, such as over defaults.
pub fn parse_toml_with<T>(
    path: &Path,
    text: &str,
    parse: impl Fn(&str) -> Result<T, toml::de::Error>,
) -> Result<T, Error> {
    parse(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.map(|before| before.matches('\n').count() + 1);
        let cause = wrong_kind(text, &error, None)
            .or_else(|| odd_space(text, line?))
            .or_else(|| misspelt_value(text, line?, &parse))
            .unwrap_or_else(|| error.message().replace(" field `", " key `"));
        Error::line(path, line, cause)
    })
}

/// Words an error about a value of the wrong kind, which is quoted as `written` if that is given.
fn wrong_kind(text: &str, error: &toml::de::Error, written: Option<&str>) -> Option<String> {
    let (span, message) = (error.span()?, error.message());
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (name, value) = value_at(&root, &span, "")?;
    let (found, expected) = match message {
        // How the library asks for one of several words.
        "wanted string or table" => ("invalid type", "a string"),
        _ => message.rsplit_once(", expected ")?,
    };
    let allowed = if found.starts_with("unknown variant") {
        expected.replace('`', "\"")
    } else if found.starts_with("invalid ") {
        allowed(expected, value.is_integer())
    } else {
        return None;
    };
    let written = match value {
        DeValue::Table(_) => "a table".into(),
        DeValue::Array(list) => format!("a list of {}", list.len()),
        _ => excerpt(written.or(text.get(span))?),
    };
    Some(format!("{name} takes {allowed}, not {written}"))
}

/// Text that is pasted from a page may hold a space that is none to TOML, and looks the same.
fn odd_space(text: &str, line: usize) -> Option<String> {
    let before_any_text = text.lines().nth(line - 1)?.split(['#', '"', '\'']).next()?;
    let is_odd =
        |it: &char| !it.is_ascii() && it.is_whitespace() || "\u{200b}\u{feff}".contains(*it);
    let code = u32::from(before_any_text.chars().find(is_odd)?);
    Some(format!(
        "it has the unseen character U+{code:04X}; use a plain space"
    ))
}

/// A value such as `fast`, `0,5` or `True` is no TOML at all. In quotes it is, and the error that
/// it then gives tells what its key takes.
fn misspelt_value<T>(
    text: &str,
    line: usize,
    parse: impl Fn(&str) -> Result<T, toml::de::Error>,
) -> Option<String> {
    let mut lines: Vec<_> = text.lines().collect();
    let (key, rest) = lines.get(line - 1)?.split_once('=')?;
    let written = rest.split('#').next()?.trim();
    if written.starts_with(['[', '{']) || DeValue::parse(written).is_ok() {
        return None;
    }
    let quoted = format!("{key}= {}", toml::Value::from(written));
    // Later lines may have slips of their own.
    lines.truncate(line - 1);
    let start: usize = lines.iter().map(|line| line.len() + 1).sum();
    lines.push(&quoted);
    let text = lines.join("\n");
    let error = parse(&text).err()?;
    wrong_kind(&text, &error, Some(written))
        .filter(|_| error.span().is_some_and(|it| it.start > start))
}

/// The innermost value that is written at `span`, and how to name it.
fn value_at<'a, 'i>(
    value: &'a DeValue<'i>,
    span: &Range<usize>,
    keys: &str,
) -> Option<(String, &'a DeValue<'i>)> {
    let within = |inner: &'a Spanned<DeValue<'i>>, keys: &str, name: String| {
        value_at(inner.get_ref(), span, keys)
            .or_else(|| (inner.span() == *span).then(|| (name, inner.get_ref())))
    };
    match value {
        DeValue::Table(table) => table.iter().find_map(|(key, inner)| {
            let dot = if keys.is_empty() { "" } else { "." };
            let keys = format!("{keys}{dot}{}", key.get_ref());
            within(inner, &keys, format!("`{keys}`"))
        }),
        DeValue::Array(list) => (1..)
            .zip(list.iter())
            .find_map(|(place, inner)| within(inner, keys, format!("entry {place} of `{keys}`"))),
        _ => None,
    }
}

/// What serde `expected`, without its names for Rust's types. A type's limits are told only to a
/// whole number that `is_past` them, since a key's own are mostly narrower.
fn allowed(expected: &str, is_past: bool) -> String {
    let words: Vec<_> = expected.split(' ').collect();
    match words[..] {
        ["f32" | "f64"] => "a number, such as 2 or 0.5".into(),
        [name] | ["a", "nonzero", name] if let Some((low, high)) = limits(name) => {
            let low = low + i128::from(low == 0 && words.len() > 1);
            match is_past {
                true => format!("a whole number, never below {low} or above {high}"),
                false => "a whole number".into(),
            }
        }
        ["a", "boolean"] => "true or false".into(),
        ["a", "character"] => "one character in quotes".into(),
        ["a", "string"] | ["enum", _] => "text in quotes".into(),
        ["an", "array", "of", "length", length]
        | ["a", "tuple", "of", "size", length]
        | ["a", "sequence", "of", length, ..]
        | ["tuple", "struct", _, "with", length, _] => format!("a list of {length}, in [ ]"),
        ["a", "sequence"] | ["tuple", ..] => "a list, in [ ]".into(),
        ["a", "map"] | ["struct", ..] => "a table of keys and values".into(),
        _ => expected.into(),
    }
}

/// Those of an integer type, by its name.
fn limits(name: &str) -> Option<(i128, i128)> {
    let (sign, bits) = name.split_at_checked(1)?;
    let bits = match bits {
        "size" => usize::BITS,
        _ => bits.parse().ok().filter(|bits| (8..=64).contains(bits))?,
    };
    match sign {
        "u" => Some((0, (1 << bits) - 1)),
        "i" => Some((-1 << (bits - 1), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

fn excerpt(written: &str) -> String {
    match written.char_indices().nth(EXCERPT) {
        Some((end, _)) => format!("{}…", &written[..end]),
        None if written.is_empty() => "nothing".into(),
        None => written.into(),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        speed: f32,
        lives: u8,
        holds: bool,
        title: String,
        side: Option<Side>,
        combo: Vec<u32>,
        inner: Inner,
    }

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Inner {
        three: [i32; 3],
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Side {
        Left,
        Right,
    }

    #[test]
    fn a_mistyped_value_is_told_what_is_allowed() {
        let number = "`speed` takes a number, such as 2 or 0.5, not";
        let cases = [
            ("speed = \"fast\"", format!("{number} \"fast\"")),
            ("speed = fast # very", format!("{number} fast")),
            ("speed = 0,5", format!("{number} 0,5")),
            ("speed = .5", format!("{number} .5")),
            ("speed =", format!("{number} nothing")),
            ("speed = [1]", format!("{number} a list of 1")),
            ("speed = 2026-01-02", format!("{number} 2026-01-02")),
            ("[speed]", format!("{number} a table")),
        ];
        let others = [
            ("lives = 2.5", "`lives` takes a whole number, not 2.5"),
            (
                "lives = -1",
                "`lives` takes a whole number, never below 0 or above 255, not -1",
            ),
            ("holds = 1", "`holds` takes true or false, not 1"),
            ("holds = True", "`holds` takes true or false, not True"),
            ("title = 3", "`title` takes text in quotes, not 3"),
            (
                "side = 'up'",
                "`side` takes \"left\" or \"right\", not 'up'",
            ),
            ("side = 1", "`side` takes text in quotes, not 1"),
            ("combo = 4", "`combo` takes a list, in [ ], not 4"),
            (
                "combo = [1, 'x']",
                "entry 2 of `combo` takes a whole number, not 'x'",
            ),
            (
                "inner = 1",
                "`inner` takes a table of keys and values, not 1",
            ),
            (
                "inner.three = [1]",
                "`inner.three` takes a list of 3, in [ ], not a list of 1",
            ),
            (
                "lives\u{a0}= 1",
                "it has the unseen character U+00A0; use a plain space",
            ),
            ("inner.four = 1", "unknown key `four`, expected `three`"),
        ];
        let others = others.map(|(line, cause)| (line, cause.to_owned()));
        for (line, cause) in cases.into_iter().chain(others) {
            let text = format!("# Mine.\r\n{line}\r\n");
            let error = parse_toml::<Sample>("my.toml".as_ref(), &text).unwrap_err();
            assert_eq!(error.to_string(), format!("my.toml, line 2: {cause}"));
        }
    }
}
