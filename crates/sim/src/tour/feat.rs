//! Feats: conditions on the figures of a finished match, such as `rival.score <= 3`.

use std::collections::BTreeMap;

use serde::Deserialize;

/// What one seat's match came to, by name. A figure that is not there counts as 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts(pub(crate) BTreeMap<String, u64>);

impl Facts {
    /// A figure.
    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Adds a figure that no report has, such as a player's earlier wins.
    pub fn set(&mut self, name: &str, figure: impl Into<u64>) {
        self.0.insert(name.into(), figure.into());
    }
}

/// Something to do in a match.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Feat {
    /// What it asks, in a player's words.
    pub says: String,
    /// The same, in figures.
    pub needs: Needs,
}

/// Conditions that all have to hold: `won, curves >= 5, score > rival.score`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Needs(Vec<Condition>);

#[derive(Clone, Debug)]
struct Condition {
    sides: [String; 2],
    holds: fn(&u64, &u64) -> bool,
}

impl Needs {
    /// Whether they all hold.
    pub fn are_met(&self, facts: &Facts) -> bool {
        self.0.iter().all(|Condition { sides, holds }| {
            let [left, right] =
                (sides.each_ref()).map(|side| side.parse().unwrap_or_else(|_| facts.get(side)));
            holds(&left, &right)
        })
    }

    /// The names of the figures that they read.
    pub(crate) fn figures(&self) -> impl Iterator<Item = &str> {
        let sides = self.0.iter().flat_map(|condition| &condition.sides);
        (sides.map(String::as_str)).filter(|side| side.parse::<u64>().is_err())
    }
}

impl TryFrom<String> for Needs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let condition = |text: &str| {
            let words: Vec<_> = text.split_whitespace().collect();
            let (left, holds, right): (_, fn(&u64, &u64) -> bool, _) = match words[..] {
                [figure] => (figure, u64::gt, "0"),
                [left, ">=", right] => (left, u64::ge, right),
                [left, "<=", right] => (left, u64::le, right),
                [left, ">", right] => (left, u64::gt, right),
                [left, "<", right] => (left, u64::lt, right),
                _ => return Err(format!("'{text}' is not like 'score >= 3'")),
            };
            let sides = [left, right].map(String::from);
            Ok(Condition { sides, holds })
        };
        let conditions: Result<_, _> = text.split(',').map(condition).collect();
        conditions.map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_condition_has_to_hold() {
        let mut facts = Facts::default();
        for (name, figure) in [("won", 1_u64), ("score", 11), ("rival.score", 3)] {
            facts.set(name, figure);
        }
        let met = |text: &str| Needs::try_from(text.to_owned()).map(|needs| needs.are_met(&facts));
        assert_eq!(met("won, rival.score <= 3, score > rival.score"), Ok(true));
        assert_eq!(met("won, rival.score < 3"), Ok(false));
        assert_eq!(met("curves >= 1"), Ok(false));
        assert!(met("score = 11").is_err() && met("").is_err());
    }
}
