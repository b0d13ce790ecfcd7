//! A profile as a point for the optimiser: its numbers that have a decimal point.

use std::path::Path;
use std::sync::Arc;

use sim::{Error, Game, Profile};
use toml::Value;

/// Halvings in the search for the limit that a number has run into.
const HALVINGS: usize = 10;

/// The profiles that differ from one in the tuned numbers alone.
///
/// Its origin is that profile. One unit changes a number by its own size, or by 1 if it is 0.
pub(super) struct Space {
    game: Arc<Game>,
    start: Profile,
    /// The tuned numbers' names, such as `weights.holes`, and starting values.
    pub(super) numbers: Vec<(String, f64)>,
}

impl Space {
    /// `only` names numbers, or tables of them. If it is empty, all are tuned.
    pub(super) fn new(game: Arc<Game>, start: Profile, only: &[String]) -> Result<Self, Error> {
        let mut numbers = Vec::new();
        let mut values = Value::Table(start.values.clone());
        visit("", &mut values, &mut |name, &mut value| {
            numbers.push((name.to_owned(), value));
        });
        let is_in = |name: &str, wanted: &str| {
            let dotted = |name: &str| format!(".{}.", name.trim().to_lowercase());
            dotted(name).contains(&dotted(wanted))
        };
        let names = || numbers.iter().map(|(name, _)| name);
        if let Some(unknown) = (only.iter()).find(|wanted| !names().any(|name| is_in(name, wanted)))
        {
            return Err(Error::unknown("number", unknown, names()));
        }
        numbers
            .retain(|(name, _)| only.is_empty() || only.iter().any(|wanted| is_in(name, wanted)));
        if numbers.is_empty() {
            let cure = "has nothing to tune: only numbers with a decimal point are tuned";
            return Err(Error::Usage(format!("{} {cure}", start.name)));
        }
        Ok(Self {
            game,
            start,
            numbers,
        })
    }

    /// The tuned numbers at `point`. One that the game refuses stops at its limit.
    pub(super) fn values_at(&self, point: &[f64]) -> Vec<f64> {
        let mut values = self.starting_values();
        for (index, steps) in point.iter().enumerate() {
            let start = values[index];
            let unit = if start == 0.0 { 1.0 } else { start.abs() };
            let (mut good, mut tried) = (start, short(start + steps * unit));
            // A bisection between the last value that the game took and the last that it refused.
            let mut far = tried;
            for _ in 0..HALVINGS {
                values[index] = tried;
                if self.is_valid(&values) {
                    good = tried;
                } else {
                    far = tried;
                }
                if good == far {
                    break;
                }
                tried = short(good.midpoint(far));
            }
            values[index] = good;
        }
        values
    }

    pub(super) fn starting_values(&self) -> Vec<f64> {
        self.numbers.iter().map(|&(_, value)| value).collect()
    }

    pub(super) fn profile(&self, values: &[f64]) -> Profile {
        let mut all = Value::Table(self.start.values.clone());
        let mut tuned = self.numbers.iter().zip(values).peekable();
        visit("", &mut all, &mut |name, number| {
            if let Some((_, &value)) = tuned.next_if(|((wanted, _), _)| wanted == name) {
                *number = value;
            }
        });
        Profile {
            values: all.as_table().cloned().unwrap_or_default(),
            ..self.start.clone()
        }
    }

    /// The profile's file.
    pub(super) fn text(&self, values: &[f64]) -> String {
        let name = sim::printable(&self.start.name);
        format!(
            "# {name}, tuned by self-play.\n{}",
            self.profile(values).values
        )
    }

    fn is_valid(&self, values: &[f64]) -> bool {
        let parsed = self.game.parse_profile(Path::new(""), &self.text(values));
        parsed.is_ok() && values.iter().all(|value| value.is_finite())
    }
}

/// Four significant digits, so that the file stays readable.
fn short(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

/// Calls `each` with the dotted name of every number that has a decimal point, in a fixed order.
fn visit(name: &str, value: &mut Value, each: &mut impl FnMut(&str, &mut f64)) {
    let inner = |key: &dyn std::fmt::Display| match name {
        "" => key.to_string(),
        _ => format!("{name}.{key}"),
    };
    match value {
        Value::Float(number) => each(name, number),
        Value::Table(table) => {
            for (key, value) in table {
                visit(&inner(key), value, each);
            }
        }
        Value::Array(list) => {
            for (index, value) in list.iter_mut().enumerate() {
                visit(&inner(&index), value, each);
            }
        }
        _ => {}
    }
}
