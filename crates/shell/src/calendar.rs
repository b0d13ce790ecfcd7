//! Dates, by the player's own clock.

use std::fmt;

use chrono::{Datelike, Local, NaiveDate};
use serde::{Deserialize, Serialize};

/// A date, counted from 1 January 1970. It is written as `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Day(pub i32);

impl Day {
    pub(crate) fn today() -> Self {
        Self(Local::now().date_naive().to_epoch_days())
    }

    /// The day of a number from a file, if it is one that can be written and read again.
    pub(crate) fn counted(number: i32) -> Option<Self> {
        Self::of(&Self(number).to_string()).filter(|day| day.0 == number)
    }

    /// The day of a time that [`now`] gave.
    pub(crate) fn of(time: &str) -> Option<Self> {
        time.get(..10)?.to_owned().try_into().ok()
    }

    pub(crate) fn before(self, days: i32) -> Self {
        Self(self.0.saturating_sub(days))
    }

    /// In a [format](chrono::format::strftime).
    pub(crate) fn words(self, format: &str) -> String {
        let date = NaiveDate::from_epoch_days(self.0).unwrap_or_default();
        date.format(format).to_string()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words("%Y-%m-%d"))
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let date = text.trim().parse::<NaiveDate>().ok();
        let date = date.filter(|date| (1970..=9999).contains(&date.year()));
        (date.map(|date| Self(date.to_epoch_days()))).ok_or("a date is written like 2027-01-31")
    }
}

/// To the millisecond, since it is also what tells one match from another.
pub(crate) fn now() -> String {
    Local::now().format("%Y-%m-%d %H:%M:%S%.3f").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_day_that_can_be_read_back_is_taken_from_a_number() {
        assert_eq!(Day::counted(20_849).unwrap().to_string(), "2027-01-31");
        assert_eq!([-1, 3_000_000, i32::MAX].map(Day::counted), [None; 3]);
    }
}
