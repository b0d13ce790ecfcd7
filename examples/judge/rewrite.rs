//! Changes numbers in a judge's file, and keeps its order and its comments.

/// The text, with new values for some keys of the table that has this heading.
pub(crate) fn rewrite(text: &str, heading: &str, numbers: &[(String, f32)]) -> String {
    let mut is_inside = false;
    let line = |line: &str| {
        if line.starts_with('[') {
            is_inside = line == heading;
        }
        let key = line.split(" = ").next().unwrap_or_default();
        match numbers.iter().find(|it| it.0 == key.trim_matches('"')) {
            Some((_, number)) if is_inside => format!("{key} = {number:.3}\n"),
            _ => format!("{line}\n"),
        }
    };
    text.lines().map(line).collect()
}
