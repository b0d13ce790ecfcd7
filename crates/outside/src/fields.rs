//! Warns of a field in a bot's answer that means nothing to us, which is usually a slip of typing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use sim::printable;

/// Each type of message, and its own fields.
pub(crate) type Fields = &'static [(&'static str, &'static [&'static str])];

const IN_ANY_ANSWER: [&str; 3] = ["type", "lines", "labels"];
/// Of one bot's fields, so many are warned of, each by so many characters.
const MOST_WARNINGS: usize = 16;
const LONGEST_NAME: usize = 40;

/// What each bot has been warned of. A run has many worlds, and one standard error.
static WARNED: Mutex<BTreeMap<String, BTreeSet<String>>> = Mutex::new(BTreeMap::new());

/// Warns once of each unknown field.
pub(crate) fn check(bot: &str, fields: Fields, kind: &str, answer: &Value) {
    let Some(&(_, own)) = fields.iter().find(|(known, _)| *known == kind) else {
        return;
    };
    let known = || own.iter().chain(&IN_ANY_ANSWER);
    let names = answer.as_object().into_iter().flat_map(|it| it.keys());
    for name in names.filter(|name| known().all(|it| it != name)) {
        let name: String = name.chars().take(LONGEST_NAME).collect();
        let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
        let warned = warned.entry(bot.into()).or_default();
        if warned.len() < MOST_WARNINGS && warned.insert(name.clone()) {
            let distance = |it: &&&str| strsim::damerau_levenshtein(it, &name.to_lowercase());
            let nearest = known().min_by_key(distance).unwrap_or(&"");
            let text = format!(
                "{bot}: its `{kind}` has the unknown field `{name}`; the nearest known is `{nearest}`"
            );
            writeln!(io::stderr(), "warning: {}", printable(&text)).ok();
        }
    }
}
