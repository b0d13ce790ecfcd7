//! A profile as a point for the optimiser: some of its numbers.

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
    numbers: Vec<Number>,
}

struct Number {
    /// Such as `weights.holes`.
    name: String,
    start: f64,
    /// Whether the file writes it with a decimal point.
    has_point: bool,
    /// Whether the game takes no fraction there.
    is_whole: bool,
}

impl Space {
    /// `only` names numbers, or tables of them. If it is empty, all that can have a fraction are
    /// tuned. Whole numbers mostly set a search's budget, which would only grow.
    pub(super) fn new(game: Arc<Game>, start: Profile, only: &[String]) -> Result<Self, Error> {
        let mut space = Self {
            game,
            start,
            numbers: Vec::new(),
        };
        let mut numbers = space.all_numbers();
        let is_in = |name: &str, wanted: &str| {
            let dotted = |name: &str| format!(".{}.", name.trim().to_lowercase());
            dotted(name).contains(&dotted(wanted))
        };
        let names = || numbers.iter().map(|number| &number.name);
        if let Some(unknown) = (only.iter()).find(|wanted| !names().any(|name| is_in(name, wanted)))
        {
            return Err(Error::unknown("number", unknown, names()));
        }
        numbers.retain(|number| match only {
            [] => !number.is_whole,
            _ => only.iter().any(|wanted| is_in(&number.name, wanted)),
        });
        if numbers.is_empty() {
            let cure =
                "has nothing to tune: write numbers into its file, or name whole ones with --only";
            return Err(Error::Usage(format!("{} {cure}", space.start.name)));
        }
        space.numbers = numbers;
        Ok(space)
    }

    fn all_numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        let mut values = Value::Table(self.start.values.clone());
        visit("", &mut values, &mut |name, value| {
            let start = value.as_float().or(value.as_integer().map(|it| it as f64));
            numbers.extend(start.map(|start| Number {
                name: name.into(),
                start,
                has_point: value.is_float(),
                // The game tells: `speed = 800` may as well be `800.0`, and `depth = 2` may not.
                is_whole:
                    !self.accepts(&self.with(|other| (other == name).then_some(start.into()))),
            }));
        });
        numbers
    }

    /// Leaves out the numbers that are written without a decimal point, as release 0.1 did.
    pub(super) fn keep_only_decimals(&mut self) {
        self.numbers.retain(|number| number.has_point);
    }

    /// The tuned numbers' names and starting values.
    pub(super) fn named_values(&self) -> Vec<(String, f64)> {
        let named = |number: &Number| (number.name.clone(), number.start);
        self.numbers.iter().map(named).collect()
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
        self.numbers.iter().map(|number| number.start).collect()
    }

    pub(super) fn profile(&self, values: &[f64]) -> Profile {
        self.with(|name| {
            let mut tuned = self.numbers.iter().zip(values);
            let (number, &value) = tuned.find(|(number, _)| number.name == name)?;
            Some(match number.is_whole {
                true => Value::Integer(value.round() as i64),
                false => Value::Float(value),
            })
        })
    }

    /// The starting profile, with the values that `new` gives for their names.
    fn with(&self, new: impl Fn(&str) -> Option<Value>) -> Profile {
        let mut all = Value::Table(self.start.values.clone());
        visit("", &mut all, &mut |name, value| {
            if let Some(new) = new(name) {
                *value = new;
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
        self.accepts(&self.profile(values)) && values.iter().all(|value| value.is_finite())
    }

    fn accepts(&self, profile: &Profile) -> bool {
        let text = profile.values.to_string();
        self.game.parse_profile(Path::new(""), &text).is_ok()
    }
}

/// Four significant digits, so that the file stays readable.
fn short(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

/// Calls `each` with the dotted name of every single value, in a fixed order.
fn visit(name: &str, value: &mut Value, each: &mut impl FnMut(&str, &mut Value)) {
    let inner = |key: &dyn std::fmt::Display| match name {
        "" => key.to_string(),
        _ => format!("{name}.{key}"),
    };
    match value {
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
        _ => each(name, value),
    }
}
